import { useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react';

const LEAST_PERCENT = 10;
const MOST_PERCENT = 95;
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -5,
  ArrowUp: -5,
  ArrowRight: 5,
  ArrowDown: 5,
  Home: -100,
  End: 100,
};

interface SplitProps {
  direction: 'row' | 'column';
  /** Names the separator. */
  label: string;
  /** The first pane's share, unless the user has moved the separator from it. */
  percent: number;
  /** Either may be false, and the other then fills the space and keeps its state. */
  children: [ReactNode, ReactNode];
}

/** Two panes with a movable line between them. A library for this would cost the first picture 17 kB. */
export function Split({ direction, label, percent: usual, children: [first, second] }: SplitProps) {
  const container = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<{ percent: number; instead: number } | null>(null);
  const percent = chosen?.instead === usual ? chosen.percent : usual;
  const moveTo = (share: number) =>
    setChosen({ percent: Math.max(LEAST_PERCENT, Math.min(MOST_PERCENT, share)), instead: usual });

  function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const { x, y, width, height } = container.current!.getBoundingClientRect();
    moveTo(100 * (direction === 'row' ? (clientX - x) / width : (clientY - y) / height));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!(event.key in KEY_STEPS)) return;
    event.preventDefault();
    moveTo(percent + KEY_STEPS[event.key]);
  }

  return (
    <div ref={container} className="split" style={{ flexDirection: direction }}>
      {first && (
        <div className="split-pane" style={{ flexGrow: percent }}>
          {first}
        </div>
      )}
      {first && second && (
        <div
          className="separator"
          role="separator"
          tabIndex={0}
          aria-label={label}
          aria-orientation={direction === 'row' ? 'vertical' : 'horizontal'}
          aria-valuenow={Math.round(percent)}
          aria-valuemin={LEAST_PERCENT}
          aria-valuemax={MOST_PERCENT}
          onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onPointerMove={onPointerMove}
          onDoubleClick={() => setChosen(null)}
          onKeyDown={onKeyDown}
        />
      )}
      {second && (
        <div className="split-pane" style={{ flexGrow: 100 - percent }}>
          {second}
        </div>
      )}
    </div>
  );
}
