// Tasks that change a block's attributes and keep its structure.
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import { toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import type { Edge, EdgeTriplet, VertexId } from '../edge.ts';
import { only, positionOf, unpackEdges, type EdgeBlock, type VertexBlock } from './layout.ts';
import { receiveVertices, type Shipment } from './messages.ts';

function columnOf(length: number, valueAt: (at: number) => unknown): RecordColumn {
  const values: unknown[] = [];
  for (let at = 0; at < length; at++) values.push(valueAt(at));
  return toColumn(values);
}

export const mapVertexAttrs = shippable(
  'graph.mapVertexAttrs',
  (f: (id: VertexId, attr: never) => unknown) =>
    (blocks: Iterator<VertexBlock>): VertexBlock[] => {
      const { ids, attrs, routes } = only(blocks);
      return [{ ids, attrs: columnOf(ids.length, (at) => f(ids[at], attrs[at] as never)), routes }];
    },
);

/** `f` gets null for a vertex that the table lacks, unless `keepsUnmatched` leaves that vertex alone. */
export const joinVertexAttrs = shippable(
  'graph.joinVertexAttrs',
  (f: (id: VertexId, attr: never, other: never) => unknown, keepsUnmatched: boolean) =>
    (blocks: Iterator<VertexBlock>, table: Iterable<readonly [VertexId, unknown]>): VertexBlock[] => {
      const { ids, attrs, routes } = only(blocks);
      const others: unknown[] = new Array(ids.length);
      for (const [id, other] of table) {
        const at = positionOf(ids, id);
        if (at >= 0 && others[at] === undefined) others[at] = other;
      }
      const join = (at: number): unknown =>
        keepsUnmatched && others[at] === undefined
          ? attrs[at]
          : f(ids[at], attrs[at] as never, (others[at] ?? null) as never);
      return [{ ids, attrs: columnOf(ids.length, join), routes }];
    },
);

export const mapEdgeAttrs = shippable(
  'graph.mapEdgeAttrs',
  (f: (edge: Edge<never>) => unknown) =>
    (block: EdgeBlock): EdgeBlock => ({
      ...block,
      attrs: toColumn(Array.from(unpackEdges(block), (edge) => f(edge as Edge<never>))),
    }),
);

function tripletReader(block: EdgeBlock, shipments: Iterable<Shipment>): (edge: number) => EdgeTriplet<never, never> {
  const { ids, src, dst, attrs } = block;
  const vertices = receiveVertices(block, shipments).attrs as never[];
  return (edge) => ({
    srcId: ids[src[edge]],
    srcAttr: vertices[src[edge]],
    dstId: ids[dst[edge]],
    dstAttr: vertices[dst[edge]],
    attr: attrs[edge] as never,
  });
}

export const mapTripletAttrs = shippable(
  'graph.mapTripletAttrs',
  (f: (triplet: EdgeTriplet<never, never>) => unknown) =>
    (blocks: Iterator<EdgeBlock>, shipments: Iterable<Shipment>): EdgeBlock[] => {
      const block = only(blocks);
      const tripletAt = tripletReader(block, shipments);
      return [{ ...block, attrs: columnOf(block.src.length, (edge) => f(tripletAt(edge))) }];
    },
);

export function* unpackTriplets(
  blocks: Iterator<EdgeBlock>,
  shipments: Iterable<Shipment>,
): Iterable<EdgeTriplet<never, never>> {
  const block = only(blocks);
  const tripletAt = tripletReader(block, shipments);
  for (let edge = 0; edge < block.src.length; edge++) yield tripletAt(edge);
}

export const reverseEdges = (block: EdgeBlock): EdgeBlock => ({ ...block, src: block.dst, dst: block.src });

registerNames('graph', { unpackTriplets, reverseEdges });
