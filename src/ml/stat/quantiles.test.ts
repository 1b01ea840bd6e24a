import { expect, test } from 'vitest';
import { seededRandom } from '../../engine/random/seeded-random.ts';
import { packBlock } from '../data/block.ts';
import { Chunk, inRuns, joinChunks } from '../data/chunk.ts';
import { tabulate } from '../linalg/arrays.ts';
import { sortedNumbers } from '../linalg/sort.ts';
import { DenseVector } from '../linalg/vector.ts';
import { countFeatureValues, quantileOf } from './quantiles.ts';

const random = seededRandom(7);
const DRAWS = {
  even: () => random() - 0.5,
  skewed: () => Math.exp(40 * random()),
  repeated: () => Math.floor(3 * random()),
  constant: () => 2,
  huge: () => (2 * random() - 1) * Number.MAX_VALUE,
  odd: () => [NaN, Infinity, -Infinity][Math.floor(30 * random())] ?? random(),
};

test.each(Object.entries(DRAWS))('%s numbers are sorted', (_, draw) => {
  for (const length of [0, 1, 7, 8, 100, 3000]) {
    const numbers = Float64Array.from({ length }, draw);
    expect(sortedNumbers(numbers).join()).toBe(numbers.toSorted().join());
  }
});

test('the quantiles of dense and sparse blocks are those of all their rows', () => {
  const rows = tabulate(300, () => tabulate(3, () => Math.floor(9 * random()) - 4));
  const vectors = rows.map((row) => new DenseVector(row));
  const [dense, sparse] = [vectors.slice(0, 110), vectors.slice(110).map((vector) => vector.toSparse())].map((part) =>
    countFeatureValues.run(packBlock({ features: 'rows' })(part)[0], null),
  );
  countFeatureValues.merge(dense, sparse).forEach((found, j) => {
    const sorted = rows.map((row) => row[j]).sort((a, b) => a - b);
    expect(tabulate(300, (at) => quantileOf(found, (at + 0.5) / 300))).toEqual(sorted);
  });
});

test('runs of chunks keep every row, in order', () => {
  const chunks = [[1], [2, 3, 4, 5, 6, 7], [8, 9]].map((column) => new Chunk([column]));
  const runs = Array.from(
    inRuns(chunks, () => 4),
    (run) => joinChunks(run, 1)[0],
  );
  expect(runs).toEqual([[1, 2, 3, 4], [5, 6, 7, 8], [9]]);
});
