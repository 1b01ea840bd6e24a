import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dot, sum, tabulate } from '../linalg/arrays.ts';
import { Grid } from '../linalg/grid.ts';
import { DenseVector } from '../linalg/vector.ts';
import { packColumns, VECTORS } from './block.ts';
import { Stack } from './stack.ts';

/** Small whole numbers, whose sums are exact in any order. */
const table = (rows: number, columns: number) =>
  fc.array(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: columns, maxLength: columns }), {
    minLength: rows,
    maxLength: rows,
  });
const side = fc.integer({ min: 1, max: 9 });
const problems = fc.tuple(side, side, side).chain(([rows, size, outputs]) =>
  fc.record({
    points: table(rows + 1, size),
    model: table(outputs, size + 1),
    slopes: table(rows, outputs),
    isSparse: fc.boolean(),
    isByColumn: fc.boolean(),
  }),
);

test('a stack gives the outputs and the gradient that its rows do one by one', () => {
  fc.assert(
    fc.property(problems, ({ points, model, slopes, isSparse, isByColumn }) => {
      const features = points.map((point) => (isSparse ? new DenseVector(point).toSparse() : point));
      const stack = new Stack(packColumns({ features }, VECTORS), 1, slopes.length);
      const rows = points.slice(1).map((point) => [...point, 1]);
      const [height, width] = [model.length, model[0].length];
      const gridOf = (entries: number[][]): Grid =>
        isByColumn
          ? new Grid(
              Float64Array.from(tabulate(width, (j) => entries.map((row) => row[j])).flat()),
              width,
              height,
            ).transposed()
          : new Grid(Float64Array.from(entries.flat()), height, width);

      const outputs = new Float64Array(rows.length * height).fill(NaN);
      stack.apply(gridOf(model), outputs);
      expect([...outputs]).toEqual(rows.flatMap((row) => model.map((own) => dot(own, row))));

      const gradient = gridOf(model);
      stack.addGradient(Float64Array.from(slopes.flat()), gradient);
      const added = model.map((own, k) =>
        own.map((was, j) => was + sum(rows.map((row, at) => row[j] * slopes[at][k]))),
      );
      expect(gradient.numbers).toEqual(gridOf(added).numbers);
    }),
    { seed: 1 },
  );
});
