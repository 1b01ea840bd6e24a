import type { OffsetRange } from '../../engine/events/stream-schema.ts';

export type { OffsetRange };

/** By topic and partition, as Spark writes them in options and in progress. */
export type Offsets = Record<string, Record<number, number>>;
export type Place = [topic: string, partition: number, offset: number];

export const [EARLIEST, LATEST] = [-2, -1];

/** In the order of topics and partitions. */
export const placesOf = (offsets: Offsets): Place[] =>
  Object.keys(offsets)
    .sort()
    .flatMap((topic) => Object.entries(offsets[topic]).map(([partition, at]): Place => [topic, Number(partition), at]));

export function offsetsOf(places: readonly Place[]): Offsets {
  const topics = new Map<string, Offsets[string]>();
  for (const [topic, partition, offset] of places) topics.set(topic, { ...topics.get(topic), [partition]: offset });
  return Object.fromEntries(topics);
}

export const offsetAt = (offsets: Offsets, topic: string, partition: number): number | undefined =>
  offsets[topic]?.[partition];

export const mapOffsets = (offsets: Offsets, change: (...place: Place) => number): Offsets =>
  offsetsOf(
    placesOf(offsets).map(([topic, partition, offset]) => [topic, partition, change(topic, partition, offset)]),
  );

/** One for each partition of `until`. A partition that `from` lacks is new, and begins at 0. */
export const rangesBetween = (from: Offsets, until: Offsets): OffsetRange[] =>
  placesOf(until).map(([topic, partition, untilOffset]) => {
    return { topic, partition, fromOffset: offsetAt(from, topic, partition) ?? 0, untilOffset };
  });

export const sizeOf = ({ fromOffset, untilOffset }: OffsetRange): number => untilOffset - fromOffset;
