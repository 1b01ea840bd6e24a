import type { RddNode } from './rdd-node.ts';

/** The lineage as `toDebugString` prints it: a line an RDD, indented at each shuffle, with partition counts. */
export function debugString(last: RddNode, describe: (node: RddNode) => string): string {
  const lines: string[] = [];
  const printed = new Set<RddNode>();
  const stack = [{ node: last, margin: '', startsStage: true }];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const { node, startsStage } = entry;
    const count = `(${node.numPartitions})`;
    const branch = node === last ? '' : `${entry.margin.replace(/\|\s*$/, '')}+-`;
    const margin = startsStage ? `${branch.replace(/\+-$/, '  ')} |${' '.repeat(count.length - 1)}` : entry.margin;
    const repeated = printed.has(node) && node.dependencies.length > 0;
    lines.push(
      `${startsStage ? `${branch}${count} ` : margin}${describe(node)}${repeated ? ' (parents as above)' : ''}`,
    );
    if (repeated) continue;
    printed.add(node);
    for (const { parent, shuffle } of node.dependencies.toReversed()) {
      stack.push({ node: parent, margin, startsStage: shuffle !== null });
    }
  }
  return lines.join('\n');
}
