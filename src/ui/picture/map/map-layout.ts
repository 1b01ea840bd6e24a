// Fits the map to its pane at full size, by listing fewer RDDs and by folding stages into piles.
import { labels as words } from '../../../messages/en/labels.ts';
import { labelRun, labelUnrun, type BoxLabel, type BoxLine } from '../../../trace/map/box-labels.ts';
import { crossingsOf, isBroadcast, recordsCrossing, type Crossing } from '../../../trace/map/crossings.ts';
import { foldToFit, leastFolded, type StageRun, type MapScope } from '../../../trace/map/folding.ts';
import type { MapStage, StageGraph } from '../../../trace/map/stage-graph.ts';
import { LATEST, type Moment } from '../../../trace/model/moment.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { shortCount } from '../../../trace/wording.ts';
import { arrange } from '../drawing/arrange.ts';
import { arrowKey } from '../drawing/columns.ts';
import { pillWidth, tagsWidth } from '../drawing/Drawing.tsx';
import { fitsIn, type Lane, type Rect, type Size } from '../drawing/geometry.ts';
import { textWidth, type Font } from '../drawing/text.ts';

export const BOX = {
  padding: 8,
  header: 22,
  line: 16,
  footer: 22,
  /** For the sizes of a stage's tasks, beside its title. */
  bars: 24,
  icon: 15,
  widestLine: 150,
};

export const LARGEST_MAP_SCALE = 1.3;

/** How many lines a box may have, the most first. Stages are folded before it has fewer than `WHEN_FOLDED`. */
const LINE_COUNTS = [6, 5, 4, 3, 2];
const WHEN_FOLDED = 3;
const MOST_BOXES = 60;
const AROUND_COUNT = 12;

export const LINE_FONTS: Record<BoxLine['kind'], Font> = {
  name: 'name',
  operation: 'label',
  action: 'strong',
  note: 'small',
};

export interface MapBox extends Rect {
  /** Null for the RDDs that never ran. */
  run: StageRun | null;
}

export interface MapEdge {
  crossing: Crossing;
  from: Rect;
  to: Rect;
  lanes: Lane[];
}

export interface MapLayout extends Size {
  boxes: MapBox[];
  edges: MapEdge[];
  mostLines: number;
  /** Whether anything is folded for want of room. */
  isCrowded: boolean;
}

export function labelOf(graph: StageGraph, run: StageRun | null, mostLines: number, now: Moment): BoxLabel {
  return run ? labelRun(graph, run, mostLines, now) : labelUnrun(graph, mostLines);
}

export function edgeText(graph: StageGraph, crossing: Crossing, now: Moment): string | null {
  const records = recordsCrossing(graph, crossing, now);
  return isBroadcast(crossing) ? words.copy : records === null ? null : shortCount(records);
}

/** The room that a line's icon and its count of more take beside its text. */
export function besideText({ kind, cache, more }: BoxLine): number {
  return (cache || kind === 'action' ? BOX.icon : 0) + (more ? textWidth(` +${more}`, 'small') : 0);
}

function sizeOf({ title, lines, footer, tags }: BoxLabel, isStage: boolean): Size {
  const widths = [
    textWidth(title, 'heading') + (isStage ? BOX.bars + 4 : 0),
    maxOf(lines, (line) => Math.min(BOX.widestLine, textWidth(line.text, LINE_FONTS[line.kind])) + besideText(line)),
    textWidth(footer, 'small'),
    tagsWidth(tags.map(({ text }) => text)) - BOX.padding,
  ];
  return {
    width: Math.ceil(Math.max(...widths)) + 2 * BOX.padding,
    height: BOX.header + lines.length * BOX.line + BOX.footer,
  };
}

const idOf = (run: StageRun | null): string => (run ? `${run[0].index}+${run.length}` : 'unrun');

/** `centre` is a stage that must be drawn as itself. Sizes are those of the whole log, so a replay moves nothing. */
export function fitMap(graph: StageGraph, centre: MapStage | undefined, scope: MapScope | null, room: Size): MapLayout {
  const sizes = new Map<string, Size>();
  const blockOf = (run: StageRun | null, mostLines: number) => {
    const key = `${idOf(run)} ${mostLines}`;
    if (!sizes.has(key)) sizes.set(key, sizeOf(labelOf(graph, run, mostLines, LATEST), run?.length === 1));
    return { id: idOf(run), ...sizes.get(key)! };
  };
  const draw = (runs: readonly StageRun[], mostLines: number, isCrowded: boolean, tallest = room.height): MapLayout => {
    const all = graph.unrun.length > 0 ? [...runs, null] : runs;
    const crossings = crossingsOf(runs);
    const arrows = crossings.map((crossing) => ({
      from: idOf(crossing.from),
      to: idOf(crossing.to),
      gap: Math.max(pillWidth('00'), pillWidth(edgeText(graph, crossing, LATEST) ?? '')) + AROUND_COUNT,
    }));
    const { width, height, places, lanes } = arrange(
      all.map((run) => blockOf(run, mostLines)),
      arrows,
      { ...room, height: tallest },
    );
    const edges = arrows.map((arrow, at) => ({
      crossing: crossings[at],
      from: places.get(arrow.from)!,
      to: places.get(arrow.to)!,
      lanes: lanes.get(arrowKey(arrow))!,
    }));
    return {
      width,
      height,
      boxes: all.map((run) => ({ run, ...places.get(idOf(run))! })),
      edges,
      mostLines,
      isCrowded,
    };
  };
  const fullest = (runs: readonly StageRun[], isCrowded: boolean): MapLayout | undefined => {
    // Shorter boxes are better than stages that are moved out of a full column.
    for (const tallest of runs.length > MOST_BOXES ? [] : [Infinity, room.height]) {
      for (const mostLines of LINE_COUNTS) {
        const layout = draw(runs, mostLines, isCrowded, tallest);
        if (fitsIn(layout, room)) return layout;
      }
    }
    return undefined;
  };

  const units = centre ? leastFolded(graph, centre, scope) : [];
  const whole = fullest(units, false);
  if (whole || !centre) return whole ?? draw(units, 1, false);
  const runs = foldToFit(units, centre, (tried) => fitsIn(draw(tried, WHEN_FOLDED, true), room));
  return fullest(runs, true) ?? draw(runs, 1, true);
}
