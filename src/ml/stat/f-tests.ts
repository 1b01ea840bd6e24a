// Tests of whether each continuous feature has to do with the label. Each gives the features' p-values.
import { addRow, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { addTo, sum, tabulate } from '../linalg/arrays.ts';
import { moments } from './moments.ts';
import { fisherTail } from './special-functions.ts';

/** For each label, the sum of each feature and then the number of rows. */
const sumsByLabel = pass(
  'sumsByLabel',
  (block: Block) => {
    const sums = new Map<number, Float64Array>();
    block.labels.forEach((label, row) => {
      const own = sums.get(label) ?? new Float64Array(block.size + 1);
      addRow(block, row, 1, own);
      own[block.size]++;
      sums.set(label, own);
    });
    return sums;
  },
  (sums, more) => {
    for (const [label, own] of more) sums.set(label, addTo(own, sums.get(label) ?? []));
    return sums;
  },
);

/** The analysis of variance, for a categorical label. */
export async function varianceTests(data: Instances): Promise<number[]> {
  const [{ mean, spread }, groups] = [await data.run(moments, null), [...(await data.run(sumsByLabel, null)).values()]];
  const [between, within] = [groups.length - 1, data.rows - groups.length];
  return tabulate(data.size, (j) => {
    const explained = sum(groups.map((own) => own[data.size] * (own[j] / own[data.size] - mean[j]) ** 2));
    return fisherTail(explained / between / (Math.max(0, spread[j] - explained) / within), between, within);
  });
}

const productsWithLabel = pass(
  'productsWithLabel',
  (block: Block, labelMean: number) => {
    const sums = new Float64Array(block.size);
    block.labels.forEach((label, row) => addRow(block, row, label - labelMean, sums));
    return sums;
  },
  addTo,
);

/** The test of a correlation, for a continuous label. */
export async function correlationTests(data: Instances): Promise<number[]> {
  const [{ size, rows }, { mean, spread }] = [data, await data.run(moments, null)];
  return Array.from(await data.run(productsWithLabel, mean[size]), (product, j) => {
    const squared = Math.min(1, product ** 2 / (spread[j] * spread[size]));
    return fisherTail((squared / (1 - squared)) * (rows - 2), 1, rows - 2);
  });
}
