/** Everything reachable from `last`, once each, parents before children. Iterative, as lineages run thousands deep. */
export function parentsFirst<Node>(last: Node, parentsOf: (node: Node) => readonly Node[]): Node[] {
  const order: Node[] = [];
  const seen = new Set([last]);
  const stack = [{ node: last, parents: parentsOf(last), next: 0 }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    if (top.next === top.parents.length) {
      order.push(top.node);
      stack.pop();
      continue;
    }
    const parent = top.parents[top.next++];
    if (seen.has(parent)) continue;
    seen.add(parent);
    stack.push({ node: parent, parents: parentsOf(parent), next: 0 });
  }
  return order;
}
