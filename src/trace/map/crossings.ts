// The shuffles and broadcasts between the boxes of a folded map.
import { labels as words } from '../../messages/en/labels.ts';
import { recordsInShuffle } from '../diagram/flows.ts';
import type { Moment } from '../model/moment.ts';
import { groupBy, sumOf } from '../tallies.ts';
import { titleOfRun } from './box-labels.ts';
import type { StageRun } from './folding.ts';
import type { MapStage, StageGraph, StageInput } from './stage-graph.ts';

/** All that one box sends to another. */
export interface Crossing {
  from: StageRun;
  to: StageRun;
  /** One for each stage that sends. The shuffles come first. */
  inputs: (StageInput & { reader: MapStage })[];
}

export function crossingsOf(runs: readonly StageRun[]): Crossing[] {
  const runOf: StageRun[] = [];
  for (const run of runs) for (const { index } of run) runOf[index] = run;
  return runs.flatMap((to) => {
    const outer = to.flatMap((reader) =>
      reader.inputs.flatMap((input) => (input.from.index < to[0].index ? [{ ...input, reader }] : [])),
    );
    const distinct = [...new Map(outer.map((input) => [input.from, input])).values()];
    distinct.sort((a, b) => Number(a.shuffle === null) - Number(b.shuffle === null));
    return [...groupBy(distinct, ({ from }) => runOf[from.index])].map(([from, inputs]) => ({ from, to, inputs }));
  });
}

export const isBroadcast = ({ inputs }: Crossing): boolean => inputs[0].shuffle === null;

/** Null until a task has written any, and for a broadcast. */
export function recordsCrossing({ application }: StageGraph, { inputs }: Crossing, now: Moment): number | null {
  const counts = inputs.flatMap(({ from, shuffle }) => {
    const hasEnded = shuffle !== null && from.loads.length === from.stage.taskCount && from.endsAt <= now;
    return (hasEnded ? from.written : recordsInShuffle(application, shuffle, now)) ?? [];
  });
  return counts.length > 0 ? sumOf(counts, (count) => count) : null;
}

export function sayCrossing(graph: StageGraph, crossing: Crossing, now: Moment): string {
  const records = recordsCrossing(graph, crossing, now);
  const what = isBroadcast(crossing)
    ? words.broadcast
    : records === null
      ? words.plannedShuffle
      : words.shuffleOf(records);
  return words.crossing(what, titleOfRun(graph, crossing.from), titleOfRun(graph, crossing.to));
}
