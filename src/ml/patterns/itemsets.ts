// Parallel FP-growth. Each frequent itemset belongs to the group of its rarest item, and one shuffle gives each group
// all that it needs to find its own.
import { shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { tally } from '../linalg/arrays.ts';
import { frequentItems, ranksOf, toRanks, type Item } from './frequent-items.ts';

/** Its items run from the rarest to the commonest. */
export type Itemset = [items: Item[], freq: number];

/** A node of a prefix tree of transactions, whose commonest items are nearest the root. */
interface Node {
  rank: number;
  count: number;
  parent?: Node;
  children: Map<number, Node>;
}

class PrefixTree {
  /** The nodes of each rank. */
  private readonly nodes = new Map<number, Node[]>();
  private readonly counts = new Map<number, number>();
  private readonly root: Node = { rank: -1, count: 0, children: new Map() };

  add(ranks: readonly number[], count: number): void {
    let parent = this.root;
    for (const rank of ranks) {
      let node = parent.children.get(rank);
      if (!node) {
        parent.children.set(rank, (node = { rank, count: 0, parent, children: new Map() }));
        if (!this.nodes.get(rank)?.push(node)) this.nodes.set(rank, [node]);
      }
      node.count += count;
      tally(this.counts, rank, count);
      parent = node;
    }
  }

  /** The frequent sets whose rarest rank passes the test. */
  *mine(least: number, isOwn: (rank: number) => boolean = () => true): Iterable<[ranks: number[], freq: number]> {
    for (const [rank, count] of this.counts) {
      if (count < least || !isOwn(rank)) continue;
      yield [[rank], count];
      for (const [more, freq] of this.above(rank, least).mine(least)) yield [[rank, ...more], freq];
    }
  }

  /** The transactions that hold a rank, with only those of their commoner items that are frequent. */
  private above(rank: number, least: number): PrefixTree {
    const tree = new PrefixTree();
    for (const { parent, count } of this.nodes.get(rank) ?? []) {
      const path: number[] = [];
      for (let node = parent; node?.parent; node = node.parent)
        if (Number(this.counts.get(node.rank)) >= least) path.push(node.rank);
      tree.add(path.reverse(), count);
    }
    return tree;
  }
}

/** Each group gets a transaction up to the last item that is its own. */
const dealPrefixes = shippable('ml.dealPrefixes', (ranks: Map<Item, number>, groups: number) => (items: Item[]) => {
  if (new Set(items).size < items.length) throw new SparkError(errors.repeatedItems(items.join(', ')));
  const own = toRanks(items, ranks);
  const ends = new Map(own.map((rank, at) => [rank % groups, at + 1]));
  return Array.from(ends, ([group, end]): [number, number[]] => [group, own.slice(0, end)]);
});

const mineGroup = shippable(
  'ml.mineGroup',
  (least: number, groups: number) =>
    ([group, prefixes]: [number, number[][]]) => {
      const tree = new PrefixTree();
      for (const ranks of prefixes) tree.add(ranks, 1);
      return [...tree.mine(least, (rank) => rank % groups === group)];
    },
);

/** Smaller itemsets come first, and then those of commoner items. */
const inOrder = ([a]: [number[], number], [b]: [number[], number]): number =>
  a.length - b.length || (a.map((rank, at) => rank - b[at]).find(Boolean) ?? 0);

export async function mineItemsets(
  call: LibraryCall,
  transactions: RDD<Item[]>,
  minSupport: number,
  groups = call.sc.defaultParallelism,
): Promise<{ itemsets: Itemset[]; records: number }> {
  const { items, records, least } = await frequentItems(call, transactions, minSupport);
  const dealt = call
    .step(transactions, 'prefixesByGroup')
    .flatMap(dealPrefixes(ranksOf(items), groups))
    .groupByKey(groups);
  const found = await call.step(dealt, 'minePatterns').flatMap(mineGroup(least, groups)).collect();
  return { records, itemsets: found.sort(inOrder).map(([ranks, freq]) => [ranks.map((rank) => items[rank]), freq]) };
}

export type AssociationRule = [
  antecedent: Item[],
  consequent: Item[],
  confidence: number,
  lift: number,
  support: number,
];

/** For each item of each itemset, the rule that the others imply it. */
export function rulesOf(itemsets: readonly Itemset[], records: number, minConfidence: number): AssociationRule[] {
  const counts = new Map(itemsets.map(([items, freq]) => [JSON.stringify(items), freq]));
  const countOf = (items: Item[]): number => counts.get(JSON.stringify(items)) ?? NaN;
  return itemsets.flatMap(([items, freq]) =>
    items.flatMap((item): AssociationRule[] => {
      const others = items.filter((each) => each !== item);
      const confidence = freq / countOf(others);
      return confidence >= minConfidence
        ? [[others, [item], confidence, confidence / (countOf([item]) / records), freq / records]]
        : [];
    }),
  );
}
