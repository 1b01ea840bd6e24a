// Lays a graph out in columns, left to right. A line bends only between columns, and has a lane of its own through
// each that it passes, so it is never behind a box. Dagre gives no bound on the height, and fitting a picture tries
// more layouts than it could make in a frame.
import { groupBy, maxOf, sumOf } from '../../../trace/tallies.ts';
import type { Lane, Rect, Size } from './geometry.ts';

export interface Block extends Size {
  id: string;
}

export interface Arrow {
  from: string;
  to: string;
  /** The room that it needs after the column of its source. */
  gap: number;
}

export interface Arrangement extends Size {
  places: Map<string, Rect>;
  /** By `arrowKey`. */
  lanes: Map<string, Lane[]>;
}

export interface Spacing {
  /** Between two blocks or lanes of a column. */
  between: number;
  /** A block that would make its column taller than this goes to a later one. */
  tallest: number;
}

export const arrowKey = ({ from, to }: Pick<Arrow, 'from' | 'to'>): string => `${from}>${to}`;

const LEAST_GAP = 16;
const SWEEPS = 2;

/** A block, or the lane that all the lines from one block share. */
interface Occupant extends Size {
  middle: number;
  before: Occupant[];
  after: Occupant[];
}

/** As far right as its readers allow, so that lines are short. */
function assignColumns(blocks: readonly Block[], arrows: readonly Arrow[], spacing: Spacing): Map<string, number> {
  const [into, outOf] = [groupBy(arrows, ({ to }) => to), groupBy(arrows, ({ from }) => from)];
  const columns = new Map<string, number>();
  const earliest = (id: string) => maxOf(into.get(id) ?? [], ({ from }) => (columns.get(from) ?? 0) + 1);
  for (const { id } of blocks) columns.set(id, earliest(id));
  for (const { id } of blocks.toReversed()) {
    const readers = outOf.get(id)?.map(({ to }) => columns.get(to)!);
    if (readers) columns.set(id, Math.min(...readers) - 1);
  }
  const filled: number[] = [];
  for (const { id, height } of blocks) {
    let column = Math.max(columns.get(id)!, earliest(id));
    while (filled[column] > 0 && filled[column] + height + spacing.between > spacing.tallest) column++;
    filled[column] = (filled[column] ?? 0) + height + spacing.between;
    columns.set(id, column);
  }
  return columns;
}

/** Each occupant's middle, from the top of a column that is packed tight. */
function packed(column: readonly Occupant[], spacing: Spacing): number[] {
  let middle = 0;
  return column.map(
    (own, at) => (middle += at === 0 ? own.height / 2 : (column[at - 1].height + own.height) / 2 + spacing.between),
  );
}

/** Puts each as near to the level of its neighbours on one side as the others and the height allow. */
function level(column: Occupant[], side: 'before' | 'after', height: number, spacing: Spacing): void {
  for (const own of column) {
    if (own[side].length > 0) own.middle = sumOf(own[side], ({ middle }) => middle) / own[side].length;
  }
  column.sort((a, b) => a.middle - b.middle);
  const tight = packed(column, spacing);
  const slack = height - tight[tight.length - 1] - column[column.length - 1].height / 2;
  // Those that would overlap move as one run, by the mean of what each wants.
  const runs: { shift: number; count: number }[] = [];
  for (const [at, own] of column.entries()) {
    let run = { shift: own.middle - tight[at], count: 1 };
    while (runs.length > 0 && runs[runs.length - 1].shift > run.shift) {
      const last = runs.pop()!;
      const count = last.count + run.count;
      run = { shift: (last.shift * last.count + run.shift * run.count) / count, count };
    }
    runs.push(run);
  }
  const shifts = runs.flatMap(({ shift, count }) => Array<number>(count).fill(Math.max(0, Math.min(slack, shift))));
  column.forEach((own, at) => (own.middle = tight[at] + shifts[at]));
}

/** `blocks` have sources before their readers. */
export function arrangeInColumns(blocks: readonly Block[], arrows: readonly Arrow[], spacing: Spacing): Arrangement {
  const columnOf = assignColumns(blocks, arrows, spacing);
  const all = Array.from({ length: maxOf(columnOf.values(), (column) => column + 1) }, (): Occupant[] => []);
  const occupants = new Map<string, Occupant>();
  const occupy = (key: string, column: number, size?: Size): Occupant => {
    const { width = 0, height = 0 } = size ?? {};
    const own = occupants.get(key) ?? { width, height, middle: 0, before: [], after: [] };
    if (!occupants.has(key)) all[column].push(own);
    occupants.set(key, own);
    return own;
  };
  const passed = ({ from, to }: Arrow): number[] =>
    Array.from(
      { length: Math.max(0, columnOf.get(to)! - columnOf.get(from)! - 1) },
      (_, at) => columnOf.get(from)! + at + 1,
    );
  const gaps = all.map(() => LEAST_GAP);
  for (const block of blocks) occupy(block.id, columnOf.get(block.id)!, block);
  for (const arrow of arrows) {
    const lanes = passed(arrow).map((column) => occupy(`${arrow.from}@${column}`, column));
    [occupants.get(arrow.from)!, ...lanes, occupants.get(arrow.to)!].reduce((left, right) => {
      left.after.push(right);
      right.before.push(left);
      return right;
    });
    for (const column of [columnOf.get(arrow.from)!, columnOf.get(arrow.to)! - 1])
      gaps[column] = Math.max(gaps[column], arrow.gap);
  }

  const columns = all.filter((column) => column.length > 0);
  for (const column of columns) packed(column, spacing).forEach((middle, at) => (column[at].middle = middle));
  const height = maxOf(occupants.values(), (own) => own.middle + own.height / 2);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of columns) level(column, 'before', height, spacing);
    for (const column of columns.toReversed()) level(column, 'after', height, spacing);
  }
  for (const column of columns) level(column, 'before', height, spacing);

  const widths = all.map((column) => maxOf(column, ({ width }) => width));
  const lefts = widths.map((_, column) => sumOf(widths.slice(0, column).keys(), (at) => widths[at] + gaps[at]));
  const placeOf = ({ id, height: own }: Block): Rect => {
    const column = columnOf.get(id)!;
    return { x: lefts[column], y: Math.round(occupants.get(id)!.middle - own / 2), width: widths[column], height: own };
  };
  const lanesOf = (arrow: Arrow): Lane[] =>
    passed(arrow).map((column) => {
      const y = occupants.get(`${arrow.from}@${column}`)!.middle;
      return [
        { x: lefts[column], y },
        { x: lefts[column] + widths[column], y },
      ];
    });
  return {
    width: (lefts.at(-1) ?? 0) + (widths.at(-1) ?? 0),
    height,
    places: new Map(blocks.map((block) => [block.id, placeOf(block)])),
    lanes: new Map(arrows.map((arrow) => [arrowKey(arrow), lanesOf(arrow)])),
  };
}
