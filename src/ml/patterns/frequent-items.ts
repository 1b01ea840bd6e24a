// The first step of mining patterns: items that are rare can be in no frequent pattern.
import { registerNames } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { FUNCTIONS } from '../../rdd/plan/library-functions.ts';
import type { RDD } from '../../rdd/rdd.ts';

export type Item = string | number | boolean;

export interface FrequentItems {
  /** Commonest first. An item's position here is its rank. */
  items: Item[];
  /** The number of records, and the fewest that a frequent pattern is in. */
  records: number;
  least: number;
}

const tasks = {
  /** The key null counts the records. */
  eachItem: (record: (Item | Item[])[]): [Item | null, number][] =>
    [...new Set(record.flat()), null].map((item) => [item, 1]),
};
registerNames('ml.patterns', tasks);

/** A record is a list of items, or a list of such lists. */
export async function frequentItems(
  call: LibraryCall,
  records: RDD<(Item | Item[])[]>,
  minSupport: number,
): Promise<FrequentItems> {
  const counts = await call
    .step(records, 'countItems')
    .flatMap(tasks.eachItem)
    .reduceByKey(FUNCTIONS.add)
    .collectAsMap();
  const total = counts.get(null) ?? 0;
  const least = Math.ceil(minSupport * total);
  const kept = [...counts].filter((entry): entry is [Item, number] => entry[0] !== null && entry[1] >= least);
  return {
    items: kept.sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)).map(([item]) => item),
    records: total,
    least,
  };
}

export const ranksOf = (items: readonly Item[]): Map<Item, number> => new Map(items.map((item, rank) => [item, rank]));

/** The ranks of those of some items that are frequent, ascending. */
export const toRanks = (items: Iterable<Item>, ranks: Map<Item, number>): number[] =>
  [...items].flatMap((item) => ranks.get(item) ?? []).sort((a, b) => a - b);
