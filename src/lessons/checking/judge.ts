// Holds what an exercise did against one check.
import { checks as words } from '../../messages/en/checks.ts';
import { isComputation } from '../../trace/fold-jobs.ts';
import { adviseOn, summarizeRun, type Trace } from '../../trace/index.ts';
import type { Rdd } from '../../trace/model/program.ts';
import { maxOf, sumOf } from '../../trace/tallies.ts';
import { OPERATIONS } from '../format/operations.ts';
import type { Bound, RddMeasure, Rule } from '../format/rules.ts';
import type { Expected } from './answer.ts';
import { differenceOf, printedDifferenceOf } from './compare.ts';
import { rddsOf, type Evidence } from './evidence.ts';

export interface Verdict {
  passed: boolean;
  /** Why not, where the label does not say it all. */
  reason?: string;
}

export type Observation = ReturnType<Evidence['answerTo']>;

const failsIf = (reason: string | undefined): Verdict =>
  reason === undefined ? { passed: true } : { passed: false, reason };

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

function compare(value: number, { operator, limit }: Bound, solution: number): Verdict {
  const bound = limit === 'solution' ? solution : limit;
  const sign = value === bound ? '=' : value < bound ? '<' : '>';
  return failsIf(
    operator.includes(sign) ? undefined : limit === 'solution' ? words.nowBeside(value, bound) : words.now(value),
  );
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
  // A query's operators stand for the methods that made them.
  if ([...names].some((name) => /^[A-Z]\w+Join$/.test(name))) names.add('join');
  if (names.has('Filter')) names.add('filter');
  return names;
}

function judgeOperation(name: string, isWanted: boolean, trace: Trace): Verdict {
  const isUsed = operationsIn(trace).has(name);
  if (!isUsed && !OPERATIONS.includes(name)) return failsIf(words.unknownOperation(name));
  return failsIf(isUsed === isWanted ? undefined : isUsed ? words.used(name) : words.unused(name));
}

/** The answer, the printed text or the figure that a rule is about. */
export function observe(rule: Rule, { trace, output, answerTo }: Evidence): Observation {
  if (rule.kind === 'same' && rule.expression !== null) return answerTo(rule.expression);
  if (rule.kind === 'run') return { value: summarizeRun(trace)[rule.measure] };
  if (rule.kind !== 'rdd') return { value: output };
  const named = rddsOf(trace).filter(({ name }) => name === rule.name);
  const rdd = named.findLast(({ visits }) => visits.size > 0);
  if (rdd) return { value: MEASURES[rule.measure](rdd) };
  return { failure: named.length > 0 ? words.notNeeded(rule.name) : words.noRdd(rule.name) };
}

export function judge(rule: Rule, evidence: Evidence, expected: Expected): Verdict {
  if (evidence.failure) return failsIf(evidence.failure);
  const seen = observe(rule, evidence);
  if ('failure' in seen) return failsIf(seen.failure);
  const { trace, output } = evidence;
  const solution = expected?.value ?? null;
  switch (rule.kind) {
    case 'same':
      return failsIf(
        rule.expression
          ? differenceOf(seen.value, solution, rule)
          : printedDifferenceOf(output, String(solution), rule),
      );
    case 'prints':
      return { passed: isPrinted(rule.text, output) };
    case 'mentions':
      return { passed: squeeze(output).includes(squeeze(rule.text)) };
    case 'uses':
    case 'avoids':
      return judgeOperation(rule.text, rule.kind === 'uses', trace);
    case 'noAdvice':
      return failsIf(adviseOn(trace).find(({ kind }) => kind === rule.advice)?.title);
    case 'run':
    case 'rdd':
      return compare(Number(seen.value), rule, Number(solution));
  }
}
