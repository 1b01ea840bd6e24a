// PrefixSpan: patterns grow an item at a time, each within the sequences that hold it so far.
import { shippable } from '../../engine/serialization/index.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { frequentItems, ranksOf, toRanks, type Item } from './frequent-items.ts';

/** Sets of ascending ranks, one after another. */
type Sequence = number[][];
/** A sequence that holds a pattern, with each position at which the pattern's last set can be. */
type Match = { sequence: Sequence; ends: number[] };

/** For each rank that passes the test in one of the chosen sets, the sequences that have it there. */
function extend(matches: Match[], setsOf: (match: Match) => number[], lowest: number): Map<number, Match[]> {
  const found = new Map<number, Match[]>();
  for (const match of matches) {
    const { sequence } = match;
    for (const position of setsOf(match)) {
      for (const rank of sequence[position]) {
        if (rank < lowest) continue;
        const own = found.get(rank) ?? [];
        if (own.at(-1)?.sequence !== sequence) own.push({ sequence, ends: [] });
        own[own.length - 1].ends.push(position);
        found.set(rank, own);
      }
    }
  }
  return found;
}

const later = ({ sequence, ends }: Match): number[] => [...sequence.keys()].slice(ends[0] + 1);

/** The pattern, and all that start with it and have at most `room` more items. */
function* grow(pattern: Sequence, matches: Match[], least: number, room: number): Iterable<[Sequence, number]> {
  if (matches.length < least) return;
  yield [pattern, matches.length];
  if (room === 0) return;
  const last = pattern[pattern.length - 1];
  for (const [rank, own] of extend(matches, ({ ends }) => ends, last[last.length - 1] + 1))
    yield* grow([...pattern.slice(0, -1), [...last, rank]], own, least, room - 1);
  for (const [rank, own] of extend(matches, later, 0)) yield* grow([...pattern, [rank]], own, least, room - 1);
}

/** Each item gets the sequence from its first set with that item. */
const dealSuffixes = shippable('ml.dealSuffixes', (ranks: Map<Item, number>) => (sets: Item[][]) => {
  const sequence = sets.map((items) => toRanks(new Set(items), ranks));
  return Array.from(new Set(sequence.flat()), (rank): [number, Sequence] => [
    rank,
    sequence.slice(sequence.findIndex((set) => set.includes(rank))),
  ]);
});

const mineFrom = shippable(
  'ml.mineFrom',
  (least: number, longest: number) =>
    ([rank, suffixes]: [number, Sequence[]]) => {
      // Equal sequences may have arrived as one object, and a match is known by its identity.
      const matches = suffixes.map((sequence) => ({
        sequence: [...sequence],
        ends: sequence.flatMap((set, position) => (set.includes(rank) ? position : [])),
      }));
      return [...grow([[rank]], matches, least, longest - 1)];
    },
);

export async function mineSequences(
  call: LibraryCall,
  sequences: RDD<Item[][]>,
  { minSupport, maxPatternLength }: { minSupport: number; maxPatternLength: number },
): Promise<[sequence: Item[][], freq: number][]> {
  const { items, least } = await frequentItems(call, sequences, minSupport);
  const dealt = call
    .step(sequences, 'suffixesByItem')
    .flatMap(dealSuffixes(ranksOf(items)))
    .groupByKey();
  const found = await call.step(dealt, 'minePatterns').flatMap(mineFrom(least, maxPatternLength)).collect();
  return found
    .sort(([a], [b]) => a.flat().length - b.flat().length || a[0][0] - b[0][0])
    .map(([pattern, freq]) => [pattern.map((set) => set.map((rank) => items[rank])), freq]);
}
