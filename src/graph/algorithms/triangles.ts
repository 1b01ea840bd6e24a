import { registerNames } from '../../engine/serialization/index.ts';
import { FUNCTIONS } from '../../rdd/plan/library-functions.ts';
import type { BlockGraph } from '../blocks/block-graph.ts';
import type { EdgeContext, VertexId } from '../edge.ts';
import { collectAround } from '../neighbours.ts';
import { mergeEdges, removeSelfEdges } from '../structure.ts';

function countShared(a: readonly VertexId[], b: readonly VertexId[]): number {
  let shared = 0;
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    const difference = a[i] - b[j];
    if (difference <= 0) i++;
    if (difference >= 0) j++;
    if (difference === 0) shared++;
  }
  return shared;
}

const tasks = {
  sorted: (_id: VertexId, _attr: unknown, ids: VertexId[] | null): VertexId[] => ids?.toSorted((a, b) => a - b) ?? [],
  sendShared(edge: EdgeContext<VertexId[], unknown, number>): void {
    const shared = countShared(edge.srcAttr, edge.dstAttr);
    edge.sendToSrc(shared);
    edge.sendToDst(shared);
  },
  /** A triangle is seen from both of a vertex's edges in it. */
  halve: (_id: VertexId, _attr: unknown, twice: number | null): number => (twice ?? 0) / 2,
};
registerNames('graph.triangles', tasks);

/** Ignores directions, loops and repeated edges. */
export async function triangleCount<ED>(graph: BlockGraph<unknown, ED>): Promise<BlockGraph<number, ED>> {
  const simple = mergeEdges(removeSelfEdges(graph), FUNCTIONS.first, true);
  const informed = simple.join(collectAround<VertexId>(simple, 'Either', 'id'), tasks.sorted).cache();
  const twice = informed.aggregateMessages({ send: tasks.sendShared, merge: FUNCTIONS.add });
  return graph.join(twice, tasks.halve).cache();
}
