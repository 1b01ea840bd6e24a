// A graph is two RDDs with one block in each partition. Vertices are placed by the hash of their id, and edges stay
// where they were. Both sides keep matching lists of who needs whom, so a superstep looks up no id.
import './summaries.ts';
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import { requireTask } from '../../engine/executor/running-task.ts';
import { Grouping } from '../../rdd/keys/grouping.ts';
import { KeyIndex } from '../../rdd/keys/key-index.ts';
import { HashPartitioner } from '../../rdd/keys/partitioner.ts';
import { ColumnBuilder, pick, toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import { preview } from '../../rdd/records/preview.ts';
import type { Edge, VertexId } from '../edge.ts';
import type { Traffic } from './traffic.ts';

/** Edges in order of source and then destination. */
export interface EdgeBlock {
  /** The vertices that its edges touch, ascending. `src` and `dst` are positions here. */
  ids: Float64Array;
  src: Int32Array;
  dst: Int32Array;
  attrs: RecordColumn;
  /** For each vertex partition, the positions in `ids` that live there. */
  routes: Int32Array[];
}

export interface VertexBlock {
  /** Ascending. */
  ids: Float64Array;
  attrs: RecordColumn;
  /** By edge partition, the positions in `ids` that it needs, in the order of its own route. */
  routes: Map<number, Int32Array>;
  /** Which vertices heard something in the superstep that made this block. */
  heard?: Uint8Array;
  /** How far its attributes moved then, where every vertex is updated with a number. */
  change?: number;
  traffic?: Traffic[];
}

/** Something on its way through a shuffle, keyed by the partition that it is for. */
export type Parcel<Contents> = [to: number, contents: Contents & { from: number }];

export const parcel = <Contents>(to: number, contents: Contents): Parcel<Contents> => [
  to,
  { from: requireTask('A graph block').partition, ...contents },
];

export const only = <Block>(blocks: Iterator<Block>): Block => blocks.next().value;

export function checkId(id: unknown, what: string): VertexId {
  if (Number.isSafeInteger(id)) return id as VertexId;
  throw new TypeError(`A vertex id must be a whole number, but ${what} is ${preview(id)}.`);
}

export function positionOf(ids: Float64Array, id: VertexId): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}

/** An index's keys in ascending order, and where each of them went. */
function sortKeys(index: KeyIndex): { ids: Float64Array; ranks: Int32Array } {
  const keys = index.keys.finish() as Float64Array;
  const ids = new Float64Array(keys).sort();
  return { ids, ranks: new Int32Array(ids.length).map((_, key) => positionOf(ids, keys[key])) };
}

const pickIntegers = (values: RecordColumn, rows: Int32Array): Int32Array => pick(values, rows) as Int32Array;

export const packEdges = shippable(
  'graph.packEdges',
  (vertexPartitions: number) =>
    (edges: Iterable<Edge<unknown>>): EdgeBlock[] => {
      const index = new KeyIndex();
      const [sources, targets, attrs] = [new ColumnBuilder(), new ColumnBuilder(), new ColumnBuilder()];
      for (const edge of edges) {
        sources.push(index.add(checkId(edge?.srcId, "an edge's srcId")));
        targets.push(index.add(checkId(edge.dstId, "an edge's dstId")));
        attrs.push(edge.attr);
      }
      const { ids, ranks } = sortKeys(index);
      const [src, dst] = [sources, targets].map((ends) => pickIntegers(ranks, ends.finish() as Int32Array));
      const byTarget = new Grouping(dst, ids.length).rows;
      const order = pickIntegers(byTarget, new Grouping(pickIntegers(src, byTarget), ids.length).rows);
      const partitioner = new HashPartitioner(vertexPartitions);
      const homes = new Int32Array(ids.length).map((_, at) => partitioner.getPartition(ids[at]));
      const byHome = new Grouping(homes, vertexPartitions);
      const routes = Array.from({ length: vertexPartitions }, (_, home) => byHome.rowsOf(home));
      const sorted = { src: pickIntegers(src, order), dst: pickIntegers(dst, order) };
      return [{ ids, ...sorted, attrs: pick(attrs.finish(), order), routes }];
    },
);

/** Tells each vertex partition which of its vertices an edge partition touches. */
export function requestVertices({ ids, routes }: EdgeBlock): Parcel<{ ids: RecordColumn }>[] {
  return routes.map((route, to) => parcel(to, { ids: pick(ids, route) }));
}

/** Of vertices with one id the first is kept. One that only edges mention gets `defaultAttr`. */
export const packVertices = shippable(
  'graph.packVertices',
  (defaultAttr: unknown) =>
    (vertices: Iterable<[VertexId, unknown]>, parcels: Iterable<Parcel<{ ids: RecordColumn }>>): VertexBlock[] => {
      const index = new KeyIndex();
      const given: unknown[] = [];
      for (const [id, attr] of vertices) if (index.add(checkId(id, "a vertex's id")) === given.length) given.push(attr);
      const requests = [...parcels];
      const wanted = requests.map(([, { ids }]) => index.addAll(ids));
      const { ids, ranks } = sortKeys(index);
      const attrs: unknown[] = new Array(ids.length).fill(defaultAttr);
      given.forEach((attr, key) => (attrs[ranks[key]] = attr));
      const routes = new Map(requests.map(([, { from }], at) => [from, pickIntegers(ranks, wanted[at])]));
      return [{ ids, attrs: toColumn(attrs), routes }];
    },
);

export function* unpackVertices(blocks: Iterator<VertexBlock>): Iterable<[VertexId, unknown]> {
  const { ids, attrs } = only(blocks);
  for (let at = 0; at < ids.length; at++) yield [ids[at], attrs[at]];
}

export function* unpackEdges({ ids, src, dst, attrs }: EdgeBlock): Iterable<Edge<unknown>> {
  for (let at = 0; at < src.length; at++) yield { srcId: ids[src[at]], dstId: ids[dst[at]], attr: attrs[at] };
}

registerNames('graph', { requestVertices, unpackVertices, unpackEdges });
