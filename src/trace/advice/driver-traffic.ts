// What passes between the driver and its tasks: results, closures and variables.
import { advice as words } from '../../messages/en/advice.ts';
import { recordCount } from '../line-notes.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedTask } from '../model/jobs.ts';
import { LATEST } from '../model/moment.ts';
import type { Accumulator } from '../model/program.ts';
import { sumOf } from '../tallies.ts';
import type { Trace } from '../trace.ts';
import { formatList, programLine, shorten } from '../wording.ts';
import { isUsers, type Advice } from './finding.ts';

const LARGE_RESULT = { bytes: 1_000_000, records: 100_000 };
const LARGE_CLOSURE_BYTES = 100_000;
const BYTES_OF_A_PLAIN_FUNCTION = 1_000;

export function* largeCollects({ jobs, rdds }: TracedApplication): Iterable<Advice> {
  for (const job of jobs.values()) {
    const rdd = job.action.startsWith('collect') && rdds.get(job.rdd);
    if (!rdd || (job.site === null && !isUsers(rdd))) continue;
    const bytes = sumOf(job.tasks, (task) => task.end?.resultBytes ?? 0);
    const records = recordCount(rdd, LATEST);
    if (bytes < LARGE_RESULT.bytes && (records ?? 0) < LARGE_RESULT.records) continue;
    yield {
      kind: 'largeCollect',
      line: programLine(job.site),
      title: words.largeCollect(job.action),
      cost: words.largeCollectCost(records, bytes),
      remedy: words.largeCollectRemedy,
    };
  }
}

export function* largeClosures({ stages, rdds }: TracedApplication): Iterable<Advice> {
  for (const { id, attempts, tasks, shuffle, job, rdds: pipeline } of stages.values()) {
    const bytes = attempts.at(0)?.closureBytes ?? 0;
    if (bytes < LARGE_CLOSURE_BYTES + BYTES_OF_A_PLAIN_FUNCTION * pipeline.length) continue;
    // The log gives one size for all the functions of a stage, so its last transformation stands for them.
    const last = pipeline
      .map((own) => rdds.get(own))
      .findLast((rdd) => rdd?.role === 'result' && rdd.parents.length > 0);
    yield {
      kind: 'largeClosure',
      line: programLine(last?.site ?? (shuffle === null ? job.site : null)),
      title: words.largeClosure,
      cost: words.largeClosureCost(bytes, id, tasks.length, bytes * tasks.length),
      remedy: words.largeClosureRemedy,
    };
  }
}

export function* driverVariablesChanged({ shipped }: Trace): Iterable<Advice> {
  for (const { range, writes } of shipped.values()) {
    if (writes.length === 0) continue;
    const names = formatList(writes.map((name) => shorten(name, 40)));
    yield {
      kind: 'driverVariable',
      line: range[0],
      title: words.driverVariable(names),
      cost: words.driverVariableCost,
      remedy: words.driverVariableRemedy,
    };
  }
}

export function* accumulatorsCountedTwice(application: TracedApplication): Iterable<Advice> {
  for (const accumulator of application.accumulators.values()) {
    const repeats = repeatedUpdates(application, accumulator);
    if (repeats.length === 0) continue;
    const added = sumOf(repeats, ({ update }) => Number(update));
    const value = shorten(accumulator.updates.at(-1)?.value ?? '', 40);
    const share = Number.isFinite(added) ? words.shareOfFinal(added, value) : '';
    yield {
      kind: 'accumulatorTwice',
      line: programLine(accumulator.site),
      title: words.countedTwice(shorten(accumulator.name ?? words.anAccumulator, 40)),
      cost: words.countedTwiceCost(repeats.length, share),
      remedy: words.countedTwiceRemedy,
    };
  }
}

/** Updates that add again what earlier tasks added when they computed the same partitions. */
function repeatedUpdates({ rdds }: TracedApplication, { updates }: Accumulator): Accumulator['updates'] {
  const isInAction = ({ stage }: TracedTask) => stage.shuffle === null && stage.job.action.startsWith('foreach');
  const workOf = ({ visits }: TracedTask) =>
    visits
      .filter(({ source, rdd }) => source === 'computed' && rdds.get(rdd)?.parents.length !== 0)
      .map(({ rdd, partition }) => `${rdd}:${partition}`);
  const firstUpdates = new Map<string, (typeof updates)[number]>();
  return updates.filter((own) => {
    const work = own.task && !isInAction(own.task) ? workOf(own.task) : [];
    const earlier = [...new Set(work.flatMap((piece) => firstUpdates.get(piece) ?? []))];
    for (const piece of work) if (!firstUpdates.has(piece)) firstUpdates.set(piece, own);
    const isTheirSum = earlier.length > 1 && sumOf(earlier, ({ update }) => Number(update)) === Number(own.update);
    return isTheirSum || earlier.some(({ update }) => update === own.update);
  });
}
