import { labels as words } from '../../messages/en/labels.ts';
import { say } from '../../messages/say.ts';
import type { TracedApplication } from '../model/application.ts';
import type { Rdd } from '../model/program.ts';
import { groupBy, maxOf } from '../tallies.ts';
import { formatCount } from '../wording.ts';
import { isDrawn } from './drawn-rdds.ts';

const FEWEST_ROUNDS = 3;

/** Calls that repeat. A round holds the RDDs from its start up to the next round's. */
export interface Loop {
  /** Each round's first RDD id, ascending. */
  starts: number[];
  /** The last RDD id of the last round. */
  end: number;
  unit: 'Round' | 'Batch';
  /** What each round is numbered. */
  numbers: number[];
}

/** `Rounds 1–9`, from the rounds' indexes. */
export function roundsTitle({ unit, numbers }: Loop, first: number, last: number): string {
  const [from, to] = [numbers[first], numbers[last]].map(formatCount);
  return first === last ? words.round(unit, from) : words.rounds(unit, from, to);
}

/** The batch in which each of these RDDs was made, if each was in one of its own. */
function batchesOf({ stream }: TracedApplication, firsts: readonly Rdd[]): number[] | null {
  const batches = [...(stream?.batches.values() ?? [])];
  let index = -1;
  const numbers = firsts.map(({ at }) => {
    while ((batches[index + 1]?.start?.at ?? Infinity) < at) index++;
    return batches[index]?.number;
  });
  return numbers[0] !== undefined && new Set(numbers).size === numbers.length ? numbers : null;
}

/** A function that is called from here and there repeats its calls too, but at uneven intervals. */
function areEven(anchors: readonly number[]): boolean {
  const lengths = anchors.slice(1).map((anchor, nth) => anchor - anchors[nth]);
  return 2 * maxOf(groupBy(lengths, (length) => length).values(), (equal) => equal.length) > lengths.length;
}

function placeOf({ site }: Rdd): string {
  return site ? `${site.source}:${site.line}` : '';
}

/** The steps of a library's call share its line and name, and differ only in what they do. */
function stepOf({ role, detail }: Rdd): string {
  return role === 'step' && detail ? say(detail) : '';
}

/** Among RDDs in order of definition, finds the stretches in which the same line makes the same call again. */
export function findLoops(application: TracedApplication, all: readonly Rdd[]): Loop[] {
  // Every query of a DataFrame makes its operators anew, loop or no loop.
  const rdds = all.filter((rdd) => !rdd.columns && isDrawn(application, rdd));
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
    const openings = anchors.filter((_, nth) => nth % (anchors.length / rounds) === 0);
    const firsts = openings.map((index) => calls[index][0]);
    const batches = batchesOf(application, firsts);
    if (!batches && !areEven(openings)) {
      repeats.delete(keys[start]);
      continue;
    }
    loops.push({
      starts: firsts.map(({ id }) => id),
      end: calls[end][calls[end].length - 1].id,
      unit: batches ? 'Batch' : 'Round',
      numbers: batches ?? firsts.map((_, index) => index + 1),
    });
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

/** The RDD that has the same place in another round. */
export function inRound(loop: Loop, rdd: number, round: number): number {
  const last = (loop.starts[round + 1] ?? loop.end + 1) - 1;
  return Math.min(last, loop.starts[round] + rdd - loop.starts[roundOf(loop, rdd)]);
}
