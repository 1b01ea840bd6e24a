import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exp } from './exponential.ts';

test('exp agrees with Math.exp to the last bits', () => {
  fc.assert(
    fc.property(fc.integer({ min: -70e6, max: 70e6 }), (millionths) => {
      const x = millionths / 1e6;
      expect(Math.abs(exp(x) / Math.exp(x) - 1)).toBeLessThanOrEqual(2 * Number.EPSILON);
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect([0, -Infinity, Infinity, NaN].map(exp)).toEqual([1, 0, Infinity, NaN]);
});
