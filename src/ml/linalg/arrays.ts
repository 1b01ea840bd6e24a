// Arithmetic on plain and typed arrays of numbers.
import { registerNames } from '../../engine/serialization/index.ts';

export type Numbers = ArrayLike<number>;
type Writable = { [index: number]: number };

export function tabulate<T>(length: number, valueAt: (index: number) => T): T[] {
  const values: T[] = [];
  for (let index = 0; index < length; index++) values.push(valueAt(index));
  return values;
}

export const zeros = (length: number): number[] => new Array(length).fill(0);

/** An array whose numbers are stored in it. One that has ever held anything else keeps each in a box of its own. */
export function mapToDoubles(values: Numbers, f: (value: number, at: number) => number): number[] {
  const doubles: number[] = new Array(values.length);
  for (let at = 0; at < doubles.length; at++) doubles[at] = +f(values[at], at);
  return doubles;
}

export function sum(values: Numbers): number {
  let total = 0;
  for (let at = 0; at < values.length; at++) total += values[at];
  return total;
}

export function dot(a: Numbers, b: Numbers): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at] * b[at];
  return total;
}

export const norm = (values: Numbers): number => Math.sqrt(dot(values, values));

export function squaredDistance(a: Numbers, b: Numbers): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += (a[at] - b[at]) * (a[at] - b[at]);
  return total;
}

/** Adds `scale` times `more` to `target`, in place. */
export function addTo<Target extends Writable>(target: Target, more: Numbers, scale = 1): Target {
  for (let at = 0; at < more.length; at++) target[at] += scale * more[at];
  return target;
}

/** The first position of the largest value. */
export function argmax(values: Numbers): number {
  let best = 0;
  for (let at = 1; at < values.length; at++) if (values[at] > values[best]) best = at;
  return best;
}

/** The positions of the `count` largest values, largest first. */
export function largest(values: Numbers, count: number): number[] {
  const byValue = (a: number, b: number): number => values[b] - values[a] || a - b;
  let best: number[] = [];
  let floor = -Infinity;
  for (let at = 0; at < values.length && count > 0; at++) {
    if (values[at] < floor || best.push(at) < 2 * count) continue;
    best = best.sort(byValue).slice(0, count);
    floor = values[best[count - 1]];
  }
  return best.sort(byValue).slice(0, count);
}

/** The first position in ascending `values` that holds `wanted` or more. */
export function lowerBound(values: Numbers, wanted: number): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

function normaliseInPlace(values: number[]): number[] {
  const total = sum(values);
  for (let at = 0; at < values.length; at++) values[at] = total === 0 ? 0 : values[at] / total;
  return values;
}

export const normalised = (values: readonly number[]): number[] => normaliseInPlace(values.slice());

/** Turns scores into probabilities. */
export function softmax(scores: readonly number[]): number[] {
  const highest = scores[argmax(scores)];
  const odds = scores.slice();
  for (let k = 0; k < odds.length; k++) odds[k] = odds[k] === highest ? 1 : Math.exp(odds[k] - highest);
  return normaliseInPlace(odds);
}

export const sigmoid = (margin: number): number => 1 / (1 + Math.exp(-margin));

export const ascending = (a: number, b: number): number => a - b;

/** Adds to the count of a key. */
export function tally<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function mergeTallies<Key>(counts: Map<Key, number>, more: Map<Key, number>): Map<Key, number> {
  for (const [key, amount] of more) tally(counts, key, amount);
  return counts;
}

registerNames('ml', { addTo, mergeTallies });
