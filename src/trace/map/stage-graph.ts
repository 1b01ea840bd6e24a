// The stages of a run in one sequence, writers before their readers. Any stretch of it can be folded into a pile
// without making a cycle.
import { drawnOf, isDrawn } from '../diagram/drawn-rdds.ts';
import { findLoops, roundOf, type Loop } from '../diagram/loops.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedJob, TracedStage } from '../model/jobs.ts';
import type { Rdd } from '../model/program.ts';
import { measureStage, type StageMeasures } from './stage-measures.ts';

export interface StageInput {
  from: MapStage;
  /** Null for the small side of a broadcast join. */
  shuffle: number | null;
}

export interface MapStage extends StageMeasures {
  /** Its place in the sequence. */
  index: number;
  stage: TracedStage;
  /** Those that are drawn, without any that a cache hit spared it. */
  rdds: Rdd[];
  inputs: StageInput[];
  /** Stages share this number when their jobs came one after another from one call, as a query's or a fit's do. */
  action: number;
  round: { loop: Loop; index: number } | null;
}

export interface StageGraph {
  application: TracedApplication;
  /** Null for the whole program, where a skipped stage is left to the stage that wrote its output. */
  job: TracedJob | null;
  stages: MapStage[];
  loops: Loop[];
  /** RDDs that no job has needed. A stream makes such RDDs by itself, so it lists none. */
  unrun: Rdd[];
  /** Null unless one took clearly longer than most. */
  slowest: MapStage | null;
}

/** The slowest stage is pointed out once it takes this many times the median. */
const CLEARLY_SLOWER = 1.2;

const neverRuns = ({ skipped, attempts }: TracedStage): boolean => skipped !== null && attempts.length === 0;

/** The RDDs that a stage's tasks reached, a branch at a time and parents first, and those that they computed. */
function reachOf({ rdds }: TracedApplication, stage: TracedStage): { reached: Rdd[]; computed: Rdd[] } {
  const computedSomewhere = new Map<number, boolean>();
  for (const { visits } of stage.tasks) {
    for (const { rdd, source } of visits)
      computedSomewhere.set(rdd, computedSomewhere.get(rdd) || source === 'computed');
  }
  const isComputed = ({ id }: Rdd) => computedSomewhere.get(id) !== false;
  const reached: Rdd[] = [];
  const seen = new Set<number>();
  // A lineage can be too deep for recursion. An id is an RDD still to enter, and an RDD one whose parents are done.
  const pending: (number | Rdd)[] = stage.rdds.slice(-1);
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (typeof next !== 'number') reached.push(next);
    const rdd = typeof next === 'number' && !seen.has(next) ? rdds.get(next) : undefined;
    if (!rdd) continue;
    seen.add(rdd.id);
    pending.push(rdd);
    for (const parent of isComputed(rdd) ? rdd.parents.toReversed() : [])
      if (parent.shuffle === null) pending.push(parent.rdd);
  }
  return { reached, computed: reached.filter(isComputed) };
}

const callOf = ({ action, site }: TracedJob): string => JSON.stringify([action, site]);

function unrunRdds(application: TracedApplication): Rdd[] {
  const staged = new Set([...application.stages.values()].flatMap(({ rdds }) => rdds));
  const [oldest] = application.jobs.values();
  // Those of a job that is no longer kept did run.
  const since = application.totals.jobs > application.jobs.size ? oldest?.at : 0;
  return [...application.rdds.values()].filter(
    (rdd) => rdd.at >= since && !staged.has(rdd.id) && rdd.role === 'result' && isDrawn(application, rdd),
  );
}

function slowestOf(stages: readonly MapStage[]): MapStage | null {
  const timed = stages.filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms);
  return timed.length > 1 && timed[0].ms >= CLEARLY_SLOWER * timed[timed.length >> 1].ms ? timed[0] : null;
}

export function buildStageGraph(application: TracedApplication, job: TracedJob | null): StageGraph {
  const ids = job
    ? [...new Set(job.stages.flatMap(({ rdds }) => rdds))].sort((a, b) => a - b)
    : [...application.rdds.keys()];
  const loops = findLoops(
    application,
    ids.flatMap((id) => application.rdds.get(id) ?? []),
  );
  const stages: MapStage[] = [];
  const writers = new Map<number | null, MapStage>();
  const collectors = new Map<number | undefined, MapStage>();
  const outputOf = (stage: TracedStage) => stage.rdds.at(-1) ?? -1;
  const inOrder = (a: TracedStage, b: TracedStage) =>
    Number(a.shuffle === null) - Number(b.shuffle === null) || outputOf(a) - outputOf(b);

  for (const own of job ? [job] : application.jobs.values()) {
    const last = stages.at(-1);
    const action = last ? last.action + Number(callOf(last.stage.job) !== callOf(own)) : 0;
    for (const stage of own.stages.filter((each) => job || !neverRuns(each)).sort(inOrder)) {
      const { reached, computed } = reachOf(application, stage);
      const inputs = computed.flatMap(({ parents, broadcastFrom }) =>
        [
          ...parents.map(({ shuffle }) => ({ from: writers.get(shuffle), shuffle })),
          { from: collectors.get(broadcastFrom), shuffle: null },
        ].filter((input): input is StageInput => input.from !== undefined),
      );
      const loop = loops.find((each) => roundOf(each, outputOf(stage)) >= 0);
      const mapped: MapStage = {
        ...measureStage(stage),
        index: stages.length,
        stage,
        rdds: drawnOf(application, reached),
        inputs,
        action,
        round: loop ? { loop, index: roundOf(loop, outputOf(stage)) } : null,
      };
      stages.push(mapped);
      if (stage.shuffle === null) collectors.set(outputOf(stage), mapped);
      else writers.set(stage.shuffle, mapped);
    }
  }
  return {
    application,
    job,
    stages,
    loops,
    unrun: job || application.stream ? [] : unrunRdds(application),
    slowest: slowestOf(stages),
  };
}
