import type { RecordId } from '../../engine/events/records.ts';
import { PartitionTap } from '../../engine/executor/partition-tap.ts';
import { recordAt, type Batch, type PairBatch } from './batch.ts';
import type { Caller } from './blame.ts';
import { ColumnBuilder } from './column.ts';
import { fuse, type Probe, type Source, type Step } from './fuse.ts';
import { preview } from './preview.ts';

/** The parents of a partition's record, by its position. It is asked in order, as each record is produced. */
export type Parentage = (index: number) => Iterable<RecordId | undefined>;

/** A longer loop would be too large for the JIT compiler, so it is cut and the parts are joined by an iterator. */
const STEPS_FUSED = 32;
/** For steps that call nothing of the user's. */
const LIBRARY: Caller = { operation: 'Shuffleboard', site: null };

function probeOf(tap: PartitionTap, parentage?: Parentage): Probe {
  return {
    tap,
    sample(record) {
      tap.sample(preview(record));
      for (const parent of parentage?.(tap.records.length - 1) ?? []) {
        if (parent) tap.link(parent.rdd, parent.partition, parent.index);
      }
    },
  };
}

/**
 * A partition's records, not yet computed: a source and the steps that follow it. Reading them runs all the steps
 * as one loop, a record at a time as in Spark, counting and sampling after each. They can be read once.
 */
export class Records {
  private readonly source: Source;
  private readonly steps: readonly Step[];
  private readonly probes: readonly Probe[];

  private constructor(source: Source, steps: readonly Step[], probes: readonly Probe[]) {
    this.source = source;
    this.steps = steps;
    this.probes = probes;
  }

  static from(source: Source, tap: PartitionTap, parentage?: Parentage): Records {
    return new Records(source, [], [probeOf(tap, parentage)]);
  }

  static ofBatch(batch: Batch, tap: PartitionTap, parentage?: Parentage): Records {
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

  through(step: Step, tap: PartitionTap): Records {
    if (this.tap.isLarge && step.operator !== 'filter') tap.expect(Infinity);
    const { source, steps, probes } = this.steps.length < STEPS_FUSED ? this : this.restarted();
    return new Records(source, [...steps, step], [...probes, probeOf(tap, () => [this.latest])]);
  }

  /** Reads them all into a sink, and returns its `result`. */
  drain(sink: Step, result?: unknown): unknown {
    const steps = [...this.steps, sink];
    return fuse(this.source.kind, steps)(this.source.data, steps, this.probes, result);
  }

  iterator(): IterableIterator<unknown> {
    return this.drain({ operator: 'yield', caller: LIBRARY }) as IterableIterator<unknown>;
  }

  count(): number {
    if (!this.takeBatch()) this.drain({ operator: 'discard', caller: LIBRARY });
    return this.tap.count;
  }

  toBatch(): Batch {
    if (this.arePairs()) return this.toPairs(LIBRARY);
    const ready = this.takeBatch();
    if (ready) return ready;
    const values = new ColumnBuilder();
    this.drain({ operator: 'each', fn: (value: unknown) => values.push(value), caller: LIBRARY });
    return { keys: null, values: values.finish() };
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

  private arePairs(): boolean {
    const last = this.steps.findLast(({ operator }) => operator !== 'filter' && operator !== 'pass');
    return last
      ? ['keyBy', 'pairWith', 'mapValues', 'flatMapValues'].includes(last.operator)
      : this.source.kind === 'pairs';
  }

  /** Where the records are one batch already, reads them without a loop. */
  private takeBatch(): Batch | undefined {
    const { kind, data } = this.source;
    if (this.steps.length > 0 || kind === 'iterable' || !Array.isArray(data)) return undefined;
    const [batch] = data as Batch[];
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
