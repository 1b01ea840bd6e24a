// What `explain` prints, in each of Spark's modes.
import { treeText } from '../../engine/events/plan-tree.ts';
import type { PlanTree } from '../../engine/events/schema.ts';
import { illegalArgument } from '../errors.ts';
import { listText } from '../expressions/expression-text.ts';
import { planTree, queryTree } from '../plan/plan-text.ts';
import type { Plan } from '../plan/plan.ts';
import type { Query } from '../plan/query.ts';
import { physicalTree, type Physical } from '../planner/physical.ts';
import { estimateSize } from '../planner/sizes.ts';

/** A query after each step. */
export interface Steps {
  parsed: Query;
  analyzed: Plan;
  optimized: Plan;
  physical: Physical;
}

const section = (title: string, tree: PlanTree): string => `== ${title} Plan ==\n${treeText(tree)}\n`;
const simple = ({ physical }: Steps): string => section('Physical', physicalTree(physical));

/** Children come before their parents, as Spark numbers them. */
const upwards = (operator: Physical): Physical[] => [...operator.children.flatMap(upwards), operator];

function formatted({ physical }: Steps): string {
  const [operators, numbers] = [upwards(physical), new Map<number, number>()];
  const tree = physicalTree(physical, (operator, id) => numbers.set(id, operators.indexOf(operator) + 1));
  const details = operators.map(
    ({ name, output, detail }, at) =>
      `(${at + 1}) ${name}\nOutput [${output.length}]: ${listText(output)}\nArguments: ${detail}\n`,
  );
  const outline = tree.map((line) => ({ ...line, detail: `(${numbers.get(line.id)})` }));
  return [section('Physical', outline), ...details].join('\n');
}

function cost(steps: Steps): string {
  const sizes = new Map<number, number>();
  const tree = planTree(steps.optimized, (plan, id) => sizes.set(id, Math.round(estimateSize(plan))));
  const sized = tree.map((line) => ({
    ...line,
    detail: `${line.detail}, Statistics(sizeInBytes=${sizes.get(line.id)} B)`,
  }));
  return `${section('Optimized Logical', sized)}\n${simple(steps)}`;
}

function codegen({ physical }: Steps): string {
  const pieces = upwards(physical).flatMap(({ name, detail, code }) =>
    code ? `== ${name} ${detail} ==\nGenerated code:\n${code()}\n` : [],
  );
  return [`Found ${pieces.length} operators with generated code.`, ...pieces].join('\n');
}

const MODES: Record<string, (steps: Steps) => string> = {
  simple,
  extended: (steps) =>
    [
      section('Parsed Logical', queryTree(steps.parsed)),
      section('Analyzed Logical', planTree(steps.analyzed)),
      section('Optimized Logical', planTree(steps.optimized)),
      simple(steps),
    ].join('\n'),
  codegen,
  cost,
  formatted,
};

export function explain(steps: Steps, mode: string): string {
  if (Object.hasOwn(MODES, mode.toLowerCase())) return MODES[mode.toLowerCase()](steps);
  const accepted = `'${Object.keys(MODES).join("', '")}'`;
  throw illegalArgument(
    'UNKNOWN_EXPLAIN_MODE',
    `Unknown explain mode: ${mode}. Accepted explain modes are ${accepted}.`,
  );
}
