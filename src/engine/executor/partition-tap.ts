import { LARGE_SAMPLE, SAMPLE_LIMIT } from '../events/records.ts';
import type { PartitionTrace } from '../events/schema.ts';

const LINKS_PER_PARTITION = 2000;

/** Collects the trace of one partition while a computation produces it. */
export class PartitionTap {
  readonly rdd: number;
  readonly partition: number;
  source: PartitionTrace['source'] = 'computed';
  /** The computation adds each record here, and calls `sample` for the first `limit`. */
  count = 0;
  limit: number;
  complete = false;
  isLarge = false;
  /** Set by a computation that times itself. */
  ms: number | undefined;
  readonly records: string[] = [];
  private readonly lineage: number[] = [];
  private picks: number[] | undefined;

  /** A limit of 0 makes a tap that only counts. */
  constructor(rdd: number, partition: number, limit = SAMPLE_LIMIT) {
    this.rdd = rdd;
    this.partition = partition;
    this.limit = limit;
  }

  /** Takes a smaller sample if `size` records could not be sampled whole anyway. */
  expect(size: number): void {
    if (size <= SAMPLE_LIMIT) return;
    this.isLarge = true;
    this.limit = Math.min(this.limit, LARGE_SAMPLE);
  }

  sample(text: string): void {
    this.records.push(text);
  }

  /** Names a parent of the record that was sampled last; with `pick`, only one of the values packed in it. */
  link(rdd: number, partition: number, index: number, pick?: number): void {
    if (this.lineage.length >= 4 * LINKS_PER_PARTITION) return;
    if (pick !== undefined) (this.picks ??= []).push(this.lineage.length / 4, pick);
    this.lineage.push(this.records.length - 1, rdd, partition, index);
  }

  toTrace(): PartitionTrace {
    const { rdd, partition, source, count, complete, records, lineage, picks, ms } = this;
    return { rdd, partition, source, count, complete, records, lineage, picks, ms };
  }
}
