import { say } from '../../messages/say.ts';
import type { Rdd } from '../model/program.ts';
import { groupBy } from '../tallies.ts';

const FEWEST_ROUNDS = 3;

/** Calls that repeat. A round holds the RDDs from its start up to the next round's. */
export interface Loop {
  /** Each round's first RDD id, ascending. */
  starts: number[];
  /** The last RDD id of the last round. */
  end: number;
}

function placeOf({ site }: Rdd): string {
  return site ? `${site.source}:${site.line}` : '';
}

/** The steps of a library's call share its line and name, and differ only in what they do. */
function stepOf({ role, detail }: Rdd): string {
  return role === 'step' && detail ? say(detail) : '';
}

/** Finds loops among RDDs in order of definition: stretches in which the same line makes the same call again. */
export function findLoops(rdds: readonly Rdd[]): Loop[] {
  const calls = [...groupBy(rdds, (rdd) => rdd.call).values()];
  // Without a line, as often in a log from real Spark, a call is not known to repeat another.
  const keys = calls.map(([first]) => `${placeOf(first) || first.id} ${first.operation} ${stepOf(first)}`);
  const repeats = groupBy(keys.keys(), (index) => keys[index]);
  const repeatsOf = (index: number) => repeats.get(keys[index]) ?? [];

  const loops: Loop[] = [];
  for (let start = 0; start < calls.length; start++) {
    const anchors = repeatsOf(start).filter((index) => index >= start);
    if (anchors.length < FEWEST_ROUNDS) continue;
    let end = start;
    // A line that makes its first call twice would otherwise count as two rounds.
    let rounds = anchors.length;
    for (let index = start; index <= end; index++) {
      const own = repeatsOf(index);
      if (own.length < FEWEST_ROUNDS) continue;
      end = Math.max(end, own[own.length - 1]);
      const sameLine = placeOf(calls[index][0]) === placeOf(calls[start][0]);
      if (sameLine && anchors.length % own.length === 0) rounds = Math.min(rounds, own.length);
    }
    const starts = anchors.filter((_, nth) => nth % (anchors.length / rounds) === 0).map((index) => calls[index][0].id);
    loops.push({ starts, end: calls[end][calls[end].length - 1].id });
    start = end;
  }
  return loops;
}

/** The round, from 0, that holds an RDD; -1 outside the loop. */
export function roundOf(loop: Loop, rdd: number): number {
  if (rdd > loop.end) return -1;
  let [low, high] = [-1, loop.starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (loop.starts[middle] <= rdd) low = middle;
    else high = middle - 1;
  }
  return low;
}
