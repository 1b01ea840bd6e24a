import fc from 'fast-check';
import { expect, test } from 'vitest';
import { factorise, multiplySymmetric, OuterProducts, substitute, triangleAt } from '../linalg/cholesky.ts';
import { minimise } from './lbfgs.ts';

const SIZE = 4;
const vector = fc
  .array(fc.integer({ min: -5, max: 5 }), { minLength: SIZE, maxLength: SIZE })
  .map((each) => Float64Array.from(each));

/** x A x / 2 - b x, with a positive definite A. */
const bowl = fc.tuple(fc.array(vector, { maxLength: 6 }), vector).map(([rows, b]) => {
  const products = new OuterProducts(Float64Array.from([...rows, b].flatMap((row) => [...row])), SIZE);
  rows.forEach((_, at) => products.add(at * SIZE, 1));
  const a = products.finish();
  for (let j = 0; j < SIZE; j++) a[triangleAt(j, j)] += 1;
  const gradientAt = (x: Float64Array) => multiplySymmetric(a, x).map((entry, j) => entry - b[j]);
  const objective = async (x: Float64Array) => ({
    value: gradientAt(x).reduce((total, slope, j) => total + (x[j] * (slope - b[j])) / 2, 0),
    gradient: gradientAt(x),
  });
  return { a, b, gradientAt, objective };
});

test('L-BFGS finds what Cholesky solves for', () =>
  fc.assert(
    fc.asyncProperty(bowl, async ({ a, b, objective }) => {
      const { x } = await minimise(objective, new Float64Array(SIZE), { maxIter: 200, tol: 0 });
      const factor = a.slice();
      expect(factorise(factor, SIZE)).toBe(true);
      substitute(factor, b.slice()).forEach((entry, j) => expect(x[j]).toBeCloseTo(entry, 5));
    }),
    { seed: 1 },
  ));

test('with an L1 penalty, each coordinate is exactly zero or balances the penalty', () =>
  fc.assert(
    fc.asyncProperty(bowl, async ({ gradientAt, objective }) => {
      const l1 = new Float64Array(SIZE).fill(1.5);
      const { x } = await minimise(objective, new Float64Array(SIZE), { maxIter: 500, tol: 0, l1 });
      gradientAt(x).forEach((slope, j) => {
        const excess = x[j] === 0 ? Math.max(0, Math.abs(slope) - 1.5) : slope + 1.5 * Math.sign(x[j]);
        expect(excess).toBeCloseTo(0, 3);
      });
    }),
    { seed: 1 },
  ));
