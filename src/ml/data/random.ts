import { requireTask } from '../../engine/executor/running-task.ts';
import { seededRandom } from '../../engine/random/seeded-random.ts';

/** Draws from [0, 1). */
export type Random = () => number;

/** The draws of the running task's partition, which are the same in every attempt. */
export const partitionRandom = (seed: number, round = 0): Random =>
  seededRandom(seed + 7919 * round, requireTask('This draw').partition);

export const gaussian = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** With scale 1, by Marsaglia and Tsang's method. */
export function gamma(random: Random, shape: number): number {
  if (shape < 1) return gamma(random, shape + 1) * (1 - random()) ** (1 / shape);
  const d = shape - 1 / 3;
  for (;;) {
    const x = gaussian(random);
    const v = (1 + x / Math.sqrt(9 * d)) ** 3;
    if (v > 0 && Math.log(1 - random()) < (x * x) / 2 + d - d * v + d * Math.log(v)) return d * v;
  }
}

/** A position, drawn in proportion to its weight. */
export function drawWeighted(random: Random, weights: readonly number[]): number {
  let rest = random() * weights.reduce((total, weight) => total + weight, 0);
  return Math.max(
    0,
    weights.findIndex((weight) => (rest -= weight) < 0),
  );
}

/** `count` different numbers below `limit`, ascending. */
export function drawSubset(random: Random, limit: number, count: number): number[] {
  const drawn = new Set<number>();
  for (let top = limit - count; top < limit; top++) {
    const draw = Math.floor(random() * (top + 1));
    drawn.add(drawn.has(draw) ? top : draw);
  }
  return [...drawn].sort((a, b) => a - b);
}
