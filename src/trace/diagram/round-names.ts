// What a loop's rounds are to the user: a stream's batches, queries that read one table again, or plain rounds.
import type { Application } from '../model/application.ts';
import type { Moment } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import type { Loop } from './loops.ts';

export const PLURALS = { Round: 'Rounds', Batch: 'Batches', Query: 'Queries' };

export interface RoundNames {
  unit: keyof typeof PLURALS;
  /** What each round is numbered. */
  numbers: number[];
}

/** For each RDD, the index of the last moment before it, or -1. Both lists are in order. */
function lastBefore(moments: readonly Moment[], rdds: readonly Rdd[]): number[] {
  let index = -1;
  return rdds.map(({ at }) => {
    while (moments[index + 1] < at) index++;
    return index;
  });
}

const areDistinct = (indexes: readonly number[]): boolean => new Set(indexes).size === indexes.length;

export function nameRounds({ rdds, jobs, stream }: Application, { starts }: Loop): RoundNames {
  const firsts = starts.flatMap((id) => rdds.get(id) ?? []);
  const batches = [...(stream?.batches.values() ?? [])].flatMap(({ number, start }) =>
    start ? { number, at: start.at } : [],
  );
  const own = lastBefore(
    batches.map(({ at }) => at),
    firsts,
  );
  if (own[0] >= 0 && areDistinct(own)) return { unit: 'Batch', numbers: own.map((index) => batches[index].number) };

  const areQueries =
    firsts.every(({ columns, parents }) => columns && parents.length === 0) &&
    areDistinct(
      lastBefore(
        [...jobs.values()].map(({ at }) => at),
        firsts,
      ),
    );
  return { unit: areQueries ? 'Query' : 'Round', numbers: starts.map((_, index) => index + 1) };
}
