// The planner marks the operators that could be cheaper. These rules add what each cost in the run.
import type { Concern } from '../../engine/events/schema.ts';
import type { TracedApplication } from '../model/application.ts';
import { LATEST } from '../model/moment.ts';
import type { Rdd } from '../model/program.ts';
import { ownTime, rowsOf } from '../plan-costs.ts';
import { sumOf } from '../tallies.ts';
import { formatCount, formatDuration, plural, programLine, shorten } from '../wording.ts';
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
      title: 'A join with no equal keys pairs every row with every other',
      cost: `${formatCount(left)} × ${plural(right, 'row')} make ${plural(left * right, 'pair')}, for a result of ${plural(rows(rdd), 'row')}. That took ${timeIn(application, [rdd])}.`,
      remedy: 'Add a condition of the form left.key = right.key, or filter each side first.',
    }
  );
}

function oneWindow({ rdd, application }: Measured): Finding {
  return (
    rows(rdd) >= LEAST_ROWS && {
      kind: 'windowWithoutPartition',
      title: 'A window with no partitionBy moves every row to one task',
      cost: `One task took all ${plural(rows(rdd), 'row')}, and ${timeIn(application, [rdd])} for the window alone.`,
      remedy: 'Give the window a partitionBy. For a total, aggregate and join; for the first rows, sort and limit.',
    }
  );
}

/** The cost of a filter that dropped most of what was read for it. */
function wasted({ rdd, inputs: [input], application }: Measured): string | false {
  const [read, kept] = [input ? rows(input) : 0, rows(rdd)];
  return (
    read >= LEAST_ROWS &&
    kept <= read / 2 &&
    `${plural(read, 'row')} came to the filter, which kept ${formatCount(kept)}. That took ${timeIn(application, [input, rdd])}.`
  );
}

function notPushed(measured: Measured): Finding {
  const cost = wasted(measured);
  return (
    cost !== false && {
      kind: 'filterNotPushed',
      title: `The filter ${measured.subject} cannot be pushed into the scan`,
      cost,
      remedy: 'Compare the bare column with a constant, as in day >= "2024-01-01" for year(day) >= 2024.',
    }
  );
}

function udfFilter(measured: Measured): Finding {
  const cost = wasted(measured);
  return (
    cost !== false && {
      kind: 'udfBlocksPruning',
      title: `The Python function ${measured.subject} hides a filter from the scan`,
      cost,
      remedy: 'Write the condition with built-in functions, so that the scan can skip folders and rows.',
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
