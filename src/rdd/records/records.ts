import type { RecordId } from '../../engine/events/records.ts';
import { PartitionTap } from '../../engine/executor/partition-tap.ts';
import { BatchBuilder, pickRows, recordAt, type RecordBatch, type PairBatch } from './batch.ts';
import type { Caller } from './blame.ts';
import { ColumnBuilder, type RecordColumn } from './column.ts';
import { fuse, type Parentage, type Probe, type LoopSource, type LoopStep } from './fuse.ts';
import { preview } from './preview.ts';

/** Other partitions, one after another, each with a step that turns its records into this one's. */
interface Parts {
  kind: 'parts';
  data: Iterable<[Records, LoopStep]>;
}

/** A longer loop would be too large for the JIT compiler, so it is cut and the parts are joined by an iterator. */
const STEPS_FUSED = 32;
/** For steps that call nothing of the user's. */
const LIBRARY: Caller = { operation: 'Shuffleboard', site: null };

function probeOf(tap: PartitionTap, parentage?: Parentage): Probe {
  return {
    tap,
    parentage,
    sample(record) {
      tap.sample(preview(record));
      for (const parent of parentage?.(tap.records.length - 1) ?? []) {
        if (parent) tap.link(parent.rdd, parent.partition, parent.index);
      }
    },
  };
}

function* iterateAll(parts: Iterable<Records>): IterableIterator<unknown> {
  for (const part of parts) yield* part.iterator();
}

/**
 * A partition's records, not yet computed: a source and the steps that follow it. Reading them runs all the steps
 * as one loop, a record at a time as in Spark, counting and sampling after each. They can be read once.
 */
export class Records {
  private readonly source: LoopSource | Parts;
  private readonly steps: readonly LoopStep[];
  private readonly probes: readonly Probe[];

  private constructor(source: LoopSource | Parts, steps: readonly LoopStep[], probes: readonly Probe[]) {
    this.source = source;
    this.steps = steps;
    this.probes = probes;
  }

  static from(source: LoopSource | Parts, tap: PartitionTap, parentage?: Parentage): Records {
    return new Records(source, [], [probeOf(tap, parentage)]);
  }

  static ofBatch(batch: RecordBatch, tap: PartitionTap, parentage?: Parentage): Records {
    tap.expect(batch.values.length);
    return Records.from({ kind: batch.keys ? 'pairs' : 'values', data: [batch] }, tap, parentage);
  }

  static ofIterable(records: Iterable<unknown>, tap: PartitionTap, parentage?: Parentage): Records {
    return Records.from({ kind: 'iterable', data: records }, tap, parentage);
  }

  /** Counts what has been read so far. */
  get tap(): PartitionTap {
    return this.probes[this.steps.length].tap;
  }

  /** The record that was read last. */
  get latest(): RecordId {
    const { rdd, partition, count } = this.tap;
    return { rdd, partition, index: count - 1 };
  }

  through(step: LoopStep, tap: PartitionTap): Records {
    if (this.tap.isLarge && step.operator !== 'filter') tap.expect(Infinity);
    const { source, steps, probes } = this.steps.length < STEPS_FUSED ? this : this.restarted();
    return new Records(source, [...steps, step], [...probes, probeOf(tap, () => [this.latest])]);
  }

  /** The same partition, with its records in the form that `fn` gives them. It is traced in that form only. */
  presented(fn: (record: never) => unknown): Records {
    const { source, steps, probes, tap } = this;
    const unseen = probeOf(new PartitionTap(tap.rdd, tap.partition, 0));
    return new Records(source, [...steps, { operator: 'map', fn, caller: LIBRARY }], probes.toSpliced(-1, 0, unseen));
  }

  /** Where pairs come straight from batches, puts those of the first in the order that `rowsOf` gives, if it gives one. */
  reordered(rowsOf: (keys: RecordColumn) => Int32Array | undefined): Records {
    const {
      source,
      steps,
      probes: [{ tap, parentage }],
    } = this;
    if (source.kind !== 'pairs' || steps.length > 0) return this;
    let rows: Int32Array | undefined;
    function* batches(): Iterable<RecordBatch> {
      let isFirst = true;
      for (const batch of source.data as Iterable<PairBatch>) {
        rows = isFirst ? rowsOf(batch.keys) : undefined;
        isFirst = false;
        yield rows ? pickRows(batch, rows) : batch;
      }
    }
    const data = Array.isArray(source.data) ? [...batches()] : batches();
    return Records.from({ kind: 'pairs', data }, tap, (index) => parentage?.(rows?.[index] ?? index) ?? []);
  }

  /** Reads them all into a sink, and returns its `result`. */
  drain(sink: LoopStep, result?: unknown): unknown {
    const { source } = this;
    if (source.kind === 'parts') {
      for (const part of this.joinedTo(source)) result = part.drain(sink, result);
      return result;
    }
    const steps = [...this.steps, sink];
    return fuse(source.kind, steps)(source.data, steps, this.probes, result);
  }

  iterator(): IterableIterator<unknown> {
    if (this.source.kind === 'parts') return iterateAll(this.joinedTo(this.source));
    const flattens = this.steps.some(({ operator }) => operator === 'flatMap' || operator === 'flatMapValues');
    return this.drain({ operator: flattens ? 'yield' : 'next', caller: LIBRARY }) as IterableIterator<unknown>;
  }

  /** For a function of the library's own. */
  forEach(fn: (record: unknown) => unknown): void {
    this.drain({ operator: 'each', fn, caller: LIBRARY });
  }

  count(): number {
    if (!this.takeBatch()) this.drain({ operator: 'discard', caller: LIBRARY });
    return this.tap.count;
  }

  toBatch(): RecordBatch {
    const ready = this.takeBatch();
    if (ready) return ready;
    const builder = new BatchBuilder();
    this.forEach((record) => builder.push(record));
    return builder.finish();
  }

  /** Throws, naming the caller, at a record that is not a pair. */
  toPairs(caller: Caller): PairBatch {
    const ready = this.source.kind === 'pairs' && this.takeBatch();
    if (ready) return ready as PairBatch;
    const [keys, values] = [new ColumnBuilder(), new ColumnBuilder()];
    const fn = (key: unknown, value: unknown): void => {
      keys.push(key);
      values.push(value);
    };
    this.drain({ operator: 'eachPair', fn, caller });
    return { keys: keys.finish(), values: values.finish() };
  }

  /** Each part with these steps added to its own, so that they too run in one loop. */
  private *joinedTo({ data }: Parts): Iterable<Records> {
    for (const [part, step] of data) {
      const { source, steps, probes } = part.steps.length + this.steps.length < STEPS_FUSED ? part : part.restarted();
      yield new Records(source, [...steps, step, ...this.steps], [...probes, ...this.probes]);
      for (const { tap } of this.probes) tap.complete = false;
    }
    for (const { tap } of this.probes) tap.complete = true;
  }

  /** Where the records are one batch already, reads them without a loop. */
  private takeBatch(): RecordBatch | undefined {
    const { kind, data } = this.source;
    if (this.steps.length > 0 || (kind !== 'values' && kind !== 'pairs') || !Array.isArray(data)) return undefined;
    const [batch] = data as RecordBatch[];
    const [{ tap, sample }] = this.probes;
    for (let row = 0; row < Math.min(tap.limit, batch.values.length); row++) sample(recordAt(batch, row));
    tap.count = batch.values.length;
    tap.complete = true;
    return batch;
  }

  private restarted(): Records {
    return Records.ofIterable(this.iterator(), new PartitionTap(this.tap.rdd, this.tap.partition, 0));
  }
}
