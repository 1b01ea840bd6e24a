// How many offsets a batch takes, and how they are shared among its tasks. The arithmetic is Spark's.
import { offsetsOf, sizeOf, type OffsetRange, type Offsets } from '../../servers/kafka/offsets.ts';

export const totalOf = (ranges: OffsetRange[]): number =>
  ranges.reduce((sum, range) => sum + Math.max(0, sizeOf(range)), 0);

/** Where a batch of about `most` messages ends. Each partition has its share, and one that is behind at least 1. */
export function limitedTo(most: number, ranges: OffsetRange[]): Offsets {
  const total = totalOf(ranges);
  const endOf = (range: OffsetRange): number => {
    const share = sizeOf(range) > 0 ? Math.max(1, Math.floor(most * (sizeOf(range) / total))) : Infinity;
    return Math.min(range.untilOffset, range.fromOffset + share);
  };
  return offsetsOf(ranges.map((range) => [range.topic, range.partition, endOf(range)]));
}

function divided(range: OffsetRange, parts: number): OffsetRange[] {
  let untilOffset = range.fromOffset;
  return Array.from({ length: parts }, (_, part) => {
    const fromOffset = untilOffset;
    untilOffset += Math.floor((range.untilOffset - fromOffset) / (parts - part));
    return { ...range, fromOffset, untilOffset };
  }).filter((own) => sizeOf(own) > 0);
}

/** Leaves out those that are empty, and cuts the others into about `least` ranges or more, of at most `longest`. */
export function splitRanges(given: OffsetRange[], least: number, longest: number): OffsetRange[] {
  const ranges = given
    .filter((range) => sizeOf(range) > 0)
    .flatMap((range) => divided(range, Math.ceil(sizeOf(range) / longest) || 1));
  if (ranges.length >= least) return ranges;
  const partsOf = (range: OffsetRange, total: number, parts: number): number =>
    Math.max(1, Math.round((sizeOf(range) / total) * parts));
  const total = totalOf(ranges);
  const whole = ranges.filter((range) => partsOf(range, total, least) === 1);
  const staysWhole = (range: OffsetRange): boolean =>
    whole.some(({ topic, partition }) => topic === range.topic && partition === range.partition);
  const [restTotal, restParts] = [total - totalOf(whole), Math.max(1, least - whole.length)];
  return ranges.flatMap((range) => divided(range, staysWhole(range) ? 1 : partsOf(range, restTotal, restParts)));
}
