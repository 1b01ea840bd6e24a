// The way from what the user wrote to the code that runs, as steps to page through.
import { diffArrays } from 'diff';
import { drawTree, operatorText, type DrawnOperator } from '../engine/events/plan-tree.ts';
import type { PlanTree } from '../engine/events/schema.ts';
import { planPanel as words } from '../messages/en/planPanel.ts';
import { say } from '../messages/say.ts';
import type { TracedQuery } from './model/libraries.ts';
import { happened, LATEST, type Moment } from './model/moment.ts';

/** Past this many changed lines, a plan is shown without its changes marked. */
const MOST_EDITS = 200;

interface Explained {
  title: string;
  explanation: string;
}

export interface TreeStep extends Explained {
  plan: PlanTree;
  /** For a rule or a re-plan, the plan that it was given. */
  before?: PlanTree;
  /** Its operators are the ones that run. */
  isPhysical?: boolean;
}

export type PlanStep = TreeStep | (Explained & { code: string });

export interface PlanLine extends DrawnOperator {
  change: 'added' | 'removed' | null;
}

export function planSteps(query: TracedQuery, now: Moment = LATEST): PlanStep[] {
  const { parsed, analyzed, rules, physical } = query;
  const revisions = query.revisions.filter((revision) => happened(revision, now));
  return [
    { title: words.parsed, explanation: words.parsedWhy, plan: parsed },
    {
      title: words.analyzed,
      explanation: words.analyzedWhy,
      plan: analyzed,
    },
    ...rules.map(({ name, reason, plan }, at) => ({
      title: name,
      explanation: say(reason),
      plan,
      before: rules[at - 1]?.plan ?? analyzed,
    })),
    {
      title: words.physical,
      explanation: words.physicalWhy,
      plan: physical,
      isPhysical: true,
    },
    ...revisions.map((revision, at) => ({
      title: words.replan(at + 1),
      explanation: say(revision.cause),
      plan: revision.physical,
      isPhysical: true,
      before: revisions[at - 1]?.physical ?? physical,
    })),
    ...generatedCode(query),
  ];
}

function generatedCode({ code, physical }: TracedQuery): PlanStep[] {
  if (code.length === 0) return [];
  const headings = new Map(physical.map((operator) => [operator.id, operatorText(operator)]));
  return [
    {
      title: words.code,
      explanation: words.codeWhy,
      code: code.map(({ operator, text }) => `// ${headings.get(operator) ?? ''}\n${text}`).join('\n\n'),
    },
  ];
}

/** A step's plan, with what the step added and removed. An operator that only changed its depth is not marked. */
export function planLines({ plan, before = plan }: TreeStep): PlanLine[] {
  const lines = drawTree(plan);
  const comparator = (a: DrawnOperator, b: DrawnOperator): boolean =>
    operatorText(a.operator) === operatorText(b.operator);
  const parts = diffArrays(drawTree(before), lines, { comparator, maxEditLength: MOST_EDITS });
  return (parts ?? [{ value: lines, added: false, removed: false }]).flatMap(({ value, added, removed }) =>
    value.map((line): PlanLine => ({ ...line, change: added ? 'added' : removed ? 'removed' : null })),
  );
}
