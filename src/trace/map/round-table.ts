// How a loop changes its values: one RDD of key-number pairs, such as PageRank's ranks, round by round.
import { isNumber, splitPair } from '../advice/record-text.ts';
import { roundOf, type Loop } from '../diagram/loops.ts';
import { fullest } from '../diagram/partition-state.ts';
import type { TracedApplication } from '../model/application.ts';
import type { Rdd } from '../model/program.ts';
import { groupBy } from '../tallies.ts';
import type { StageGraph } from './stage-graph.ts';

export interface RoundTable {
  loop: Loop;
  name: string;
  /** The RDD of each round that has one with sampled records. */
  columns: { round: number; rdd: Rdd }[];
  /** The largest in the last round first. Null is a key that a round's sample lacks. */
  rows: { key: string; values: (number | null)[] }[];
}

/** Null unless every sampled record is a number under a key of its own. */
function numbersByKey(rdd: Rdd): Map<string, number> | null {
  const numbers = new Map<string, number>();
  for (const text of [...rdd.visits.values()].flatMap((visits) => fullest(visits)?.records ?? [])) {
    const pair = splitPair(text);
    if (!pair || !isNumber(pair.value) || numbers.has(pair.key)) return null;
    numbers.set(pair.key, Number(pair.value));
  }
  return numbers.size > 0 ? numbers : null;
}

/** At most `most`, evenly spread, with the first and the last. */
export function spread<Item>(items: readonly Item[], most: number): Item[] {
  if (items.length <= most) return [...items];
  return Array.from({ length: most }, (_, at) => items[Math.round((at * (items.length - 1)) / Math.max(1, most - 1))]);
}

const MOST_ROUNDS = 30;

/** Of the variables that the loop assigns, the last whose values are numbers that change. */
function tableOf({ rdds }: TracedApplication, loop: Loop): RoundTable | null {
  const named = [...rdds.values()].filter(({ id, name }) => name !== null && roundOf(loop, id) >= 0);
  for (const [name, own] of [...groupBy(named, (rdd) => rdd.name!)].reverse()) {
    const lastOfRounds = [...new Map(own.map((rdd) => [roundOf(loop, rdd.id), rdd]))];
    const columns = spread(lastOfRounds, MOST_ROUNDS).flatMap(([round, rdd]) => {
      const numbers = numbersByKey(rdd);
      return numbers ? [{ round, rdd, numbers }] : [];
    });
    const rows = [...(columns.at(-1)?.numbers ?? [])]
      .sort((a, b) => b[1] - a[1])
      .map(([key]) => ({ key, values: columns.map(({ numbers }) => numbers.get(key) ?? null) }));
    const changes = rows.some(({ values }) => new Set(values.filter((value) => value !== null)).size > 1);
    if (columns.length > 2 && changes) return { loop, name, columns, rows };
  }
  return null;
}

/** That of the last loop which runs in this graph's stages. */
export function roundTableOf({ application, loops, stages }: StageGraph): RoundTable | null {
  const loop = loops.findLast((own) => own.unit === 'Round' && stages.some(({ round }) => round?.loop === own));
  return loop ? tableOf(application, loop) : null;
}
