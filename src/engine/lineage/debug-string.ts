export interface Lineage {
  numPartitions: number;
  dependencies: readonly { parent: Lineage; shuffle: number | null }[];
}

/** The lineage as `toDebugString` prints it: a line an RDD, indented at each shuffle, with partition counts. */
export function debugString<Node extends Lineage>(last: Node, describe: (node: Node) => string): string {
  const lines: string[] = [];
  const printed = new Set<Node>();
  const stack = [{ node: last, margin: '', startsStage: true, isLast: true }];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const { node, startsStage } = entry;
    const count = `(${node.numPartitions})`;
    const branch = node === last ? '' : `${entry.margin.replace(/\|\s*$/, '')}+-`;
    const indent = (count.length - 1) >> 1;
    const bar = `${' '.repeat(indent)}|${' '.repeat(count.length - indent)}`;
    const margin = startsStage ? branch.replace(/\+-$/, entry.isLast ? '  ' : '| ') + bar : entry.margin;
    const repeated = printed.has(node) && node.dependencies.length > 0;
    lines.push(
      `${startsStage ? `${branch}${count} ` : margin}${describe(node)}${repeated ? ' (parents as above)' : ''}`,
    );
    if (repeated) continue;
    printed.add(node);
    for (const [at, { parent, shuffle }] of node.dependencies.toReversed().entries()) {
      stack.push({ node: parent as Node, margin, startsStage: shuffle !== null, isLast: at === 0 });
    }
  }
  return lines.join('\n');
}
