// The planner marks the operators that could be cheaper. These rules add what each cost in the run.
import type { Concern } from '../../engine/events/schema.ts';
import { advice as words } from '../../messages/en/advice.ts';
import type { TracedApplication } from '../model/application.ts';
import { LATEST } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import { ownTime, rowsOf } from '../plan-costs.ts';
import { sumOf } from '../tallies.ts';
import { formatDuration, programLine, shorten } from '../wording.ts';
import type { Advice } from './finding.ts';

/** Work on fewer rows or pairs than this is not worth a change. */
const LEAST_ROWS = 100;

interface Measured {
  rdd: Rdd;
  subject: string;
  /** The RDDs that it reads, a broadcast one too. */
  inputs: Rdd[];
  application: TracedApplication;
}

type Finding = Omit<Advice, 'line'> | false;

const rows = (rdd: Rdd): number => rowsOf(rdd, LATEST);
const timeIn = (application: TracedApplication, rdds: Rdd[]): string =>
  formatDuration(sumOf(rdds, (rdd) => ownTime(application, rdd, LATEST)));

function everyPair({ rdd, inputs, application }: Measured): Finding {
  const [left = 0, right = 0] = inputs.map(rows);
  return (
    Math.min(left, right) > 1 &&
    left * right >= LEAST_ROWS && {
      kind: 'crossJoin',
      title: words.crossJoin,
      cost: words.crossJoinCost(left, right, left * right, rows(rdd), timeIn(application, [rdd])),
      remedy: words.crossJoinRemedy,
    }
  );
}

function oneWindow({ rdd, application }: Measured): Finding {
  return (
    rows(rdd) >= LEAST_ROWS && {
      kind: 'windowWithoutPartition',
      title: words.oneWindow,
      cost: words.oneWindowCost(rows(rdd), timeIn(application, [rdd])),
      remedy: words.oneWindowRemedy,
    }
  );
}

/** The cost of a filter that dropped most of what was read for it. */
function wasted({ rdd, inputs: [input], application }: Measured): string | false {
  const [read, kept] = [input ? rows(input) : 0, rows(rdd)];
  return read >= LEAST_ROWS && kept <= read / 2 && words.filterCost(read, kept, timeIn(application, [input, rdd]));
}

function notPushed(measured: Measured): Finding {
  const cost = wasted(measured);
  return (
    cost !== false && {
      kind: 'filterNotPushed',
      title: words.notPushed(measured.subject),
      cost,
      remedy: words.notPushedRemedy,
    }
  );
}

function udfFilter(measured: Measured): Finding {
  const cost = wasted(measured);
  return (
    cost !== false && {
      kind: 'udfBlocksPruning',
      title: words.udfFilter(measured.subject),
      cost,
      remedy: words.udfFilterRemedy,
    }
  );
}

const FINDERS: Record<Concern['kind'], (measured: Measured) => Finding> = {
  everyPair,
  notPushed,
  oneWindow,
  udfFilter,
};

export function* costlyOperators(application: TracedApplication): Iterable<Advice> {
  for (const rdd of application.rdds.values()) {
    if (!rdd.concern) continue;
    const ids = [...rdd.parents.map((parent) => parent.rdd), rdd.broadcastFrom ?? -1];
    const inputs = ids.flatMap((id) => application.rdds.get(id) ?? []);
    const found = FINDERS[rdd.concern.kind]({
      rdd,
      inputs,
      application,
      subject: shorten(rdd.concern.subject ?? '', 50),
    });
    if (found) yield { ...found, line: programLine(rdd.site) };
  }
}
