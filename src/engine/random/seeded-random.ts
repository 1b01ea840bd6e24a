import { finalizeHash, mix } from './murmur3.ts';

/** A quick generator of numbers in [0, 1), for draws that must repeat but need not match Spark's. */
export function seededRandom(seed: number, stream = 0): () => number {
  let state = finalizeHash(mix(mix(mix(0, seed | 0), (seed / 2 ** 32) | 0), stream), 12);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (finalizeHash(state, 0) >>> 0) / 2 ** 32;
  };
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 31);
