// What a check can ask of a run. A rule is data and never code, since a shared lesson is a stranger's text.
import { ADVICE_KINDS, type AdviceKind } from '../trace/advice/finding.ts';
import { emptySummary, type RunSummary } from '../trace/summary.ts';
import { LessonError, quote } from './lesson-error.ts';

const RUN_MEASURES = Object.keys(emptySummary()) as (keyof RunSummary)[];
const RDD_MEASURES = ['partitions', 'records', 'largestPartition', 'computations'] as const;

export type RddMeasure = (typeof RDD_MEASURES)[number];

export interface Bound {
  operator: '=' | '<' | '<=' | '>' | '>=';
  limit: number;
}

export type Rule =
  | { kind: 'prints' | 'mentions' | 'uses' | 'avoids'; text: string }
  | { kind: 'noAdvice'; advice: AdviceKind }
  | ({ kind: 'run'; measure: keyof RunSummary } & Bound)
  | ({ kind: 'rdd'; name: string; measure: RddMeasure } & Bound);

function oneOf<Name extends string>(names: readonly Name[], name: string, what: string, line: number): Name {
  const found = names.find((known) => known === name);
  if (!found) throw new LessonError(line, `${quote(name)} is not ${what}. There are ${names.join(', ')}.`);
  return found;
}

export function readRule(source: string, line: number): Rule {
  const [, verb, text] = /^(prints|mentions|uses|avoids|no advice) +(\S.*)$/.exec(source) ?? [];
  if (verb === 'no advice') return { kind: 'noAdvice', advice: oneOf(ADVICE_KINDS, text, 'a kind of advice', line) };
  if (verb) return { kind: verb as 'prints' | 'mentions' | 'uses' | 'avoids', text };

  const [, name, measure, operator, limit] = /^(?:([^\s.]+)\.)?(\w+) *(=|<=?|>=?) *(\d{1,15})$/.exec(source) ?? [];
  if (!measure) {
    const forms = '“prints 42”, “uses cache”, “jobs <= 2” or “words.partitions = 4”';
    throw new LessonError(line, `${quote(source)} is not a rule. One looks like ${forms}.`);
  }
  const bound = { operator: operator as Bound['operator'], limit: Number(limit) };
  if (name) return { kind: 'rdd', name, measure: oneOf(RDD_MEASURES, measure, 'a measure of an RDD', line), ...bound };
  return { kind: 'run', measure: oneOf(RUN_MEASURES, measure, 'a measure of a run', line), ...bound };
}
