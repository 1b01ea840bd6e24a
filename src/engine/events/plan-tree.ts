import type { PlanOperator, PlanTree } from './schema.ts';

export interface DrawnOperator {
  /** The drawing of the tree, to the left of the operator. */
  branches: string;
  operator: PlanOperator;
}

export const operatorText = ({ name, detail }: PlanOperator): string => `${name} ${detail}`.trimEnd();

/** A line for each operator, indented as Spark's `explain` does. */
export function drawTree(tree: PlanTree): DrawnOperator[] {
  const lastChildren = new Map(tree.map((operator) => [operator.parent, operator]));
  const indents = new Map<number | null, string>();
  return tree.map((operator) => {
    const { id, parent } = operator;
    const above = indents.get(parent);
    const [branch, trunk] = lastChildren.get(parent) === operator ? ['+- ', '   '] : [':- ', ':  '];
    indents.set(id, above === undefined ? '' : above + trunk);
    return { branches: above === undefined ? '' : above + branch, operator };
  });
}

export function treeText(tree: PlanTree): string {
  return drawTree(tree)
    .map(({ branches, operator }) => branches + operatorText(operator))
    .join('\n');
}
