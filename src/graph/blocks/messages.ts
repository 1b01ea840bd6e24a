// The three tasks of a superstep: vertices go out to their edges, edges send messages, and vertices receive them.
import { shippable } from '../../engine/serialization/index.ts';
import { pick, toArray, toColumn, type RecordColumn } from '../../rdd/records/column.ts';
import { pack, unpack, type Packed } from '../../rdd/records/packing.ts';
import type { EdgeContext, EdgeDirection, VertexId } from '../edge.ts';
import { only, parcel, type EdgeBlock, type Parcel, type VertexBlock } from './layout.ts';
import { briefly, MOST_DRAWN, type Traffic } from './traffic.ts';

export type Shipment = Parcel<{ attrs: Packed; heard?: Uint8Array }>;
/** `slots` are positions in the route between the two partitions. */
export type Mail = Parcel<{ messages: Packed; slots: Int32Array; traffic?: Traffic }>;
export type Merge<Message = unknown> = (a: Message, b: Message) => Message;

/** `expose` gives the part of an attribute that the edges need. */
export const shipVertices = shippable(
  'graph.shipVertices',
  (expose?: (attr: never) => unknown) =>
    ({ attrs, routes, heard }: VertexBlock): Shipment[] => {
      const exposed = expose ? toColumn(toArray(attrs).map((attr) => expose(attr as never))) : attrs;
      return Array.from(routes, ([to, route]) =>
        parcel(to, { attrs: pack(pick(exposed, route)), heard: heard && pickFlags(heard, route) }),
      );
    },
);

function pickFlags(flags: Uint8Array, route: Int32Array): Uint8Array {
  const picked = new Uint8Array(route.length);
  for (let slot = 0; slot < route.length; slot++) picked[slot] = flags[route[slot]];
  return picked;
}

/** An edge block's copies of its vertices. Without `heard`, all are active. */
export function receiveVertices(
  { ids, routes }: EdgeBlock,
  shipments: Iterable<Shipment>,
): { attrs: RecordColumn; heard?: Uint8Array } {
  const attrs: unknown[] = new Array(ids.length).fill(0);
  let heard: Uint8Array | undefined;
  for (const [, shipment] of shipments) {
    const [route, values] = [routes[shipment.from], unpack(shipment.attrs)];
    for (let slot = 0; slot < route.length; slot++) attrs[route[slot]] = values[slot];
    shipment.heard?.forEach((flag, slot) => ((heard ??= new Uint8Array(ids.length))[route[slot]] = flag));
  }
  return { attrs: toColumn(attrs), heard };
}

/** One message for each vertex of a block, merged as they come. */
export class Inbox {
  readonly messages: unknown[];
  readonly heard: Uint8Array;
  private readonly merge: Merge;

  constructor(size: number, merge: Merge) {
    this.messages = new Array(size).fill(0);
    this.heard = new Uint8Array(size);
    this.merge = merge;
  }

  add(at: number, message: unknown): void {
    const { messages, heard, merge } = this;
    messages[at] = heard[at] ? merge(messages[at], message) : message;
    heard[at] = 1;
  }
}

/** Reads through to the block, so that an edge costs only the fields that the message function uses. */
class Cursor implements EdgeContext<unknown, unknown, unknown> {
  edge = 0;
  private readonly block: EdgeBlock;
  private readonly vertexAttrs: RecordColumn;
  private readonly inbox: Inbox;
  private readonly traffic: Traffic;

  constructor(block: EdgeBlock, vertexAttrs: RecordColumn, inbox: Inbox, traffic: Traffic) {
    this.block = block;
    this.vertexAttrs = vertexAttrs;
    this.inbox = inbox;
    this.traffic = traffic;
  }

  get srcId(): VertexId {
    return this.block.ids[this.block.src[this.edge]];
  }

  get dstId(): VertexId {
    return this.block.ids[this.block.dst[this.edge]];
  }

  get srcAttr(): unknown {
    return this.vertexAttrs[this.block.src[this.edge]];
  }

  get dstAttr(): unknown {
    return this.vertexAttrs[this.block.dst[this.edge]];
  }

  get attr(): unknown {
    return this.block.attrs[this.edge];
  }

  sendToSrc(message: unknown): void {
    this.traffic?.messages.push({ from: this.dstId, to: this.srcId, text: briefly(message) });
    this.inbox.add(this.block.src[this.edge], message);
  }

  sendToDst(message: unknown): void {
    this.traffic?.messages.push({ from: this.srcId, to: this.dstId, text: briefly(message) });
    this.inbox.add(this.block.dst[this.edge], message);
  }
}

/** Bit 2s + d says whether an edge sends, where s and d are 1 if its source and destination have just heard. */
const SENDS_WHEN: Record<EdgeDirection, number> = { Out: 0b1100, In: 0b1010, Either: 0b1110, Both: 0b1000 };

export interface Messaging<VD = unknown, ED = unknown, Message = unknown> {
  send(edge: EdgeContext<VD, ED, Message>): void;
  merge(a: Message, b: Message): Message;
  /** Without one, every edge sends. */
  direction?: EdgeDirection;
}

function startTraffic({ ids, src, dst }: EdgeBlock): Traffic {
  if (src.length > MOST_DRAWN.edges) return null;
  return { edges: Array.from(src, (from, edge) => [ids[from], ids[dst[edge]]]), messages: [] };
}

export const sendMessages = shippable(
  'graph.sendMessages',
  ({ send, merge, direction }: Messaging) =>
    (blocks: Iterator<EdgeBlock>, shipments: Iterable<Shipment> = []): Mail[] => {
      const block = only(blocks);
      const { src, dst } = block;
      const { attrs, heard } = receiveVertices(block, shipments);
      const inbox = new Inbox(block.ids.length, merge);
      const traffic = startTraffic(block);
      const cursor = new Cursor(block, attrs, inbox, traffic);
      const sendsWhen = direction && heard ? SENDS_WHEN[direction] : 0;
      for (let edge = 0; edge < src.length; edge++) {
        if (sendsWhen && heard && !((sendsWhen >> (2 * heard[src[edge]] + heard[dst[edge]])) & 1)) continue;
        cursor.edge = edge;
        send(cursor);
      }
      return block.routes.map((route, to) => parcel(to, { ...takeMail(inbox, route), ...(to === 0 && { traffic }) }));
    },
);

function takeMail({ messages, heard }: Inbox, route: Int32Array): { messages: Packed; slots: Int32Array } {
  const slots: number[] = [];
  for (let slot = 0; slot < route.length; slot++) if (heard[route[slot]]) slots.push(slot);
  return { messages: pack(slots.map((slot) => messages[route[slot]])), slots: new Int32Array(slots) };
}

function openMail({ ids, routes }: VertexBlock, mail: readonly Mail[], merge: Merge): Inbox {
  const inbox = new Inbox(ids.length, merge);
  for (const [, { from, slots, messages }] of mail) {
    const [route, values] = [routes.get(from) as Int32Array, unpack(messages)];
    for (let at = 0; at < slots.length; at++) inbox.add(route[slots[at]], values[at]);
  }
  return inbox;
}

export const listMessages = shippable(
  'graph.listMessages',
  (merge: Merge) =>
    function* (blocks: Iterator<VertexBlock>, mail: Iterable<Mail>): Iterable<[VertexId, unknown]> {
      const block = only(blocks);
      const { messages, heard } = openMail(block, [...mail], merge);
      for (let at = 0; at < heard.length; at++) if (heard[at]) yield [block.ids[at], messages[at]];
    },
);

export interface VertexProgram<VD = unknown, ED = unknown, Message = unknown, Seen = VD> extends Messaging<
  Seen,
  ED,
  Message
> {
  /** What the edges see of an attribute, where that is less than all of it. */
  expose?(attr: VD): Seen;
  update(id: VertexId, attr: VD, message: Message): VD;
  /** What a vertex that heard nothing is updated with. Without it, such a vertex stays as it is. */
  silence?: Message;
}

export const applyMessages = shippable(
  'graph.applyMessages',
  ({ update, merge, silence }: VertexProgram) =>
    (blocks: Iterator<VertexBlock>, parcels: Iterable<Mail>): VertexBlock[] => {
      const [{ ids, attrs, routes }, mail] = [only(blocks), [...parcels]];
      const { messages, heard } = openMail({ ids, attrs, routes }, mail, merge);
      const updated: unknown[] = [];
      for (let at = 0; at < ids.length; at++) {
        const isSkipped = !heard[at] && silence === undefined;
        updated.push(isSkipped ? attrs[at] : update(ids[at], attrs[at], heard[at] ? messages[at] : silence));
      }
      const traffic = mail.flatMap(([, part]) => (part.traffic === undefined ? [] : [part.traffic]));
      const moved = (total: number, attr: unknown, at: number): number =>
        total + Math.abs(Number(attr) - Number(attrs[at]));
      const change = silence === undefined ? 0 : updated.reduce(moved, 0);
      return [{ ids, attrs: toColumn(updated), routes, heard, change, traffic }];
    },
);
