// Folds stretches of a run's stages into piles, until the map fits.
import { hasTrait } from '../../engine/events/traits.ts';
import type { Rdd } from '../model/program.ts';
import { groupBy } from '../tallies.ts';
import type { MapStage, StageGraph } from './stage-graph.ts';

/** What the map is about, when that is not the whole run: one source's jobs, or the stages that hold some RDDs. */
export type MapScope = { source: number } | { rdds: readonly number[] };

/** Stages that are next to each other in the sequence. One is drawn as itself, and more as a pile. */
export type StageRun = readonly MapStage[];

/** The first and last index of stages that go into one pile. */
type Stretch = readonly [number, number];

/** A loop or a library's call with no more stages than this is folded only for want of room. */
const FEW_STAGES = { loop: 6, library: 3 };
/** No map has room for more boxes than this on one side of its centre. */
const MOST_BOXES = 40;
/** For each action that opens to its stages, about this many get a pile of their own. */
const PILES_FOR_EACH_OPENED = 2;

export function holds(scope: MapScope, { id, site }: Rdd): boolean {
  return 'source' in scope ? site?.source === scope.source : scope.rdds.includes(id);
}

/** Without a scope, all of them. A source has its own jobs, and the first stage to run each of its RDDs. */
export function stagesInScope({ stages }: StageGraph, scope: MapScope | null): StageRun {
  if (!scope) return stages;
  if ('rdds' in scope) return stages.filter(({ stage }) => stage.rdds.some((id) => scope.rdds.includes(id)));
  const firstRuns = new Map(stages.toReversed().flatMap((own) => own.rdds.map((rdd) => [rdd, own])));
  return stages.filter(
    (own) =>
      own.stage.job.site?.source === scope.source ||
      own.rdds.some((rdd) => holds(scope, rdd) && firstRuns.get(rdd) === own),
  );
}

export function isInner({ application }: StageGraph, run: StageRun): boolean {
  return run.some(({ stage, isCounted }) => isCounted && hasTrait(application.rdds.get(stage.job.rdd), 'internal'));
}

/** Whether these are the many inner jobs of one call, such as `fit`. */
export function isLibraryCall(graph: StageGraph, run: StageRun): boolean {
  return run.length > FEW_STAGES.library && run[0].action === run[run.length - 1].action && isInner(graph, run);
}

const stretchOf = (first: StageRun, last = first): Stretch => [first[0].index, last[last.length - 1].index];

/** The longest stretches whose stages have the same key, other than null. */
function stretchesBy(stages: StageRun, keyOf: (stage: MapStage) => unknown): Stretch[] {
  const keys = stages.map(keyOf);
  const starts = [...keys.keys()].filter((at) => at === 0 || keys[at] !== keys[at - 1]);
  return starts.flatMap((start, nth): Stretch[] =>
    keys[start] === null ? [] : [[start, (starts[nth + 1] ?? keys.length) - 1]],
  );
}

/** Stretches that overlap make one pile. */
function runsOf(stages: StageRun, stretches: Iterable<Stretch>): StageRun[] {
  const reach = stages.map(({ index }) => index);
  for (const [first, last] of stretches) reach[first] = Math.max(reach[first], last);
  const runs: StageRun[] = [];
  for (let first = 0, last = 0; first < stages.length; first = ++last) {
    for (let at = first; at <= last; at++) last = Math.max(last, reach[at]);
    runs.push(stages.slice(first, last + 1));
  }
  return runs;
}

/** The rounds before and after the one that is drawn, which is the centre's or else the last. */
function otherRounds({ stages }: StageGraph, centre: MapStage): Stretch[] {
  const lastRounds = new Map(stages.map(({ round }) => [round?.loop, round?.index ?? 0]));
  if (centre.round) lastRounds.set(centre.round.loop, centre.round.index);
  return stretchesBy(stages, ({ round }) => {
    const side = round ? Math.sign(round.index - lastRounds.get(round.loop)!) : 0;
    return round && side !== 0 ? `${round.loop.end} ${side}` : null;
  });
}

/** What is folded however much room there is. */
function alwaysFolded(graph: StageGraph, centre: MapStage, scope: MapScope | null): Stretch[] {
  const { stages } = graph;
  const libraries = [...groupBy(stages, ({ action }) => action).values()].filter(
    (run) => run[0].action !== centre.action && isLibraryCall(graph, run),
  );
  const wanted = new Set(stagesInScope(graph, scope));
  const isAside = (own: MapStage) => !wanted.has(own) && (own.action !== centre.action || wanted.has(centre));
  return [
    ...libraries.map((run) => stretchOf(run)),
    ...otherRounds(graph, centre).filter(([first, last]) => last - first >= FEW_STAGES.loop / 2),
    ...stretchesBy(stages, (own) => isAside(own) || null),
  ];
}

interface Option {
  stretch: Stretch;
  /** The lowest is opened first. */
  rank: number;
}

/** Piles that reach from the far end of one side ever nearer to the centre. `side` begins next to the centre. */
function growingPiles(side: readonly StageRun[], rankOf: (distance: number) => number): Option[] {
  const far = side[side.length - 1];
  return side.slice(0, MOST_BOXES).map((near, distance) => ({
    stretch: near[0].index < far[0].index ? stretchOf(near, far) : stretchOf(far, near),
    rank: rankOf(distance),
  }));
}

/** The stretches that are folded for want of room, the most wanted first. */
function foldedForRoom(units: readonly StageRun[], centre: MapStage): Stretch[] {
  const at = units.findIndex((run) => run.includes(centre));
  const options = [units.slice(0, at).reverse(), units.slice(at + 1)].flatMap((side): Option[] => {
    // A pile that spans actions is an action of its own.
    const actionOf = (run: StageRun) => (run[0].action === run[run.length - 1].action ? run[0].action : run);
    const own = side.filter((run) => actionOf(run) === centre.action);
    const others = [...groupBy(side.slice(own.length), actionOf).values()].map((runs) =>
      runs.flat().sort((a, b) => a.index - b.index),
    );
    return [
      ...growingPiles(side, () => -2 * MOST_BOXES).slice(0, 1),
      ...growingPiles(own, (distance) => distance - MOST_BOXES),
      ...growingPiles(others, (distance) => distance / PILES_FOR_EACH_OPENED),
      ...others.slice(0, MOST_BOXES).map((run, distance) => ({ stretch: stretchOf(run), rank: distance + 0.1 })),
    ];
  });
  return options.sort((a, b) => a.rank - b.rank).map(({ stretch }) => stretch);
}

/** The map with as little folded as any room would allow. */
export function leastFolded(graph: StageGraph, centre: MapStage, scope: MapScope | null): StageRun[] {
  return runsOf(graph.stages, alwaysFolded(graph, centre, scope));
}

/**
 * Starts from `centre` between two piles, and opens whatever still `fits`, from the centre outwards. `units` are the
 * runs of `leastFolded`.
 */
export function foldToFit(
  units: readonly StageRun[],
  centre: MapStage,
  fits: (runs: StageRun[]) => boolean,
): StageRun[] {
  const stages = units.flat();
  const fixed = units.map((run) => stretchOf(run));
  const options = foldedForRoom(units, centre);
  const folded = new Set(options);
  let best = runsOf(stages, [...fixed, ...folded]);
  for (const stretch of options) {
    folded.delete(stretch);
    const runs = runsOf(stages, [...fixed, ...folded]);
    if (runs.length === best.length || fits(runs)) best = runs;
    else folded.add(stretch);
  }
  return best;
}
