// The KLL sketch of a distribution, in the byte layout of Apache DataSketches, which Spark uses.
import { illegalArgument } from '../errors.ts';
import { toLong, type Long } from '../values/long.ts';

/** An item of level n stands for 2ⁿ values. Until there are more than `k` values, all are in level 0. */
export interface Kll {
  k: number;
  count: number;
  levels: Long[][];
  min: Long;
  max: Long;
}

/** How items are stored. */
export interface Layout {
  size: number;
  read(view: DataView, at: number): Long;
  write(view: DataView, at: number, item: Long): void;
}

export const LAYOUTS = {
  bigint: {
    size: 8,
    read: (view, at) => toLong(view.getBigInt64(at, true)),
    write: (view, at, item) => view.setBigInt64(at, BigInt(item), true),
  },
  double: {
    size: 8,
    read: (view, at) => view.getFloat64(at, true),
    write: (view, at, item) => view.setFloat64(at, Number(item), true),
  },
  float: {
    size: 4,
    read: (view, at) => view.getFloat32(at, true),
    write: (view, at, item) => view.setFloat32(at, Number(item), true),
  },
} satisfies Record<string, Layout>;

const FAMILY = 15;
const NARROWEST_LEVEL = 8;
const [IS_EMPTY, IS_SINGLE] = [1, 4];

const ascending = (a: Long, b: Long): number => (a < b ? -1 : Number(a > b));
const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const sizeOf = ({ levels }: Kll): number => sum(levels.map(({ length }) => length));
const capacitiesOf = ({ k, levels }: Kll): number[] =>
  levels.map((_, at) => Math.max(NARROWEST_LEVEL, Math.round(k * (2 / 3) ** (levels.length - 1 - at))));

export const emptyKll = (k: number): Kll => ({ k, count: 0, levels: [[]], min: Infinity, max: -Infinity });

/** While there are too many items, every other one of a full level moves up, and the rest of it is dropped. */
function compacted(sketch: Kll): Kll {
  const { levels } = sketch;
  for (let capacities; sizeOf(sketch) > sum((capacities = capacitiesOf(sketch)));) {
    const full = capacities.findIndex((capacity, at) => levels[at].length >= capacity);
    const items = levels[full].sort(ascending);
    levels[full] = items.splice(0, items.length % 2);
    const side = Number(Math.random() < 0.5);
    levels[full + 1] = [...(levels[full + 1] ?? []), ...items.filter((_, at) => at % 2 === side)].sort(ascending);
  }
  return sketch;
}

export function mergeKll(sketch: Kll, other: Omit<Kll, 'k'>): Kll {
  other.levels.forEach((items, at) => (sketch.levels[at] ??= []).push(...items));
  sketch.count += other.count;
  if (other.min < sketch.min) sketch.min = other.min;
  if (other.max > sketch.max) sketch.max = other.max;
  return compacted(sketch);
}

/** The items in order, each with the share of the values that do not exceed it. */
export function cumulativeShares({ levels, count }: Kll): [item: Long, share: number][] {
  let passed = 0;
  return levels
    .flatMap((items, level) => items.map((item) => ({ item, weight: 2 ** level })))
    .sort((a, b) => ascending(a.item, b.item))
    .map(({ item, weight }) => [item, (passed += weight) / count]);
}

export function kllBytes(sketch: Kll, { size, write }: Layout): Uint8Array {
  const { k, count, levels, min, max } = sketch;
  const isFull = count > 1;
  const sorted = levels.flatMap((items, at) => (at === 0 ? items.toReversed() : items.toSorted(ascending)));
  const [start, items] = isFull ? [20 + 4 * levels.length, [min, max, ...sorted]] : [8, sorted];
  const bytes = new Uint8Array(start + size * items.length);
  const view = new DataView(bytes.buffer);
  bytes.set([
    isFull ? 5 : 2,
    count === 1 ? 2 : 1,
    FAMILY,
    isFull ? 0 : count ? IS_SINGLE : IS_EMPTY,
    k,
    k >> 8,
    NARROWEST_LEVEL,
  ]);
  items.forEach((item, at) => write(view, start + size * at, item));
  if (!isFull) return bytes;
  view.setBigInt64(8, BigInt(count), true);
  bytes.set([k, k >> 8, levels.length], 16);
  // The levels end where an array of full capacity would.
  let offset = sum(capacitiesOf(sketch)) - sorted.length;
  levels.forEach(({ length }, at) => view.setInt32(20 + 4 * at, (offset += length) - length, true));
  return bytes;
}

export function readKll(bytes: Uint8Array, { size, read }: Layout): Kll {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [isFull, depth] = [bytes[0] === 5, bytes[0] === 5 ? bytes[18] : 0];
  const start = isFull ? 20 + 4 * depth : 8;
  const length = (bytes.length - start) / size;
  if (bytes[2] !== FAMILY || !Number.isInteger(length) || length < 0)
    throw illegalArgument('KLL_INVALID_INPUT_SKETCH_BUFFER', 'The bytes are not a KLL sketch of this type.');
  const items = Array.from({ length }, (_, at) => read(view, start + size * at));
  const k = view.getUint16(4, true);
  if (!isFull) return { k, count: length, levels: [items], min: items[0] ?? Infinity, max: items[0] ?? -Infinity };
  const offsets = Array.from(
    { length: depth },
    (_, at) => 2 + view.getInt32(20 + 4 * at, true) - view.getInt32(20, true),
  );
  const levels = offsets.map((offset, at) => items.slice(offset, offsets[at + 1]));
  return { k, count: Number(view.getBigInt64(8, true)), levels, min: items[0], max: items[1] };
}
