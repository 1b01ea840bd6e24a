// Operators that change which edges and vertices there are. Each lists them as records and builds new blocks.
import { registerNames, shippable } from '../engine/serialization/index.ts';
import { FUNCTIONS } from '../rdd/plan/library-functions.ts';
import type { RDD } from '../rdd/rdd.ts';
import type { BlockGraph } from './blocks/block-graph.ts';
import { Edge, type EdgeTriplet, type VertexId } from './edge.ts';
import type { PartitionStrategy } from './partition-strategy.ts';

export type EdgeTest<VD, ED> = (triplet: EdgeTriplet<VD, ED>) => unknown;
export type VertexTest<VD> = (id: VertexId, attr: VD) => unknown;
type Ends = [VertexId, VertexId];

const tasks = {
  always: (): boolean => true,
  isNoLoop: ({ srcId, dstId }: Edge<unknown>): boolean => srcId !== dstId,
  byEnds: <ED>({ srcId, dstId, attr }: Edge<ED>): [Ends, ED] => [[srcId, dstId], attr],
  byOrderedEnds: <ED>({ srcId, dstId, attr }: Edge<ED>): [Ends, ED] => [
    srcId < dstId ? [srcId, dstId] : [dstId, srcId],
    attr,
  ],
  fromEnds: <ED>([[srcId, dstId], attr]: [Ends, ED]): Edge<ED> => Edge(srcId, dstId, attr),
  left: <T>([left]: readonly [T, unknown]): T => left,
};
registerNames('graph.structure', tasks);

const keepTriplet = shippable(
  'graph.keepTriplet',
  <VD, ED>(epred: EdgeTest<VD, ED>, vpred: VertexTest<VD>) =>
    (t: EdgeTriplet<VD, ED>) =>
      vpred(t.srcId, t.srcAttr) && vpred(t.dstId, t.dstAttr) && epred(t),
);

const keepVertex = shippable(
  'graph.keepVertex',
  <VD>(vpred: VertexTest<VD>) =>
    ([id, attr]: [VertexId, VD]) =>
      vpred(id, attr),
);

export function subgraph<VD, ED>(
  graph: BlockGraph<VD, ED>,
  epred: EdgeTest<VD, ED> | null = null,
  vpred: VertexTest<VD> = tasks.always,
): BlockGraph<VD, ED> {
  const edges = graph.triplets().filter(keepTriplet(epred ?? tasks.always, vpred));
  return graph.rebuild(edges, graph.vertices().filter(keepVertex(vpred)));
}

export const removeSelfEdges = <VD, ED>(graph: BlockGraph<VD, ED>): BlockGraph<VD, ED> =>
  graph.rebuild(graph.edges().filter(tasks.isNoLoop));

/** Leaves one edge from each vertex to another; if `isCanonical`, one between them, from the lower id. */
export function mergeEdges<VD, ED>(
  graph: BlockGraph<VD, ED>,
  merge: (a: ED, b: ED) => ED = FUNCTIONS.first,
  isCanonical = false,
): BlockGraph<VD, ED> {
  const keyed: RDD<[Ends, ED]> = graph.edges().map(isCanonical ? tasks.byOrderedEnds : tasks.byEnds);
  return graph.rebuild(keyed.reduceByKey(merge).map(tasks.fromEnds));
}

const mergeWithin = shippable('graph.mergeWithin', <ED>(merge: (a: ED, b: ED) => ED) => (edges: Iterable<Edge<ED>>) => {
  const merged: Edge<ED>[] = [];
  for (const edge of edges) {
    const last = merged.at(-1);
    if (last?.srcId === edge.srcId && last.dstId === edge.dstId) last.attr = merge(last.attr, edge.attr);
    else merged.push(edge);
  }
  return merged;
});

/** A block's parallel edges are next to each other. */
export const groupEdges = <VD, ED>(graph: BlockGraph<VD, ED>, merge: (a: ED, b: ED) => ED): BlockGraph<VD, ED> =>
  graph.rebuild(graph.edges().mapPartitions(mergeWithin(merge)));

export function mask<VD, ED>(graph: BlockGraph<VD, ED>, other: BlockGraph<unknown, unknown>): BlockGraph<VD, ED> {
  const wanted = other.edges().map(tasks.byEnds).reduceByKey(FUNCTIONS.first);
  const edges = graph
    .edges()
    .map(tasks.byEnds<ED>)
    .join(wanted)
    .mapValues(tasks.left<ED>);
  return graph.rebuild(
    edges.map(tasks.fromEnds),
    graph
      .vertices()
      .join(other.vertices())
      .mapValues(tasks.left<VD>),
  );
}

const placeEdge = shippable(
  'graph.placeEdge',
  (strategy: PartitionStrategy, partitions: number) =>
    ({ srcId, dstId }: Edge<unknown>) =>
      strategy.getPartition(srcId, dstId, partitions),
);

export function partitionEdges<VD, ED>(
  graph: BlockGraph<VD, ED>,
  strategy: PartitionStrategy,
  partitions = graph.partitions.edges,
): BlockGraph<VD, ED> {
  return graph.rebuild(graph.edges().keyBy(placeEdge(strategy, partitions)).partitionBy(partitions).values());
}
