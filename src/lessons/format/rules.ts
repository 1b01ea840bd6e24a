// What a check can ask of a run. A rule is data, and the expression of `same` runs only in the sandbox.
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import { ADVICE_KINDS, type AdviceKind } from '../../trace/advice/finding.ts';
import { emptySummary, type RunSummary } from '../../trace/summary.ts';
import { LessonError, quote } from './lesson-error.ts';
import { OPERATIONS } from './operations.ts';

const RUN_MEASURES = Object.keys(emptySummary()) as (keyof RunSummary)[];
const RDD_MEASURES = ['partitions', 'records', 'largestPartition', 'computations'] as const;

export type RddMeasure = (typeof RDD_MEASURES)[number];

export interface Bound {
  operator: '=' | '<' | '<=' | '>' | '>=';
  /** A number, or the solution's own figure. */
  limit: number | 'solution';
}

/** How two answers are compared. */
export interface Likeness {
  /** Unless it is said, order counts where the solution's answer has one. */
  isOrdered?: boolean;
  decimals?: number;
  /** Only so many items, or printed lines, count. */
  first?: number;
}

export type Rule =
  /** `expression` is null for what is printed. */
  | ({ kind: 'same'; expression: string | null } & Likeness)
  | { kind: 'prints' | 'mentions' | 'uses' | 'avoids'; text: string }
  | { kind: 'noAdvice'; advice: AdviceKind }
  | ({ kind: 'run'; measure: keyof RunSummary } & Bound)
  | ({ kind: 'rdd'; name: string; measure: RddMeasure } & Bound);

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*/u;
const OPTION = /[,，] *(?:in (any )?order|to (\d{1,2}) decimals?|first ([1-9]\d{0,5}))$/;

/** The variable or function of the student's that a rule looks at. */
export function nameIn(rule: Rule): string | undefined {
  if (rule.kind === 'rdd') return rule.name;
  return rule.kind === 'same' ? IDENTIFIER.exec(rule.expression ?? '')?.[0] : undefined;
}

export const needsSolution = (rule: Rule): boolean =>
  rule.kind === 'same' || ('limit' in rule && rule.limit === 'solution');

/** The other rules ask how the answer was reached. */
export const isAboutAnswer = ({ kind }: Rule): boolean => kind === 'same' || kind === 'prints' || kind === 'mentions';

function oneOf<Name extends string>(names: readonly Name[], name: string, line: number): Name {
  const near = names.find((known) => known.toLowerCase() === name.toLowerCase());
  if (near === name) return near;
  throw new LessonError(line, near ? words.misspelt(quote(name), near) : words.notName(quote(name), names.join(', ')));
}

function readSame(text: string, line: number): Rule {
  const likeness: Likeness = {};
  let expression = text;
  for (let option = OPTION.exec(expression); option; option = OPTION.exec(expression)) {
    const [, any, decimals, first] = option;
    if (decimals) likeness.decimals = Number(decimals);
    else if (first) likeness.first = Number(first);
    else likeness.isOrdered = !any;
    expression = expression.slice(0, option.index);
  }
  const isWellFormed = IDENTIFIER.test(expression) && /^([.([].*[\w)\]])?$/.test(expression.replace(IDENTIFIER, ''));
  if (!isWellFormed) throw new LessonError(line, words.notAnswer(quote(text)));
  return { kind: 'same', expression: expression === 'output' ? null : expression, ...likeness };
}

/** Lessons before version 3 may name an operation that does not exist. They still open, and that check fails. */
export function readRule(source: string, line: number, version: number): Rule {
  const [, verb, text] = /^(same|prints|mentions|uses|avoids|no advice) +(\S.*)$/.exec(source) ?? [];
  if (verb === 'same') return readSame(text, line);
  if (verb === 'no advice') return { kind: 'noAdvice', advice: oneOf(ADVICE_KINDS, text, line) };
  if (verb === 'prints' || verb === 'mentions') return { kind: verb, text };
  if (verb === 'uses' || verb === 'avoids')
    return { kind: verb, text: version < 3 ? text : oneOf(OPERATIONS, text, line) };

  const [, name, measure, operator, limit] =
    /^(?:([^\s.]+)\.)?(\w+) *(=|<=?|>=?) *(\d{1,15}|solution)$/.exec(source) ?? [];
  if (!measure) throw new LessonError(line, words.notRule(quote(source)));
  const bound = { operator, limit: limit === 'solution' ? limit : Number(limit) } as Bound;
  if (name) return { kind: 'rdd', name, measure: oneOf(RDD_MEASURES, measure, line), ...bound };
  return { kind: 'run', measure: oneOf(RUN_MEASURES, measure, line), ...bound };
}
