import { shippable } from '../engine/serialization/index.ts';
import { errors } from '../messages/en/errors/graph.ts';
import type { SparkContext } from '../rdd/context.ts';
import { LibraryCall } from '../rdd/library-call.ts';
import { preview } from '../rdd/records/preview.ts';
import { BlockGraph } from './blocks/block-graph.ts';
import { Edge } from './edge.ts';
import { Graph } from './graph.ts';

const TWO_IDS = /^([-+]?\d+)\s+([-+]?\d+)(?:\s|$)/;

const parseEdges = shippable('graph.parseEdges', (isCanonical: boolean) => (line: string): Edge<number>[] => {
  if (line === '' || line.startsWith('#')) return [];
  const ids = TWO_IDS.exec(line);
  if (!ids) throw new Error(errors.badEdge(preview(line)));
  const [srcId, dstId] = [Number(ids[1]), Number(ids[2])];
  return [isCanonical && srcId > dstId ? Edge(dstId, srcId, 1) : Edge(srcId, dstId, 1)];
});

export const GraphLoader = {
  /**
   * Reads lines of two ids, source first, skipping those that start with `#`. Every attribute is 1. With
   * `canonicalOrientation` each edge points to its higher id.
   */
  async edgeListFile(
    sc: SparkContext,
    path: string,
    canonicalOrientation = false,
    numEdgePartitions = -1,
  ): Promise<Graph<number, number>> {
    const call = new LibraryCall(sc.application, 'edgeListFile');
    const lines =
      numEdgePartitions > 0
        ? call.sc.textFile(path, numEdgePartitions).coalesce(numEdgePartitions)
        : call.sc.textFile(path);
    const graph = BlockGraph.build(call, null, lines.flatMap(parseEdges(canonicalOrientation)), 1);
    await graph.edgeBlocks.count();
    return new Graph(graph);
  },
};
