import { expect, test } from 'vitest';
import { Batch } from '../../operators/batch.ts';
import { decodeEntries, encodeEntries } from './entries.ts';

test("version 1's decimals, which are all bigints, equal today's wherever they stand", () => {
  const row = (small) => [small, [small, 3], { keys: ['a'], values: [small] }, new Map([['[5]', [small]]]), 10n ** 20n];
  expect(decodeEntries(encodeEntries(Batch.ofRows([row(5n)], 5))).rows()).toEqual([row(5)]);
});
