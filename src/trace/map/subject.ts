// What the close-up is of.
import { inRound, roundOf, type Loop } from '../diagram/loops.ts';
import type { Moment } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import { maxOf } from '../tallies.ts';
import { holds, isInner, stagesInScope, type StageRun, type MapScope } from './folding.ts';
import type { MapStage, StageGraph } from './stage-graph.ts';

/** What the user or the replay has pointed at, by ids. A stage outranks an RDD, which several stages may hold. */
export interface Focus {
  stage?: number;
  rdd?: number;
  /** With `stage`: the shuffle that it reads, to be seen with both its sides. */
  shuffle?: number;
}

export interface Subject {
  /** Null for the RDDs that no job has needed. */
  stage: MapStage | null;
  /** The writer of the shuffle, where that is the subject. */
  writer: MapStage | null;
  /** The RDD to keep open and in sight. */
  rdd: Rdd | null;
}

/** A result that comes through more shuffles than this is no more worth showing. */
const ENOUGH_SHUFFLES = 2;

/** A failure; in a log of real Spark's, the slowest stage; a batch's input; or else the user's last result of the most shuffles. */
function stageAtRest(graph: StageGraph, stages: StageRun): MapStage | undefined {
  const last = stages.at(-1);
  if (last && last.stage.job.end?.error !== null) return stages.findLast(({ stage }) => stage.tasks.length > 0) ?? last;
  const { slowest } = graph;
  if (slowest && !slowest.isCounted && stages.includes(slowest)) return slowest;
  const input = stages.findLast(({ inputs, written }) => inputs.length === 0 && written > 0);
  if (input && graph.job && graph.application.stream) return input;
  const depths: number[] = [];
  for (const { index, inputs } of graph.stages) depths[index] = maxOf(inputs, ({ from }) => depths[from.index] + 1);
  const worthOf = (own: MapStage) => {
    if (own.stage.shuffle !== null || own.loads.every(({ size }) => size === 0)) return 0;
    return isInner(graph, [own]) ? 1 : 2 + Math.min(ENOUGH_SHUFFLES, depths[own.index]);
  };
  const best = maxOf(stages, worthOf);
  return stages.findLast((own) => worthOf(own) === best);
}

/** What the close-up shows until something is chosen. */
export function focusAtRest(graph: StageGraph, scope: MapScope | null): Focus {
  const inScope = stagesInScope(graph, scope);
  const unrun = graph.unrun.findLast((rdd) => scope && holds(scope, rdd));
  if (inScope.length === 0 && unrun) return { rdd: unrun.id };
  const ownJobs = inScope.filter(({ stage }) => scope && 'source' in scope && stage.job.site?.source === scope.source);
  const stage = stageAtRest(graph, [ownJobs, inScope].find(({ length }) => length > 0) ?? graph.stages);
  return { stage: stage?.stage.id, rdd: stage?.rdds.findLast((rdd) => scope && holds(scope, rdd))?.id };
}

/** Where a box of the map leads. A pile opens at a stage that it has a tag for, or else at its last. */
export function focusInside({ slowest, unrun }: StageGraph, run: StageRun | null): Focus {
  if (!run) return { rdd: unrun.at(-1)?.id };
  return {
    stage: (run.find((own) => own === slowest) ?? run.find(({ skew }) => skew) ?? run[run.length - 1]).stage.id,
  };
}

function stageInFocus({ application, stages }: StageGraph, { stage: id, rdd }: Focus): MapStage | undefined {
  const shuffle = application.stages.get(id ?? -1)?.shuffle ?? -1;
  return (
    stages.find(({ stage }) => stage.id === id) ??
    // A skipped stage is seen where it ran.
    stages.find(({ stage }) => stage.shuffle === shuffle) ??
    stages.find(({ rdds }) => rdds.some((own) => own.id === rdd)) ??
    stages.find(({ stage }) => stage.rdds.includes(rdd ?? -1))
  );
}

function find(graph: StageGraph, focus: Focus): Subject | undefined {
  const rdd = graph.application.rdds.get(focus.rdd ?? -1) ?? null;
  if (rdd && graph.unrun.includes(rdd)) return { stage: null, writer: null, rdd };
  const stage = stageInFocus(graph, focus);
  return stage && { stage, writer: stage.inputs.find(({ shuffle }) => shuffle === focus.shuffle)?.from ?? null, rdd };
}

export function subjectOf(graph: StageGraph, focus: Focus | null, atRest: Focus): Subject {
  return (focus && find(graph, focus)) ?? find(graph, atRest) ?? { stage: null, writer: null, rdd: null };
}

/** A stage is seen as its job left it, whatever later jobs computed again. */
export function closeUpMoment({ application }: StageGraph, { stage }: Subject, now: Moment): Moment {
  const job = stage?.stage.job;
  const next = job?.end && [...application.jobs.values()].find(({ at }) => at > job.end!.at);
  return next ? Math.min(now, job.end!.at) : now;
}

export interface RoundInView {
  loop: Loop;
  index: number;
  /** The same place in the rounds next to it, where the map has them. */
  earlier: Focus | null;
  later: Focus | null;
}

export function roundInView(graph: StageGraph, { stage, rdd }: Subject): RoundInView | null {
  const id = (rdd ?? stage?.rdds.at(-1))?.id ?? -1;
  const loop = graph.loops.find((own) => roundOf(own, id) >= 0);
  if (!loop) return null;
  const index = roundOf(loop, id);
  const [earlier, later] = [index - 1, index + 1].map((round) => {
    const focus = round in loop.starts ? { rdd: inRound(loop, id, round) } : null;
    return focus && find(graph, focus) ? focus : null;
  });
  return earlier || later ? { loop, index, earlier, later } : null;
}

/** The last RDD that a line made, or else the job that it ran. In a loop it keeps to the round of `near`. */
export function focusOnLine(
  graph: StageGraph,
  isOnLine: (site: Rdd['site']) => boolean,
  near: MapStage | null,
): Focus | null {
  const distanceTo = ({ index }: MapStage) => Math.abs(index - (near?.index ?? 0));
  const nearest = graph.stages.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  for (const isWanted of [({ role }: Rdd) => role === 'result', () => true]) {
    for (const { stage, rdds } of nearest) {
      const rdd = rdds.findLast((own) => isOnLine(own.site) && isWanted(own));
      if (rdd) return { stage: stage.id, rdd: rdd.id };
    }
  }
  const unrun = graph.unrun.findLast(({ site }) => isOnLine(site));
  if (unrun) return { rdd: unrun.id };
  const ran = nearest.find(({ stage }) => stage.shuffle === null && isOnLine(stage.job.site));
  return ran ? { stage: ran.stage.id } : null;
}
