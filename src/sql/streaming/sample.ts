// What the event log is told of a batch: a few of its records, of the rows of its state and of those that it wrote.
import type {
  ArrivalFate,
  BatchSample,
  Cell,
  SampledArrival,
  StateRow,
  StateSample,
} from '../../engine/events/query-schema.ts';
import type { Batch } from '../operators/batch.ts';
import { rowTextOf } from '../operators/operator.ts';
import { MICROS } from '../values/calendar.ts';
import { TimeZone } from '../values/time-zone.ts';
import type { Value } from '../values/value.ts';
import { isWindowType, millisOf } from './event-time.ts';
import type { StatefulInput, StoredColumn } from './state/stateful.ts';
import type { StateStore } from './state/store.ts';
import type { Arrival } from './state/witness.ts';

/** The rows of state are of each fate. The fates of arrivals share theirs in proportion, but a rare one still shows. */
const LEAST_ARRIVALS = 4;
const MOST = { arrivals: 64, stateRows: 32, outputRows: 24, columns: 8, characters: 60 };
/** About the year 10000. */
const FARTHEST_MS = 2.5e14;

export type Watermarks = Record<'lateMs' | 'evictionMs' | 'nextMs', number>;

/** At most so many, evenly spread and in order. */
const spread = <Item>(items: Item[], most: number): Item[] =>
  items.filter((_, at) => (at * most) % items.length < most);

const isTime = (ms: number): boolean => Math.abs(ms) < FARTHEST_MS;

/** Samples the batches of one query. */
export class BatchSampler {
  private readonly zone: TimeZone;

  constructor(
    private readonly timeZone: string,
    private readonly stores: StateStore[],
    private readonly output: StoredColumn[],
  ) {
    this.zone = TimeZone.of(timeZone);
  }

  /** `written` are the rows that the sink brought to the driver, if it did. */
  sample(watermarks: Watermarks | undefined, written: Batch | undefined): BatchSample {
    const moved = (ms: number): number | null => (ms > 0 && isTime(ms) ? this.onClock(ms) : null);
    const { lateMs = 0, evictionMs = 0, nextMs = 0 } = watermarks ?? {};
    return {
      watermark: watermarks && { lateMs: moved(lateMs), evictionMs: moved(evictionMs), nextMs: moved(nextMs) },
      states: this.stores.map((store) => this.stateOf(store)),
      output: this.outputOf(written),
    };
  }

  private outputOf(written: Batch | undefined): BatchSample['output'] {
    const table = (columns: StoredColumn[], rows: Value[][], count: number) => {
      return { columns: namesOf(columns), rows: rows.slice(0, MOST.outputRows).map(this.cellMaker(columns)), count };
    };
    if (written) {
      const first = Array.from({ length: Math.min(written.length, MOST.outputRows) }, (_, row) => written.row(row));
      return { of: 'sink', ...table(this.output, first, written.length) };
    }
    const { output, report } = this.stores.at(-1) ?? {};
    const given = report?.sample.map((entry) => entry.output).filter((row) => row !== undefined);
    return report && { of: 'state', ...table(output!, given!, report.given) };
  }

  private stateOf({ operator: { view, inputs, followsWatermark }, report }: StateStore): StateSample {
    const [{ progress, sample, arrivals }, cellsOf] = [report!, this.cellMaker(view.columns)];
    const rows = (['kept', 'updated', 'evicted'] as const).flatMap((fate) => {
      const entries = sample.filter((entry) => entry.fate === fate);
      return spread(entries, MOST.stateRows).map(({ stored, output }): StateRow => {
        const [from, to] = view.spanOf?.(stored!) ?? [];
        const span: StateRow['span'] = isTime(from) && isTime(to) ? [this.onClock(from), this.onClock(to)] : undefined;
        return { fate, cells: cellsOf(view.cellsOf(stored!)), isGiven: output !== undefined, span };
      });
    });
    const arrived = { accepted: 0, late: 0, duplicate: 0 };
    for (const [fate, count] of arrivals) arrived[fate] += count;
    const pointMakers = inputs.map((input) => this.pointMaker(input));
    const points = (Object.keys(arrived) as ArrivalFate[]).flatMap((fate) => {
      const seen = arrivals.flatMap(([own, , some]) => (own === fate ? some : []));
      const share = Math.ceil((MOST.arrivals * arrived[fate]) / (arrived.accepted + arrived.late + arrived.duplicate));
      return spread(seen, Math.max(LEAST_ARRIVALS, share)).flatMap(
        (arrival) => pointMakers[arrival.input](arrival, fate) ?? [],
      );
    });
    return {
      kind: view.kind,
      columns: namesOf(view.columns),
      keyCount: view.keyCount,
      size: progress.numRowsTotal,
      rows,
      isWhole: rows.length === progress.numRowsTotal + progress.numRowsRemoved,
      dropsLate: followsWatermark && inputs.some(({ judged }) => judged >= 0),
      arrivals: points,
      arrived,
    };
  }

  /** A record is labelled with its keys, other than times. */
  private pointMaker({ columns, keys, time, judged }: StatefulInput) {
    const named = keys.filter(({ type }) => type.kind !== 'timestamp' && !isWindowType(type));
    const [places, cellsOf] = [named.map(({ id }) => columns.findIndex((own) => own.id === id)), this.cellMaker(named)];
    return ({ row, input }: Arrival, fate: ArrivalFate): SampledArrival | undefined => {
      const [ms, endMs] = [millisOf(row[time]), Array.isArray(row[judged]) ? millisOf(row[judged]) : NaN];
      if (!isTime(ms)) return undefined;
      const label = cellsOf(places.map((at) => row[at])).join(' ');
      return {
        fate,
        timeMs: this.onClock(ms),
        windowEndMs: isTime(endMs) ? this.onClock(endMs) : undefined,
        label,
        input,
      };
    };
  }

  private cellMaker(columns: StoredColumn[]): (row: Value[]) => Cell[] {
    const makers = columns.slice(0, MOST.columns).map(({ type }) => {
      const textOf = rowTextOf({ types: [type], timeZone: this.timeZone });
      return (value: Value): Cell => {
        const times = (isWindowType(type) ? (value as Value[] | null) : type?.kind === 'timestamp' && [value]) || [];
        if (times.length === 0 || !times.map(millisOf).every(isTime)) return clipped(textOf([value]));
        const [start, end] = times.map((time) => this.onClock(millisOf(time)));
        return end === undefined ? start : [start, end];
      };
    });
    return (row) => makers.map((make, at) => make(row[at]));
  }

  private onClock(ms: number): number {
    return Number(this.zone.toLocal(Math.round(ms) * MICROS.millisecond)) / MICROS.millisecond;
  }
}

const clipped = (text: string): string =>
  text.length > MOST.characters ? `${text.slice(0, MOST.characters - 1)}…` : text;
const namesOf = (columns: StoredColumn[]): string[] => columns.slice(0, MOST.columns).map(({ name }) => clipped(name));
