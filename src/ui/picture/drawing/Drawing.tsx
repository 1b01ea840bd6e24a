import './drawing.css';
import type { KeyboardEvent, ReactNode } from 'react';
import type { Size } from './geometry.ts';
import { textWidth } from './text.ts';

/** Around every drawing, for the tags and outlines that stand out of its boxes. */
const MARGIN = { x: 10, top: 12, bottom: 10 };

/** The room for a drawing in a pane. */
export function roomIn({ width, height }: Size): Size {
  return { width: width - 2 * MARGIN.x, height: height - MARGIN.top - MARGIN.bottom };
}

/** The size of a drawing with its margins. */
export function outerSize({ width, height }: Size): Size {
  return { width: width + 2 * MARGIN.x, height: height + MARGIN.top + MARGIN.bottom };
}

/** A drawing grows to fill its pane, up to `largest`. It never shrinks. */
export function scaleToFill(size: Size, pane: Size, largest: number): number {
  const { width, height } = outerSize(size);
  return Math.max(1, Math.min(largest, pane.width / width, pane.height / height));
}

interface DrawingProps {
  size: Size;
  scale: number;
  children: ReactNode;
  /** HTML that is laid over it, in the same units. */
  overlay?: ReactNode;
}

/** An SVG in the middle of its pane. The export takes every one on the page. */
export function Drawing({ size, scale, children, overlay }: DrawingProps) {
  const { width, height } = outerSize(size);
  return (
    <div className="drawing-frame">
      <svg
        className="lineage-svg"
        width={width * scale}
        height={height * scale}
        viewBox={`${-MARGIN.x} ${-MARGIN.top} ${width} ${height}`}
      >
        {children}
      </svg>
      {overlay && (
        <div
          className="drawing-overlay"
          style={{ transform: `scale(${scale}) translate(${MARGIN.x}px, ${MARGIN.top}px)` }}
        >
          {overlay}
        </div>
      )}
    </div>
  );
}

/** The attributes that make a part of a drawing a button, for the pointer and the keyboard. */
export function asButton(label: string, choose: (element: Element) => void) {
  return {
    role: 'button',
    'aria-label': label,
    tabIndex: 0,
    onClick: ({ currentTarget }: { currentTarget: Element }) => choose(currentTarget),
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== 'Enter') return;
      event.preventDefault();
      choose(event.currentTarget);
    },
  };
}

export const PILL_HEIGHT = 17;

export const pillWidth = (text: string): number => Math.ceil(textWidth(text, 'strong')) + 10;

/** A word or a figure in a rounded frame, around a point. */
export function Pill({ kind, text, x, y }: { kind: string; text: string; x: number; y: number }) {
  const width = pillWidth(text);
  return (
    <g className="pill" data-kind={kind} transform={`translate(${x} ${y})`}>
      <rect x={-width / 2} y={-PILL_HEIGHT / 2} width={width} height={PILL_HEIGHT} rx={PILL_HEIGHT / 2} />
      <text y={4.25}>{text}</text>
    </g>
  );
}

const TAG_GAP = 3;

export const tagsWidth = (texts: readonly string[]): number =>
  texts.reduce((sum, text) => sum + pillWidth(text) + TAG_GAP, 0);

/** Pills astride a box's top edge, from `right` leftwards, so that one which comes late moves nothing. */
export function Tags({ tags, right }: { tags: readonly { kind: string; text: string }[]; right: number }) {
  return tags.map(({ kind, text }, index) => {
    const taken = tagsWidth(tags.slice(0, index).map((tag) => tag.text));
    return <Pill key={kind} kind={kind} text={text} x={right - taken - pillWidth(text) / 2} y={-2} />;
  });
}
