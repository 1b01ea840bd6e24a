import type { Application } from '../../engine/driver/application.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { BuiltInTopics } from '../../servers/kafka/built-in.ts';
import { kafka } from '../../servers/kafka/calls.ts';
import {
  EARLIEST,
  LATEST,
  mapOffsets,
  offsetAt,
  placesOf,
  rangesBetween,
  sizeOf,
  type OffsetRange,
  type Offsets,
} from '../../servers/kafka/offsets.ts';
import type { Stagehand } from '../planner/physical.ts';
import { layoutOf } from '../planner/sources.ts';
import { invalidOption, type KafkaReading, type Limit } from './options.ts';
import { splitRanges } from './ranges.ts';
import { reportLoss, scanTopics, type TopicSplit } from './tasks.ts';

const namesOf = (offsets: Offsets): string =>
  placesOf(offsets)
    .map(([topic, partition]) => `${topic}-${partition}`)
    .join(', ');

/** What a limit says for each partition. */
const spread = ({ at }: Limit, partitions: Offsets): Offsets =>
  typeof at === 'number' ? mapOffsets(partitions, () => at) : at;

/** The driver's side of reading a subscription, from a broker or from the page's built-in topics. */
export class TopicReader {
  readonly builtIn: BuiltInTopics | undefined;

  constructor(
    private readonly application: Application,
    private readonly reading: KafkaReading,
  ) {
    this.builtIn = BuiltInTopics.of(application);
  }

  async greet(): Promise<void> {
    if (!this.builtIn) await this.broker.greet(this.reading.cluster);
  }

  /** The partitions that are subscribed to now, with their offsets at `EARLIEST`, `LATEST` or a time. */
  async offsets(at: number): Promise<Offsets> {
    const { cluster, subscription } = this.reading;
    const existing = 'pattern' in subscription ? (this.builtIn?.names() ?? (await this.broker.names(cluster))) : [];
    const topics = this.topicsAmong(existing);
    const all = this.builtIn?.offsets(topics, at) ?? (await this.broker.offsets(cluster, topics, at));
    if (!('partitions' in subscription)) return all;
    return mapOffsets(subscription.partitions, (topic, partition) => {
      const offset = offsetAt(all, topic, partition);
      if (offset !== undefined) return offset;
      throw invalidOption(`The option assign names ${topic}-${partition}, but the partitions are ${namesOf(all)}.`);
    });
  }

  /** The offsets that an option such as `startingOffsets` stands for. */
  async resolve(limit: Limit): Promise<Offsets> {
    const [{ option, isTime }, latest] = [limit, await this.offsets(LATEST)];
    const wanted = spread(limit, latest);
    if (namesOf(wanted) !== namesOf(latest))
      throw invalidOption(`${option} must name all the partitions, ${namesOf(latest)}, but names ${namesOf(wanted)}.`);
    const found = new Map([[LATEST, latest]]);
    for (const [, , each] of placesOf(wanted))
      if ((isTime || each === EARLIEST) && !found.has(each)) found.set(each, await this.offsets(each));
    return mapOffsets(wanted, (topic, partition, each) => {
      const offset = found.get(each)?.[topic][partition] ?? each;
      if (offset >= 0) return offset;
      if (limit === this.reading.end || this.reading.startsLateAtEnd) return latest[topic][partition];
      const remedy = 'Set startingOffsetsByTimestampStrategy to latest to begin at its end.';
      throw invalidOption(`${option}: no offset of ${topic}-${partition} matched the timestamp ${each}. ${remedy}`);
    });
  }

  /** Those of `spark.read`. Unless they are to be split, an empty one is a partition too. */
  async batchRanges(): Promise<OffsetRange[]> {
    await this.greet();
    const { start, end, minPartitions, maxRecordsPerPartition } = this.reading;
    const [from, until] = [await this.resolve(start), await this.resolve(end)];
    const ranges = rangesBetween(from, until);
    const reversed = ranges.find((range) => sizeOf(range) < 0);
    if (reversed) {
      const { topic, partition, fromOffset, untilOffset } = reversed;
      throw invalidOption(
        `The start offset ${fromOffset} of ${topic}-${partition} is greater than its end offset ${untilOffset}.`,
      );
    }
    // Spark looks for a long range before it knows what the earliest and latest offsets are.
    const given = rangesBetween(start.isTime ? from : spread(start, from), end.isTime ? until : spread(end, until));
    const isSplit = minPartitions > ranges.length || given.some((range) => sizeOf(range) > maxRecordsPerPartition);
    return isSplit ? this.split(ranges) : ranges;
  }

  split(ranges: OffsetRange[]): OffsetRange[] {
    return splitRanges(ranges, this.reading.minPartitions, this.reading.maxRecordsPerPartition);
  }

  reportLoss(loss: string): void {
    reportLoss(loss, this.reading.failOnDataLoss, this.application.log);
  }

  /** An RDD with a partition for each range. */
  define(ranges: OffsetRange[], { define }: Stagehand, ordinals: number[]): RddNode {
    const [{ cluster, failOnDataLoss }, { builtIn }] = [this.reading, this];
    this.application.driver.pool.requireLibrary('kafka');
    const splitOf = (partition: number): TopicSplit => ({
      range: ranges[partition],
      page: builtIn?.read(ranges[partition]),
    });
    return define(scanTopics(cluster, failOnDataLoss, ordinals), [], layoutOf(ranges.length, splitOf));
  }

  /** Those that are subscribed to. Only a pattern depends on which there are. */
  topicsAmong(existing: string[]): string[] {
    const { subscription } = this.reading;
    if ('topics' in subscription) return subscription.topics;
    if ('partitions' in subscription) return Object.keys(subscription.partitions);
    const pattern = new RegExp(`^(?:${subscription.pattern})$`);
    return existing.filter((name) => pattern.test(name));
  }

  private get broker() {
    return kafka.later(this.application.driver.host);
  }
}
