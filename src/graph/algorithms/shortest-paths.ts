import { message } from '../../engine/events/message.ts';
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import type { BlockGraph } from '../blocks/block-graph.ts';
import type { EdgeContext, VertexId } from '../edge.ts';
import { runSupersteps } from '../pregel.ts';

/** The number of edges to each landmark that can be reached. */
export type Hops = Map<VertexId, number>;

function nearer(a: Hops, b: Hops): Hops {
  const merged = new Map(a);
  for (const [landmark, hops] of b) merged.set(landmark, Math.min(hops, a.get(landmark) ?? Infinity));
  return merged;
}

const tasks = {
  nearer,
  offer(edge: EdgeContext<Hops, unknown, Hops>): void {
    const offered = Array.from(edge.dstAttr, ([landmark, hops]) => [landmark, hops + 1] as const);
    const isNews = offered.some(([landmark, hops]) => hops < (edge.srcAttr.get(landmark) ?? Infinity));
    if (isNews) edge.sendToSrc(new Map(offered));
  },
  accept: (_id: VertexId, own: Hops, offered: Hops): Hops => nearer(own, offered),
};
registerNames('graph.shortestPaths', tasks);

const start = shippable(
  'graph.startHops',
  (landmarks: Set<VertexId>) =>
    (id: VertexId): Hops =>
      new Map(landmarks.has(id) ? [[id, 0]] : []),
);

export function shortestPaths<ED>(
  graph: BlockGraph<unknown, ED>,
  landmarks: Iterable<VertexId>,
): Promise<BlockGraph<Hops, ED>> {
  const program = { send: tasks.offer, merge: nearer, update: tasks.accept, direction: 'Either' as const };
  return runSupersteps(graph.mapVertices(start(new Set(landmarks))), message('iterations.shortestPaths'), program);
}
