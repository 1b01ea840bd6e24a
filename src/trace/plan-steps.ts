// The way from what the user wrote to the code that runs, as steps to page through.
import { diffArrays } from 'diff';
import type { Query } from './model.ts';

/** Past this many changed lines, a plan is shown without its changes marked. */
const MOST_EDITS = 200;

export interface PlanStep {
  kind: 'plan' | 'rule' | 'physical' | 'code';
  title: string;
  explanation: string;
  text: string;
  /** For a rule, the plan that it was given. */
  before?: string;
}

export interface PlanLine {
  /** The drawing of the tree, to the left of the operator. */
  branches: string;
  operator: string;
  change: 'added' | 'removed' | null;
}

export function planSteps({ parsed, analyzed, rules, physical, code }: Query): PlanStep[] {
  const steps: PlanStep[] = [
    {
      kind: 'plan',
      title: 'Parsed plan',
      explanation: 'What you asked for. Rows flow from the bottom up.',
      text: parsed,
    },
    {
      kind: 'plan',
      title: 'Analyzed plan',
      explanation: 'Each name is now a known column, with a number of its own and a type.',
      text: analyzed,
    },
    ...rules.map(({ name, reason, plan }, at): PlanStep => ({
      kind: 'rule',
      title: name,
      explanation: reason,
      text: plan,
      before: rules[at - 1]?.plan ?? analyzed,
    })),
    {
      kind: 'physical',
      title: 'Physical plan',
      explanation: 'How it will run. Each Exchange moves rows between executors, and ends a stage.',
      text: physical,
    },
  ];
  if (code.length === 0) return steps;
  const text = code.map((each) => `// ${each.operator.replaceAll('\n', ' ')}\n${each.text}`).join('\n\n');
  return [
    ...steps,
    {
      kind: 'code',
      title: 'Generated code',
      explanation: 'The loops that tasks run over batches of rows, written for this query alone.',
      text,
    },
  ];
}

function linesOf(plan: string): PlanLine[] {
  return plan
    .trimEnd()
    .split('\n')
    .map((line) => {
      const operator = line.replace(/^[ :+-]*/, '');
      return { branches: line.slice(0, line.length - operator.length), operator, change: null };
    });
}

/** A step's plan, with what its rule added and removed. An operator that only changed its depth is not marked. */
export function planLines({ text, before }: PlanStep): PlanLine[] {
  const lines = linesOf(text);
  if (before === undefined) return lines;
  const comparator = (a: PlanLine, b: PlanLine): boolean => a.operator === b.operator;
  const parts = diffArrays(linesOf(before), lines, { comparator, maxEditLength: MOST_EDITS });
  return (
    parts?.flatMap(({ value, added, removed }) =>
      value.map((line): PlanLine => ({ ...line, change: added ? 'added' : removed ? 'removed' : null })),
    ) ?? lines
  );
}
