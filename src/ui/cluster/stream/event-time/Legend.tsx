import type { ReactNode } from 'react';
import type { StateSample } from '../../../../engine/events/query-schema.ts';
import { eventTime as words } from '../../../../messages/en/eventTime.ts';
import type { Point } from '../../../../trace/query/event-time.ts';
import { BarMark, PointMark } from './marks.tsx';

const point = (fate: Point['fate'], input = 0): ReactNode => <PointMark point={{ fate, input }} rem={16} />;
const bar = (closes: boolean): ReactNode => <BarMark x={-7} y={-7} width={14} height={14} closes={closes} />;

export function Legend({ state: { kind, dropsLate } }: { state: StateSample }) {
  const hasWindows = kind === 'aggregate' || kind === 'session';
  const keys: [isShown: boolean, text: string, mark: ReactNode][] = [
    [true, kind === 'join' ? words.keyLeft : words.keyRecord, point('accepted')],
    [kind === 'join', words.keyRight, point('accepted', 1)],
    [kind === 'deduplicate', words.repeated, point('duplicate')],
    [dropsLate, words.dropped, point('late')],
    [kind !== 'groups', hasWindows ? words.keyWindow : words.keyHeld, bar(false)],
    [kind !== 'groups' && dropsLate, hasWindows ? words.closed : words.keyEvicted, bar(true)],
  ];
  return (
    <div className="time-legend">
      {keys
        .filter(([isShown]) => isShown)
        .map(([, text, mark]) => (
          <span key={text}>
            <svg viewBox="-8 -8 16 16" aria-hidden>
              {mark}
            </svg>
            {text}
          </span>
        ))}
    </div>
  );
}
