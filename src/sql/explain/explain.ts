// What `explain` prints, in each of Spark's modes.
import { treeText as logicalText } from '../../engine/events/plan-tree.ts';
import { illegalArgument } from '../errors.ts';
import { asAnalyzed, bytesText, planTree, queryTree } from '../plan/plan-text.ts';
import { outputOf, type Plan } from '../plan/plan.ts';
import type { Query } from '../plan/query.ts';
import { optimized, type Engine, type Outcome } from '../planner/execution.ts';
import { operatorsOf, type Physical } from '../planner/physical.ts';
import { Planner } from '../planner/planner.ts';
import { estimateSize } from '../planner/sizes.ts';
import { simpleString } from '../types/type-text.ts';
import { formattedText, treeText } from './plan-lines.ts';
import { printedPlan, type Printed } from './printed-plan.ts';

/** A query after each step. */
interface Steps {
  parsed: Query;
  analyzed: Plan;
  best: Plan;
  physical: Physical;
  printed: Printed;
}

const section = (title: string, text: string): string => `== ${title} Plan ==\n${text}\n`;

function extended({ parsed, analyzed, best, printed }: Steps): string {
  const schema = outputOf(analyzed).map(({ name, type }) => `${name}: ${simpleString(type)}`);
  return [
    section('Parsed Logical', logicalText(queryTree(parsed, false))),
    section('Analyzed Logical', `${schema.join(', ')}\n${logicalText(planTree(asAnalyzed(analyzed)))}`),
    section('Optimized Logical', logicalText(planTree(best))),
    section('Physical', treeText(printed, true)),
  ].join('\n');
}

function cost({ best, printed }: Steps): string {
  const tree = planTree(best, (plan) => `, Statistics(sizeInBytes=${bytesText(estimateSize(plan))})`);
  return `${section('Optimized Logical', logicalText(tree))}\n${section('Physical', treeText(printed, true))}\n`;
}

function codegen({ physical }: Steps): string {
  const pieces = operatorsOf(physical)
    .reverse()
    .flatMap(({ name, detail, code }) => (code ? `== ${name} ${detail} ==\nGenerated code:\n${code()}\n` : []));
  return [`Found ${pieces.length} operators with generated code.`, ...pieces].join('\n');
}

const MODES: Record<string, (steps: Steps) => string> = {
  simple: ({ printed }) => `${section('Physical', treeText(printed, false))}\n`,
  extended,
  codegen,
  cost,
  formatted: ({ printed }) => section('Physical', formattedText(printed)),
};

/** `outcome` is that of the query's last run, if it has had one. */
export function explain(engine: Engine, parsed: Query, analyzed: Plan, mode: string, outcome?: Outcome): string {
  if (!Object.hasOwn(MODES, mode.toLowerCase())) {
    const accepted = `'${Object.keys(MODES).join("', '")}'`;
    throw illegalArgument(
      'UNKNOWN_EXPLAIN_MODE',
      `Unknown explain mode: ${mode}. Accepted explain modes are ${accepted}.`,
    );
  }
  const best = optimized(analyzed, engine);
  const physical = new Planner(engine.conf).plan(best, true);
  return MODES[mode.toLowerCase()]({
    parsed,
    analyzed,
    best,
    physical,
    printed: printedPlan(physical, engine, outcome),
  });
}
