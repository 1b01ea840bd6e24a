// The module 'scala/graph'.
import type { Edge, EdgeTriplet, Graph } from '../../graph/index.ts';
import { mapFrom } from '../library/collections/index.ts';
import { double } from '../library/numbers.ts';
import { customTexts, show } from '../library/values.ts';

export * from '../../graph/index.ts';

export const isEdge = (value: unknown): value is Edge<unknown> =>
  typeof value === 'object' && value !== null && 'srcId' in value;

export const rankOfVertex = (_: number, rank: number): unknown => double(rank);
export const weightOfEdge = ({ attr }: Edge<number>): unknown => double(attr);
export const distancesOfVertex = (_: number, distances: Map<number, number>): unknown => mapFrom(distances);

/** PageRank's numbers are Doubles, even the whole ones. */
export const withDoubles = async (ranked: Promise<Graph<number, number>>): Promise<unknown> =>
  (await ranked).mapVertices(rankOfVertex as never).mapEdges(weightOfEdge as never);
export const withMaps = async (measured: Promise<Graph<Map<number, number>, unknown>>): Promise<unknown> =>
  (await measured).mapVertices(distancesOfVertex as never);

customTexts.push((value) => {
  if (!isEdge(value) || 'className' in value) return undefined;
  const { srcId, srcAttr, dstId, dstAttr, attr } = value as EdgeTriplet<unknown, unknown>;
  return 'srcAttr' in value ? show([[srcId, srcAttr], [dstId, dstAttr], attr]) : `Edge${show([srcId, dstId, attr])}`;
});
