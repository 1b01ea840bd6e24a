// What each vertex can learn from its own edges.
import { registerNames, shippable } from '../engine/serialization/index.ts';
import { SparkError } from '../engine/spark-error.ts';
import { errors } from '../messages/en/errors/graph.ts';
import { FUNCTIONS } from '../rdd/plan/library-functions.ts';
import type { BlockGraph, Vertices } from './blocks/block-graph.ts';
import { Edge, type EdgeContext, type EdgeDirection, type VertexId } from './edge.ts';

type Context = EdgeContext<unknown, unknown, unknown>;
/** What an edge tells one of its ends. */
type Tell = (edge: Context, toSource: boolean) => unknown;

const tasks = {
  id: (edge: Context, toSource: boolean) => [toSource ? edge.dstId : edge.srcId],
  vertex: (edge: Context, toSource: boolean) => [toSource ? [edge.dstId, edge.dstAttr] : [edge.srcId, edge.srcAttr]],
  edge: (edge: Context) => [Edge(edge.srcId, edge.dstId, edge.attr)],
  append(list: unknown[], more: unknown[]): unknown[] {
    for (const item of more) list.push(item);
    return list;
  },
  orNone: (_id: VertexId, _attr: unknown, list: unknown[] | null): unknown[] => list ?? [],
};
registerNames('graph.neighbours', tasks);

const tellEnds = shippable('graph.tellEnds', (direction: EdgeDirection, tell: Tell) => (edge: Context) => {
  if (direction !== 'In') edge.sendToSrc(tell(edge, true));
  if (direction !== 'Out') edge.sendToDst(tell(edge, false));
});

/** A vertex of degree 0 is left out. */
export const degrees = <VD, ED>(graph: BlockGraph<VD, ED>, direction: EdgeDirection): Vertices<number> =>
  graph.aggregateMessages<number>({ send: tellEnds(direction, FUNCTIONS.one), merge: FUNCTIONS.add }, false);

/** As in GraphX, a vertex without such edges has an empty list of neighbours, but no list of edges. */
export function collectAround<Item>(
  graph: BlockGraph<unknown, unknown>,
  direction: EdgeDirection,
  item: 'id' | 'vertex' | 'edge',
): Vertices<Item[]> {
  if (direction === 'Both') {
    throw new SparkError(errors.bothDirections(graph.call.operation));
  }
  const lists = graph.aggregateMessages<unknown[]>(
    { send: tellEnds(direction, tasks[item]), merge: tasks.append },
    item === 'vertex',
  );
  return (item === 'edge' ? lists : graph.join(lists, tasks.orNone).vertices()) as Vertices<Item[]>;
}
