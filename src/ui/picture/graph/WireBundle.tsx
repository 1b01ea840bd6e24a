import { labels as words } from '../../../messages/en/labels.ts';
import { Pill } from '../drawing/Drawing.tsx';
import type { Wires } from './wires.ts';

/** One dependency: a line for each pair of partitions that it joins. */
export function WireBundle({ kind, faded, wires, label }: Wires) {
  const word = kind === 'broadcast' ? 'broadcast' : 'shuffle';
  return (
    <g className="wires" data-kind={kind} data-faded={faded || undefined} aria-hidden>
      {wires.map(({ path, width, state }, index) => (
        <path key={index} d={path} strokeWidth={width} data-state={state} />
      ))}
      {wires.map(
        ({ count, state }, index) =>
          count && (
            <g key={index} className="wire-count" data-state={state}>
              <Pill kind="count" {...count} />
            </g>
          ),
      )}
      {label && (
        <g className="wire-label">
          <Pill kind={word} text={word === 'broadcast' ? words.broadcastWire : words.shuffle} x={label.x} y={label.y} />
          <text className="small wire-total" x={label.x} y={label.y + 23}>
            {label.text}
          </text>
        </g>
      )}
    </g>
  );
}
