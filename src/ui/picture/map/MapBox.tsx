import { sayLabel, type BoxLabel, type BoxLine } from '../../../trace/map/box-labels.ts';
import type { StageRun } from '../../../trace/map/folding.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { asButton, Tags } from '../drawing/Drawing.tsx';
import type { Rect } from '../drawing/geometry.ts';
import { Pile } from '../drawing/Pile.tsx';
import { SizeBars } from '../drawing/SizeBars.tsx';
import { fitText } from '../drawing/text.ts';
import { besideText, BOX, LINE_FONTS } from './map-layout.ts';

/** Each is drawn from the start of its line's baseline. */
const ICONS = {
  action: 'm0-4h9m-3.5-3.5l3.5 3.5-3.5 3.5',
  stored: 'm0.5-8a5 2 0 0 1 10 0v7a5 2 0 0 1-10 0zm0 0a5 2 0 0 0 10 0',
  hit: 'm7-11l-6.5 7h4.5l-1 5.5 6.5-7h-4.5z',
};

function Line({ line, y, width }: { line: BoxLine; y: number; width: number }) {
  const { kind, text, cache, more } = line;
  const icon = cache ?? (kind === 'action' && kind);
  return (
    <g className="map-line" data-kind={kind} data-cache={cache}>
      {icon && <path className="map-icon" data-icon={icon} d={`M${BOX.padding} ${y}${ICONS[icon]}`} />}
      <text x={BOX.padding + (icon ? BOX.icon : 0)} y={y}>
        <tspan className={LINE_FONTS[kind]}>
          {fitText(text, LINE_FONTS[kind], width - 2 * BOX.padding - besideText(line))}
        </tspan>
        {more ? <tspan className="small">{` +${more}`}</tspan> : null}
      </text>
    </g>
  );
}

interface BoxProps {
  place: Rect;
  run: StageRun | null;
  label: BoxLabel;
  /** Its time against the longest box's, from 0 to 1. */
  share: number;
  isChosen: boolean;
  /** Whether a followed record passes through it. */
  isFollowed: boolean;
  onChoose(): void;
}

/** A stage, a pile of stages, or the RDDs that never ran. */
export function MapBox({
  place: { x, y, width, height },
  run,
  label,
  share,
  isChosen,
  isFollowed,
  onChoose,
}: BoxProps) {
  const { title, lines, footer, tags, state } = label;
  const isPile = run !== null && run.length > 1;
  const sizes = run?.length === 1 && state === 'done' ? run[0].loads.map(({ size }) => size) : [];
  const inner = width - 2 * BOX.padding;
  return (
    <g
      className="map-box"
      transform={`translate(${x} ${y})`}
      data-state={state}
      data-pile={isPile || undefined}
      data-tags={tags.map(({ kind }) => kind).join(' ')}
      data-followed={isFollowed || undefined}
      aria-pressed={isChosen}
      {...asButton(sayLabel(label), onChoose)}
    >
      <title>{sayLabel(label)}</title>
      {isPile && <Pile width={width} height={height} />}
      <rect className="map-frame" width={width} height={height} rx={9} />
      <text className="heading" x={BOX.padding} y={18}>
        {title}
      </text>
      {sizes.length > 1 && (
        <SizeBars
          sizes={sizes}
          largest={maxOf(sizes, (size) => size)}
          x={width - BOX.padding - BOX.bars}
          y={8}
          width={BOX.bars}
          height={10}
        />
      )}
      {lines.map((line, index) => (
        <Line key={index} line={line} y={BOX.header + 12 + index * BOX.line} width={width} />
      ))}
      <text className="small map-footer" x={BOX.padding} y={height - 9}>
        {footer}
      </text>
      {share > 0 && (
        <rect
          className="map-time"
          x={BOX.padding}
          y={height - 6}
          width={Math.max(3, share * inner)}
          height={3}
          rx={1.5}
        />
      )}
      <Tags tags={tags} right={width - 5} />
    </g>
  );
}
