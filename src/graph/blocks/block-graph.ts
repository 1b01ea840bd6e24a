import type { LibraryCall } from '../../rdd/library-call.ts';
import type { RDD } from '../../rdd/rdd.ts';
import type { Edge, EdgeTriplet, VertexId } from '../edge.ts';
import * as attributes from './attributes.ts';
import * as layout from './layout.ts';
import type { EdgeBlock, Parcel, VertexBlock } from './layout.ts';
import * as messages from './messages.ts';
import type { Mail, Messaging, Shipment, VertexProgram } from './messages.ts';

export type Vertices<VD> = RDD<[VertexId, VD]>;
export type VertexTable<VD> = RDD<readonly [VertexId, VD]>;

interface Partitions {
  vertices: number;
  edges: number;
}

/** Partitions that wait for a sort's sample are not known yet. */
const partitionsOf = (rdd: RDD<unknown>): number => (rdd.plan.isSettled ? rdd.getNumPartitions() : 0);

/** The operators that all others are made from. Their RDDs belong to `call`, the user's call now in hand. */
export class BlockGraph<VD, ED> {
  readonly call: LibraryCall;
  readonly vertexBlocks: RDD<VertexBlock>;
  readonly edgeBlocks: RDD<EdgeBlock>;
  readonly partitions: Partitions;

  private constructor(
    { call, partitions }: { call: LibraryCall; partitions: Partitions },
    vertexBlocks: RDD<VertexBlock>,
    edgeBlocks: RDD<EdgeBlock>,
  ) {
    this.call = call;
    this.partitions = partitions;
    this.vertexBlocks = call.step(vertexBlocks);
    this.edgeBlocks = call.step(edgeBlocks);
  }

  /** Both sides are cached, as in GraphX. */
  static build<VD, ED>(
    call: LibraryCall,
    givenVertices: VertexTable<VD> | null,
    givenEdges: RDD<Edge<ED>>,
    defaultAttr: VD,
  ): BlockGraph<VD, ED> {
    const dealt = call.step(givenEdges);
    const edges = partitionsOf(dealt) > 0 ? dealt : dealt.repartition(call.sc.defaultParallelism);
    const vertices = call.step(givenVertices ?? call.sc.emptyRDD<[VertexId, VD]>());
    const edgePartitions = partitionsOf(dealt) || call.sc.defaultParallelism;
    const partitions = { vertices: partitionsOf(vertices) || edgePartitions, edges: edgePartitions };
    const edgeBlocks = call.step(edges, 'edgeBlocks').mapPartitions(layout.packEdges(partitions.vertices)).cache();
    const requests = call.step(edgeBlocks, 'routing').flatMap(layout.requestVertices).partitionBy(partitions.vertices);
    const vertexBlocks = call
      .step(vertices.partitionBy(partitions.vertices), 'vertexBlocks')
      .zipPartitions(requests, true, layout.packVertices(defaultAttr));
    return new BlockGraph({ call, partitions }, vertexBlocks.cache(), edgeBlocks);
  }

  under(call: LibraryCall): BlockGraph<VD, ED> {
    return new BlockGraph({ call, partitions: this.partitions }, this.vertexBlocks, this.edgeBlocks);
  }

  vertices(): Vertices<VD> {
    return this.next(this.vertexBlocks, 'vertices').mapPartitions(layout.unpackVertices, true) as Vertices<VD>;
  }

  edges(): RDD<Edge<ED>> {
    return this.next(this.edgeBlocks, 'edges').flatMap(layout.unpackEdges) as RDD<Edge<ED>>;
  }

  triplets(): RDD<EdgeTriplet<VD, ED>> {
    return this.next(this.edgeBlocks, 'triplets').zipPartitions(this.shipments(), attributes.unpackTriplets);
  }

  mapVertices<VD2>(f: (id: VertexId, attr: VD) => VD2): BlockGraph<VD2, ED> {
    const blocks = this.next(this.vertexBlocks, 'mapVertices').mapPartitions(attributes.mapVertexAttrs(f), true);
    return new BlockGraph(this, blocks, this.edgeBlocks);
  }

  join<U, VD2>(
    table: VertexTable<U>,
    f: (id: VertexId, attr: VD, other: U | null) => VD2,
    operation: 'joinVertices' | 'outerJoinVertices' = 'outerJoinVertices',
  ): BlockGraph<VD2, ED> {
    const placed = this.call.step(table).partitionBy(this.partitions.vertices);
    const join = attributes.joinVertexAttrs(f, operation === 'joinVertices');
    const blocks = this.next(this.vertexBlocks, operation).zipPartitions(placed, true, join);
    return new BlockGraph(this, blocks, this.edgeBlocks);
  }

  mapEdges<ED2>(f: (edge: Edge<ED>) => ED2): BlockGraph<VD, ED2> {
    return this.withEdges(this.next(this.edgeBlocks, 'mapEdges').map(attributes.mapEdgeAttrs(f)));
  }

  mapTriplets<ED2>(f: (triplet: EdgeTriplet<VD, ED>) => ED2): BlockGraph<VD, ED2> {
    const mapping = attributes.mapTripletAttrs(f);
    return this.withEdges(this.next(this.edgeBlocks, 'mapTriplets').zipPartitions(this.shipments(), mapping));
  }

  reverse(): BlockGraph<VD, ED> {
    return this.withEdges(this.next(this.edgeBlocks, 'reverse').map(attributes.reverseEdges));
  }

  /** The same vertices with other edges between them. */
  rebuild<ED2>(edges: RDD<Edge<ED2>>, vertices: VertexTable<VD> = this.vertices()): BlockGraph<VD, ED2> {
    return BlockGraph.build(this.call, vertices, edges, null as VD);
  }

  aggregateMessages<Message>(messaging: Messaging<VD, ED, Message>, readsVertices = true): Vertices<Message> {
    const mail = this.mail(messaging, 'edge messages', readsVertices ? this.shipments() : null);
    const list = messages.listMessages(messaging.merge as messages.Merge);
    return this.next(this.vertexBlocks, 'aggregateMessages').zipPartitions(mail, true, list) as Vertices<Message>;
  }

  superstep<Message, Seen>(program: VertexProgram<VD, ED, Message, Seen>): BlockGraph<VD, ED> {
    const mail = this.mail(program, 'send messages', this.shipments('ship vertices', program.expose));
    const blocks = this.next(this.vertexBlocks, 'update vertices');
    return new BlockGraph(this, blocks.zipPartitions(mail, true, messages.applyMessages(program)), this.edgeBlocks);
  }

  cache(): this {
    this.vertexBlocks.cache();
    this.edgeBlocks.cache();
    return this;
  }

  unpersist(): void {
    this.vertexBlocks.unpersist();
    this.edgeBlocks.unpersist();
  }

  private mail(messaging: Messaging, step: string, shipments: RDD<Shipment> | null): RDD<Mail> {
    const [edges, send] = [this.next(this.edgeBlocks, step), messages.sendMessages(messaging)];
    const mail = shipments ? edges.zipPartitions(shipments, send) : edges.mapPartitions(send);
    return this.deliver(mail, this.partitions.vertices);
  }

  private shipments(step = 'vertices to edges', expose?: (attr: VD) => unknown): RDD<Shipment> {
    return this.deliver(
      this.next(this.vertexBlocks, step).flatMap(messages.shipVertices(expose)),
      this.partitions.edges,
    );
  }

  private deliver<Contents>(parcels: RDD<Parcel<Contents>>, partitions: number): RDD<Parcel<Contents>> {
    return this.call.step(parcels, 'deliver').partitionBy(partitions);
  }

  private withEdges<ED2>(edgeBlocks: RDD<EdgeBlock>): BlockGraph<VD, ED2> {
    return new BlockGraph(this, this.vertexBlocks, edgeBlocks);
  }

  /** An operator is the call's result where the user called it, and a step where an algorithm did. */
  private next<Block>(blocks: RDD<Block>, operator: string): RDD<Block> {
    return this.call.operation === operator ? this.call.result(blocks) : this.call.inner(blocks, operator);
  }
}
