// Event time against arrival: for each batch, its records, the windows in the state, and the watermark.
import type { ArrivalFate, SampledArrival, StateSample } from '../../engine/events/query-schema.ts';
import { timeTextFor, type SampledBatch, type TimeText } from './batches.ts';

const MOST_LANES = 3;

export interface Point extends Omit<SampledArrival, 'fate'> {
  /** A record in several windows is `partly` late if only some of them have closed. */
  fate: ArrivalFate | 'partly';
  /** Null where the lanes are for windows, and not for keys or sides. */
  lane: number | null;
}

/** A window, or the time for which a row waits in the state. */
export interface Bar {
  fromMs: number;
  toMs: number;
  label: string;
  closes: boolean;
  lane: number;
}

export interface ChartRow {
  batch: SampledBatch;
  state: StateSample;
  points: Point[];
  bars: Bar[];
}

export interface Chart {
  rows: ChartRow[];
  lanes: number;
  /** What the axis covers. A record that is far later than the rest lies outside it. */
  fromMs: number;
  toMs: number;
  timeText: TimeText;
}

/** A record arrives once for each of its windows, and is one point. */
function pointsOf({ arrivals }: StateSample): Point[] {
  const points = new Map<string, Point>();
  for (const arrival of arrivals) {
    const { timeMs, label, input, fate } = arrival;
    const id = JSON.stringify([timeMs, label, input, fate === 'duplicate']);
    const twin = points.get(id);
    const isMixed = twin && twin.fate !== fate;
    // It tells of the last window that dropped it, or else of the last that took it.
    const tells =
      !twin ||
      (isMixed && twin.fate !== 'partly' ? fate === 'late' : (arrival.windowEndMs ?? 0) > (twin.windowEndMs ?? 0));
    points.set(id, { ...(tells ? arrival : twin), fate: isMixed ? 'partly' : fate, lane: null });
  }
  return [...points.values()].sort((a, b) => a.timeMs - b.timeMs);
}

/** An aggregate's keys share their windows. */
function barsOf({ kind, rows, keyCount }: StateSample): Bar[] {
  const bars = rows.flatMap(({ span, cells, fate }): Bar[] => {
    const keys = cells.slice(0, kind === 'join' ? 1 : keyCount).filter((cell) => typeof cell === 'string');
    const label = kind === 'aggregate' ? '' : keys.join(' ');
    return span ? [{ fromMs: span[0], toMs: span[1], label, closes: fate === 'evicted', lane: 0 }] : [];
  });
  return [...new Map(bars.map((bar) => [idOf(bar), bar])).values()];
}

const idOf = ({ fromMs, toMs, label }: Bar): string => `${fromMs} ${toMs} ${label}`;

/** A sample of a large state may miss a window, which is open all the same until the watermark reaches its end. */
function rowsOf(batches: SampledBatch[], operator: number): ChartRow[] {
  let earlier: Bar[] = [];
  return batches.map((batch) => {
    const state = batch.sample.states[operator];
    const evictionMs = (state.dropsLate ? batch.sample.watermark?.evictionMs : null) ?? -Infinity;
    const missed = state.isWhole || state.kind !== 'aggregate' ? [] : earlier.filter(({ closes }) => !closes);
    const all = [...missed.map((bar) => ({ ...bar, closes: bar.toMs <= evictionMs })), ...barsOf(state)];
    earlier = [...new Map(all.map((bar) => [idOf(bar), bar])).values()];
    return { batch, state, points: pointsOf(state), bars: earlier };
  });
}

/** Windows that overlap are in different lanes, each in the same one throughout. Gives the number of lanes. */
function laneWindows(bars: Bar[]): number {
  const [ends, lanes]: [number[], Map<string, number>] = [[], new Map()];
  for (const bar of bars.toSorted((a, b) => a.fromMs - b.fromMs)) {
    const free = ends.findIndex((end) => end <= bar.fromMs);
    bar.lane = lanes.get(idOf(bar)) ?? (free < 0 ? ends.length : free);
    if (!lanes.has(idOf(bar))) ends[bar.lane] = bar.toMs;
    lanes.set(idOf(bar), bar.lane);
  }
  return Math.max(1, ends.length);
}

/** Each side of a join has a lane, and so has each key while there are few. */
function laneKeys(points: Point[], bars: Bar[], isJoin: boolean): number {
  const labels = isJoin ? ['left', 'right'] : [...new Set([...points, ...bars].map(({ label }) => label))].sort();
  for (const bar of bars) bar.lane = Math.max(0, labels.indexOf(bar.label)) % MOST_LANES;
  for (const point of points) point.lane = (isJoin ? point.input : labels.indexOf(point.label)) % MOST_LANES;
  return Math.max(1, Math.min(labels.length, MOST_LANES));
}

function extentOf(rows: ChartRow[]): [fromMs: number, toMs: number] {
  const points = rows.flatMap((row) => row.points);
  const marks = rows.flatMap(({ batch }) => [batch.sample.watermark?.evictionMs, batch.sample.watermark?.nextMs]);
  const taken = points.filter(({ fate }) => fate !== 'late').map(({ timeMs }) => timeMs);
  const [earliest, bars] = [Math.min(...taken), rows.flatMap((row) => row.bars)];
  const spans = bars
    .filter(({ toMs, closes }) => closes || toMs >= earliest)
    .flatMap(({ fromMs, toMs }) => [fromMs, toMs]);
  const [near, all] = [
    [...taken, ...spans, ...marks.filter((ms) => typeof ms === 'number')],
    points.map(({ timeMs }) => timeMs),
  ];
  const core = near.length > 0 ? near : all.length > 0 ? all : [0];
  const [from, to] = [Math.min(...core), Math.max(...core)];
  return [Math.min(from, ...all.filter((ms) => ms >= from - (to - from))), to];
}

/** A batch in which nothing arrived or closed, and the watermark stood still. */
const isIdle = ({ batch: { sample }, points, bars }: ChartRow): boolean =>
  points.length === 0 &&
  !bars.some(({ closes }) => closes) &&
  sample.watermark?.lateMs === sample.watermark?.evictionMs;

/** The last of these batches in which something happened, for one operator. `fit` says how many, given the lanes. */
export function chartOf(batches: SampledBatch[], operator: number, fit: (lanes: number) => number): Chart {
  const busy = rowsOf(batches.slice(-4 * fit(1)), operator).filter(
    (row, at, all) => !isIdle(row) || at === all.length - 1,
  );
  const { kind } = busy[busy.length - 1].state;
  const laid = (rows: ChartRow[]): number => {
    const [points, bars] = [rows.flatMap((row) => row.points), rows.flatMap((row) => row.bars)];
    return kind === 'aggregate' ? laneWindows(bars) : laneKeys(points, bars, kind === 'join');
  };
  const rows = busy.slice(-fit(laid(busy.slice(-fit(1)))));
  const [fromMs, toMs] = extentOf(rows);
  const times = rows.flatMap(({ points, bars, batch }) => [
    ...points.map(({ timeMs }) => timeMs),
    ...bars.map((bar) => bar.fromMs),
    batch.sample.watermark?.nextMs ?? fromMs,
  ]);
  return { rows, lanes: laid(rows), fromMs, toMs, timeText: timeTextFor(times) };
}
