// What the map's boxes say: a stage, a pile of stages, or the RDDs that never ran.
import { common } from '../../messages/en/common.ts';
import { labels as words } from '../../messages/en/labels.ts';
import { storageLevel } from '../cluster-state.ts';
import { describeStage, type StageState } from '../diagram/labels.ts';
import { roundsTitle } from '../diagram/loops.ts';
import { happened, type Moment } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import { sumOf } from '../tallies.ts';
import { formatDuration, formatSite, joinParts, numbered, programLine, rddTitle } from '../wording.ts';
import { isLibraryCall, type StageRun } from './folding.ts';
import type { MapStage, StageGraph } from './stage-graph.ts';

export interface BoxLine {
  /** A `name` is the user's own, and an `operation` stands in for one. */
  kind: 'name' | 'operation' | 'action' | 'note';
  text: string;
  /** Set on an RDD that is marked to be cached: `hit` if the stage read it from there. */
  cache?: 'stored' | 'hit';
  /** How many RDDs after it have no line. */
  more?: number;
}

export interface BoxLabel {
  title: string;
  lines: BoxLine[];
  footer: string;
  tags: { kind: 'slowest' | 'skew'; text: string }[];
  state: StageState;
}

/** At most `most` lines. The user's names and cached RDDs are kept first, and then the two ends. */
function rddLines(rdds: readonly Rdd[], most: number, cacheOf?: (rdd: Rdd) => BoxLine['cache']): BoxLine[] {
  const worthOf = (at: number) =>
    4 * Number(rdds[at].persistence.length > 0) +
    4 * Number(rdds[at].name !== null) +
    2 * Number(at === 0) +
    Number(rdds[at].role === 'result');
  const titles = rdds.map(rddTitle);
  const kept = [...rdds.keys()]
    .filter((at) => titles[at] !== titles[at + 1] || rdds[at].persistence.length > rdds[at + 1].persistence.length)
    .sort((a, b) => worthOf(b) - worthOf(a) || b - a)
    .slice(0, Math.max(1, most))
    .sort((a, b) => a - b);
  return kept.map((at, line) => ({
    kind: rdds[at].name === null ? 'operation' : 'name',
    text: titles[at],
    cache: cacheOf?.(rdds[at]),
    more: line === kept.length - 1 ? rdds.length - kept.length : 0,
  }));
}

export function tagsOf({ slowest }: StageGraph, run: StageRun, now: Moment): BoxLabel['tags'] {
  const ended = run.filter(({ endsAt }) => endsAt <= now);
  const skew = ended.find((own) => own.skew)?.skew;
  const isOne = run.length === 1;
  return [
    ...(slowest && ended.includes(slowest)
      ? [{ kind: 'slowest', text: isOne ? words.slowest : words.hasSlowest } as const]
      : []),
    ...(skew ? [{ kind: 'skew', text: isOne ? words.skew(Math.round(skew.times)) : words.hasSkew } as const] : []),
  ];
}

function stageLabel(graph: StageGraph, own: MapStage, mostLines: number, now: Moment): BoxLabel {
  const { stage, rdds } = own;
  const { title, state, details } = describeStage(stage, now);
  // An adaptive query runs each shuffle as a job, which hands nothing back.
  const action: BoxLine[] = stage.shuffle === null ? [{ kind: 'action', text: stage.job.action }] : [];
  const cacheOf = (rdd: Rdd): BoxLine['cache'] => {
    if (storageLevel(rdd, Math.min(now, stage.job.at)) === null) return undefined;
    const isHit = (task: (typeof stage.tasks)[number]) =>
      happened(task.end, now) && task.visits.some((visit) => visit.rdd === rdd.id && visit.source === 'cache');
    return stage.tasks.some(isHit) ? 'hit' : 'stored';
  };
  return {
    title,
    lines: [...rddLines(rdds, mostLines - action.length, cacheOf), ...action],
    footer: joinParts(...details.slice(0, state === 'skipped' ? 1 : 2)),
    tags: tagsOf(graph, [own], now),
    state,
  };
}

function numberedRange(name: (first: number, last: number) => string, ids: readonly number[]): string {
  const [first, last] = [ids.reduce((a, b) => Math.min(a, b)), ids.reduce((a, b) => Math.max(a, b))];
  return name(first, last);
}

export function titleOfRun(graph: StageGraph, run: StageRun): string {
  if (run.length === 1) return common.stage(run[0].stage.id);
  const [first, last] = [run[0], run[run.length - 1]];
  const [before, after] = [graph.stages[first.index - 1], graph.stages.at(last.index + 1)];
  if (before?.action !== first.action && after?.action !== last.action && isLibraryCall(graph, run))
    return first.stage.job.action;
  const batches = [...(graph.application.stream?.batches.values() ?? [])];
  const [from, to, next] = [first, last, after].map(
    (own) => batches.find(({ jobs }) => jobs.includes(own?.stage.job.id ?? -1))?.number,
  );
  if (from && to && from < to && next !== to) return words.rounds('Batch', String(from), String(to));
  const loop = first.round?.loop;
  const isInRound = (own: MapStage | undefined, { round }: MapStage) =>
    own?.round?.loop === loop && own?.round?.index === round?.index;
  if (loop && run.every(({ round }) => round?.loop === loop) && !isInRound(before, first) && !isInRound(after, last))
    return roundsTitle(loop, first.round!.index, last.round!.index);
  if (before?.stage.job === first.stage.job || after?.stage.job === last.stage.job) return words.moreStages(run.length);
  return numberedRange(words.jobRange, [first.stage.job.id, last.stage.job.id]);
}

/** Where the pile's jobs were started, or else its RDDs made. */
function placeOf(run: StageRun, ownJobs: StageRun): string | null {
  const sites =
    ownJobs.length > 0 ? ownJobs.map(({ stage }) => stage.job.site) : run.map(({ rdds }) => rdds.at(-1)?.site);
  const cells = sites.flatMap((site) => (site?.within?.kind === 'cell' ? Number(site.within.name) : []));
  if (cells.length > 0) return numberedRange(words.cellRange, cells);
  const lines = sites.flatMap((site) => programLine(site) ?? []);
  return lines.length > 0 ? numberedRange(words.lineRange, lines) : formatSite(sites.at(-1) ?? null);
}

function pileLabel(graph: StageGraph, run: StageRun, mostLines: number, now: Moment): BoxLabel {
  const title = titleOfRun(graph, run);
  const results = run.filter(({ stage }) => stage.shuffle === null);
  const actions = [...new Set(results.map(({ stage }) => stage.job.action))].filter((action) => action !== title);
  const named = new Map(run.flatMap(({ rdds }) => rdds).flatMap((rdd) => (rdd.name === null ? [] : [[rdd.name, rdd]])));
  const place = placeOf(run, results);
  const notes: BoxLine[] = [
    ...(actions.length > 0 ? [{ kind: 'action', text: actions[0], more: actions.length - 1 } as const] : []),
    ...(place ? [{ kind: 'note', text: place } as const] : []),
  ];
  const room = Math.min(mostLines, 3) - notes.length;
  const states = [run[0], run[run.length - 1]].map(({ stage }) => describeStage(stage, now).state);
  const ms = sumOf(run, (own) => (own.endsAt <= now ? own.ms : 0));
  return {
    title,
    lines: [...(room > 0 ? rddLines([...named.values()], room) : []), ...notes],
    footer: joinParts(common.stages(run.length), ms > 0 && formatDuration(ms)),
    tags: tagsOf(graph, run, now),
    state: states[0] === 'future' || states[0] === states[1] ? states[0] : 'done',
  };
}

export function labelRun(graph: StageGraph, run: StageRun, mostLines: number, now: Moment): BoxLabel {
  return run.length === 1 ? stageLabel(graph, run[0], mostLines, now) : pileLabel(graph, run, mostLines, now);
}

export function labelUnrun({ unrun }: StageGraph, mostLines: number): BoxLabel {
  return {
    title: words.notRun,
    lines: rddLines(unrun, mostLines),
    footer: words.noActionYet,
    tags: [],
    state: 'waiting',
  };
}

/** What a stage read from shuffles and wrote to its own, once it has. */
export function trafficOf({ inputs, written, endsAt, stage }: MapStage, now: Moment): string[] {
  if (endsAt > now || stage.tasks.length === 0) return [];
  const writers = [...new Set(inputs.flatMap(({ from, shuffle }) => (shuffle === null ? [] : from.stage.id)))].sort(
    (a, b) => a - b,
  );
  const read = sumOf(stage.tasks, ({ end }) => (end?.outcome === 'success' ? end.shuffleRead.records : 0));
  return [
    writers.length > 0 && words.reads(read, numbered('stage', writers)),
    stage.shuffle !== null && words.writes(written),
  ].filter((part) => part !== false);
}

/** The label in one line, for a screen reader and the text outline. */
export function sayLabel({ title, lines, footer, tags }: BoxLabel): string {
  const say = ({ text, cache, more }: BoxLine) =>
    text +
    (cache ? ` (${cache === 'hit' ? words.cacheHit : words.cached})` : '') +
    (more ? ` ${common.andMore(more)}` : '');
  return joinParts(title, lines.map(say).join(', '), footer, ...tags.map(({ text }) => text));
}
