// Holds a finished run against a lesson's checks.
import { isComputation } from '../trace/fold-jobs.ts';
import { adviseOn, summarizeRun, type Trace } from '../trace/index.ts';
import type { Rdd } from '../trace/model/program.ts';
import { maxOf, sumOf } from '../trace/tallies.ts';
import { formatCount } from '../trace/wording.ts';
import type { Check } from './lesson.ts';
import type { Bound, RddMeasure, Rule } from './rules.ts';

export interface FinishedRun {
  trace: Trace;
  /** What the driver printed to stdout. */
  output: string;
}

export interface Verdict {
  passed: boolean;
  /** What the run had, in a few words, where the label does not say it all. */
  found?: string;
}

/** For each partition, the most records that a task has read from it. */
function sizesOf(rdd: Rdd): number[] {
  return [...rdd.visits.values()].map((visits) => maxOf(visits, ({ count }) => count ?? 0));
}

const MEASURES: Record<RddMeasure, (rdd: Rdd) => number> = {
  partitions: (rdd) => rdd.partitions ?? 0,
  records: (rdd) => sumOf(sizesOf(rdd), (size) => size),
  largestPartition: (rdd) => maxOf(sizesOf(rdd), (size) => size),
  computations: (rdd) => sumOf(rdd.visits.values(), (visits) => visits.filter(isComputation).length),
};

function compare(value: number, { operator, limit }: Bound): Verdict {
  const sign = value === limit ? '=' : value < limit ? '<' : '>';
  return { passed: operator.includes(sign), found: `now ${formatCount(value)}` };
}

/** The languages print the same value with different spaces, brackets and quotes, and Scala names its collections. */
function squeeze(text: string): string {
  return text
    .replace(/\s|\b(List|Vector|ArraySeq|Seq)(?=\()/g, '')
    .replaceAll('(', '[')
    .replaceAll(')', ']')
    .replaceAll('"', "'");
}

/** Whether `text` is one whole line of the output, or several in a row, as where a long array is wrapped. */
function isPrinted(text: string, output: string): boolean {
  const wanted = squeeze(text);
  const lines = output.split('\n').map(squeeze);
  const all = lines.join('');
  let length = 0;
  const breaks = new Set([0, ...lines.map((line) => (length += line.length))]);
  return [...breaks].some((start) => breaks.has(start + wanted.length) && all.startsWith(wanted, start));
}

const rddsOf = (trace: Trace): Rdd[] => trace.applications.flatMap(({ rdds }) => [...rdds.values()]);

/** Only what a job needed counts, so a line that is never used satisfies nothing. */
function operationsIn(trace: Trace): Set<string> {
  const used = rddsOf(trace).filter((rdd) => rdd.visits.size > 0);
  const names = new Set(used.map((rdd) => rdd.operation));
  for (const { jobs, broadcasts, accumulators } of trace.applications) {
    for (const job of jobs.values()) names.add(job.action);
    if ([...broadcasts.values()].some(({ sentTo }) => sentTo.length > 0)) names.add('broadcast');
    if ([...accumulators.values()].some(({ updates }) => updates.length > 0)) names.add('accumulator');
  }
  if (used.some((rdd) => rdd.persistence.length > 0)) names.add('cache').add('persist');
  if (used.some((rdd) => rdd.checkpointedAt !== null)) names.add('checkpoint');
  return names;
}

function apply(rule: Rule, { trace, output }: FinishedRun): Verdict {
  switch (rule.kind) {
    case 'prints':
      return { passed: isPrinted(rule.text, output) };
    case 'mentions':
      return { passed: squeeze(output).includes(squeeze(rule.text)) };
    case 'uses':
    case 'avoids':
      return { passed: operationsIn(trace).has(rule.text) === (rule.kind === 'uses') };
    case 'noAdvice':
      return { passed: !adviseOn(trace).some(({ kind }) => kind === rule.advice) };
    case 'run':
      return compare(summarizeRun(trace)[rule.measure], rule);
    case 'rdd': {
      const rdd = rddsOf(trace).findLast(({ name }) => name === rule.name);
      if (!rdd) return { passed: false, found: `no RDD is called ${rule.name}` };
      if (rdd.visits.size === 0) return { passed: false, found: `no job needs ${rule.name}` };
      return compare(MEASURES[rule.measure](rdd), rule);
    }
  }
}

/** One verdict for each check. A program that failed passes none. */
export function judge(checks: readonly Check[], run: FinishedRun): Verdict[] {
  return checks.map(({ rule }) => (run.trace.end?.error === null ? apply(rule, run) : { passed: false }));
}
