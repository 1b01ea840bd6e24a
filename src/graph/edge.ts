import { registerNames } from '../engine/serialization/index.ts';

/** A whole number that names a vertex. */
export type VertexId = number;

export interface Edge<ED> {
  srcId: VertexId;
  dstId: VertexId;
  attr: ED;
}

/** An edge from `srcId` to `dstId`. A plain object with these three fields does as well. */
export function Edge<ED>(srcId: VertexId, dstId: VertexId, attr: ED): Edge<ED> {
  return { srcId, dstId, attr };
}

/** An edge with the attributes of both its ends. */
export interface EdgeTriplet<VD, ED> extends Edge<ED> {
  srcAttr: VD;
  dstAttr: VD;
}

/** A triplet that can send messages to its ends. It is valid only during the call that it is given to. */
export interface EdgeContext<VD, ED, Message> extends EdgeTriplet<VD, ED> {
  sendToSrc(message: Message): void;
  sendToDst(message: Message): void;
}

/** Which edges of a vertex are meant. In Pregel, which ends must have just heard something for an edge to send. */
export const EdgeDirection = { In: 'In', Out: 'Out', Either: 'Either', Both: 'Both' } as const;
export type EdgeDirection = keyof typeof EdgeDirection;

/** What a message function reads. With `None` or `EdgeOnly`, no vertex attributes are shuffled to the edges. */
export const TripletFields = { None: 'None', EdgeOnly: 'EdgeOnly', Src: 'Src', Dst: 'Dst', All: 'All' } as const;
export type TripletFields = keyof typeof TripletFields;

registerNames('graph', { Edge });
