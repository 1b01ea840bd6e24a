import { message } from '../engine/events/message.ts';
import { DRIVER_ONLY, registerNames } from '../engine/serialization/index.ts';
import { errors } from '../messages/en/errors/graph.ts';
import { checkCount, checkFunction } from '../rdd/api/arguments.ts';
import type { Value } from '../rdd/api/types.ts';
import { refuseMethods } from '../rdd/api/unsupported.ts';
import { LibraryCall } from '../rdd/library-call.ts';
import type { RDD } from '../rdd/rdd.ts';
import { connectedComponents, stronglyConnectedComponents } from './algorithms/components.ts';
import { labelPropagation } from './algorithms/label-propagation.ts';
import { pageRank, staticPageRank } from './algorithms/page-rank.ts';
import { shortestPaths } from './algorithms/shortest-paths.ts';
import { triangleCount } from './algorithms/triangles.ts';
import { BlockGraph } from './blocks/block-graph.ts';
import { Edge, EdgeDirection, type EdgeContext, type EdgeTriplet, type TripletFields, type VertexId } from './edge.ts';
import { collectAround, degrees } from './neighbours.ts';
import type { PartitionStrategy } from './partition-strategy.ts';
import { hearFirst, runSupersteps, sendByAddress, type SendMessages } from './pregel.ts';
import * as structure from './structure.ts';
import { VertexRDD } from './vertex-rdd.ts';

type Table<T> = RDD<readonly [VertexId, T]>;

const tupleToEdge = ([srcId, dstId]: readonly [VertexId, VertexId]): Edge<number> => Edge(srcId, dstId, 1);
registerNames('graph', { tupleToEdge });

/** Directed edges between vertices, both with attributes. An operator returns a new graph at once; an algorithm runs jobs. */
export class Graph<VD, ED> {
  readonly #blocks: BlockGraph<VD, ED>;
  readonly #views = new Map<string, unknown>();

  /** @internal */
  constructor(blocks: BlockGraph<VD, ED>) {
    this.#blocks = blocks;
  }

  /** A vertex that only the edges mention gets the default attribute. */
  static from<VD, ED>(vertices: Table<VD>, edges: RDD<Edge<ED>>, defaultVertexAttr: VD = null as VD): Graph<VD, ED> {
    return new Graph(BlockGraph.build(LibraryCall.on(vertices, 'Graph.from'), vertices, edges, defaultVertexAttr));
  }

  /** The vertices are those that the edges mention. */
  static fromEdges<VD, ED>(edges: RDD<Edge<ED>>, defaultValue: VD): Graph<VD, ED> {
    return new Graph(BlockGraph.build(LibraryCall.on(edges, 'fromEdges'), null, edges, defaultValue));
  }

  /** Each `[srcId, dstId]` is an edge with the attribute 1. */
  static fromEdgeTuples<VD>(rawEdges: Table<VertexId>, defaultValue: VD): Graph<VD, number> {
    const call = LibraryCall.on(rawEdges, 'fromEdgeTuples');
    return new Graph(BlockGraph.build(call, null, call.step(rawEdges).map(tupleToEdge), defaultValue));
  }

  get vertices(): VertexRDD<VD> {
    return this.#view('vertices', (graph) => VertexRDD.of(graph.vertices()));
  }

  get edges(): RDD<Edge<ED>> {
    return this.#view('edges', (graph) => graph.edges());
  }

  /** Each edge with the attributes of its ends, which a shuffle brings to it. */
  get triplets(): RDD<EdgeTriplet<VD, ED>> {
    return this.#view('triplets', (graph) => graph.triplets());
  }

  /** The number of edges at each vertex that has any. */
  get degrees(): VertexRDD<number> {
    return this.#view('degrees', (graph) => VertexRDD.of(degrees(graph, 'Either')));
  }

  get inDegrees(): VertexRDD<number> {
    return this.#view('inDegrees', (graph) => VertexRDD.of(degrees(graph, 'In')));
  }

  get outDegrees(): VertexRDD<number> {
    return this.#view('outDegrees', (graph) => VertexRDD.of(degrees(graph, 'Out')));
  }

  numVertices(): Promise<number> {
    return this.#begin('numVertices').vertices().count();
  }

  numEdges(): Promise<number> {
    return this.#begin('numEdges').edges().count();
  }

  cache(): this {
    this.#begin('cache').cache();
    return this;
  }

  unpersist(): this {
    this.#begin('unpersist').unpersist();
    return this;
  }

  mapVertices<VD2 extends Value>(f: (id: VertexId, attr: VD) => VD2): Graph<VD2, ED> {
    return new Graph(this.#begin('mapVertices', f).mapVertices(f));
  }

  mapEdges<ED2 extends Value>(f: (edge: Edge<ED>) => ED2): Graph<VD, ED2> {
    return new Graph(this.#begin('mapEdges', f).mapEdges(f));
  }

  mapTriplets<ED2 extends Value>(f: (triplet: EdgeTriplet<VD, ED>) => ED2): Graph<VD, ED2> {
    return new Graph(this.#begin('mapTriplets', f).mapTriplets(f));
  }

  /** Turns every edge round. */
  reverse(): Graph<VD, ED> {
    return new Graph(this.#begin('reverse').reverse());
  }

  /** Keeps the vertices that pass `vpred`, and the edges between them that pass `epred`. */
  subgraph(epred?: structure.EdgeTest<VD, ED> | null, vpred?: structure.VertexTest<VD>): Graph<VD, ED> {
    return new Graph(structure.subgraph(this.#begin('subgraph'), epred, vpred));
  }

  /** Keeps the vertices and edges that `other` has too. */
  mask<VD2, ED2>(other: Graph<VD2, ED2>): Graph<VD, ED> {
    const graph = this.#begin('mask');
    return new Graph(structure.mask(graph, other.#blocks.under(graph.call)));
  }

  /** Merges parallel edges that are in one partition, so call `partitionBy` first. */
  groupEdges(merge: (a: ED, b: ED) => ED): Graph<VD, ED> {
    return new Graph(structure.groupEdges(this.#begin('groupEdges', merge), merge));
  }

  partitionBy(strategy: PartitionStrategy, numPartitions?: number): Graph<VD, ED> {
    return new Graph(structure.partitionEdges(this.#begin('partitionBy'), strategy, numPartitions));
  }

  removeSelfEdges(): Graph<VD, ED> {
    return new Graph(structure.removeSelfEdges(this.#begin('removeSelfEdges')));
  }

  /** Leaves one edge between two vertices, from the lower id to the higher. */
  convertToCanonicalEdges(merge?: (a: ED, b: ED) => ED): Graph<VD, ED> {
    return new Graph(structure.mergeEdges(this.#begin('convertToCanonicalEdges'), merge, true));
  }

  /** Updates the vertices that are in `table`. The others keep their attributes. */
  joinVertices<U>(table: Table<U>, f: (id: VertexId, attr: VD, other: U) => VD): Graph<VD, ED> {
    const update = f as (id: VertexId, attr: VD, other: U | null) => VD;
    return new Graph(this.#begin('joinVertices', f).join(table, update, 'joinVertices'));
  }

  /** Gives every vertex a new attribute. `f` gets null for a vertex that is not in `table`. */
  outerJoinVertices<U, VD2 extends Value>(
    table: Table<U>,
    f: (id: VertexId, attr: VD, other: U | null) => VD2,
  ): Graph<VD2, ED> {
    return new Graph(this.#begin('outerJoinVertices', f).join(table, f));
  }

  /** Lets each edge send to its ends, and merges what each vertex gets. A vertex that gets nothing is left out. */
  aggregateMessages<Message = number>(
    send: (edge: EdgeContext<VD, ED, Message>) => void,
    merge: (a: Message, b: Message) => Message,
    fields: TripletFields = 'All',
  ): VertexRDD<Message> {
    const graph = this.#begin('aggregateMessages', send, merge).cache();
    return VertexRDD.of(graph.aggregateMessages({ send, merge }, fields !== 'None' && fields !== 'EdgeOnly'));
  }

  collectNeighborIds(direction: EdgeDirection): VertexRDD<VertexId[]> {
    return VertexRDD.of(collectAround(this.#begin('collectNeighborIds'), direction, 'id'));
  }

  collectNeighbors(direction: EdgeDirection): VertexRDD<[VertexId, VD][]> {
    return VertexRDD.of(collectAround(this.#begin('collectNeighbors'), direction, 'vertex'));
  }

  collectEdges(direction: EdgeDirection): VertexRDD<Edge<ED>[]> {
    return VertexRDD.of(collectAround(this.#begin('collectEdges'), direction, 'edge'));
  }

  /**
   * Every vertex hears `initialMsg`. Then, round by round, edges send messages and the vertices that get any run
   * `vprog`. After the first round an edge sends only if the end named by `activeDirection` has just heard something.
   */
  async pregel<Message extends Value>(
    initialMsg: Message,
    maxIterations: number,
    activeDirection: EdgeDirection,
    vprog: (id: VertexId, attr: VD, message: Message) => VD,
    sendMsg: SendMessages<VD, ED, NoInfer<Message>>,
    mergeMsg: (a: Message, b: Message) => Message,
  ): Promise<Graph<VD, ED>> {
    if (!Object.hasOwn(EdgeDirection, activeDirection)) {
      throw new TypeError(errors.pregelArguments());
    }
    const start = this.#begin('pregel', vprog, sendMsg, mergeMsg).mapVertices(hearFirst(vprog, initialMsg));
    const program = { send: sendByAddress(sendMsg), merge: mergeMsg, update: vprog, direction: activeDirection };
    return new Graph(
      await runSupersteps(start, message('iterations.pregel'), program, checkRounds(maxIterations, 'pregel')),
    );
  }

  /** Ranks vertices until no rank changes by more than `tol`. The ranks add up to the number of vertices. */
  async pageRank(tol: number, resetProb = 0.15): Promise<Graph<number, number>> {
    return new Graph(await pageRank(this.#begin('pageRank'), tol, { resetProb }));
  }

  /** PageRank for a fixed number of rounds. */
  async staticPageRank(numIter: number, resetProb = 0.15): Promise<Graph<number, number>> {
    const rounds = checkCount(numIter, 'staticPageRank', 1);
    return new Graph(await staticPageRank(this.#begin('staticPageRank'), rounds, { resetProb }));
  }

  /** PageRank in which every random jump leads to `source`. The ranks add up to 1. */
  async personalizedPageRank(source: VertexId, tol: number, resetProb = 0.15): Promise<Graph<number, number>> {
    return new Graph(await pageRank(this.#begin('personalizedPageRank'), tol, { resetProb, source }));
  }

  async staticPersonalizedPageRank(
    source: VertexId,
    numIter: number,
    resetProb = 0.15,
  ): Promise<Graph<number, number>> {
    const rounds = checkCount(numIter, 'staticPersonalizedPageRank', 1);
    return new Graph(await staticPageRank(this.#begin('staticPersonalizedPageRank'), rounds, { resetProb, source }));
  }

  /** Labels each vertex with the lowest id that it is connected to, ignoring directions. */
  async connectedComponents(maxIterations = Infinity): Promise<Graph<VertexId, ED>> {
    const rounds = checkRounds(maxIterations, 'connectedComponents');
    return new Graph(await connectedComponents(this.#begin('connectedComponents'), rounds));
  }

  /** Labels each vertex with the lowest id that it can both reach and be reached from. */
  async stronglyConnectedComponents(numIter: number): Promise<Graph<VertexId, ED>> {
    const rounds = checkRounds(numIter, 'stronglyConnectedComponents');
    return new Graph(await stronglyConnectedComponents(this.#begin('stronglyConnectedComponents'), rounds));
  }

  /** The number of triangles through each vertex. */
  async triangleCount(): Promise<Graph<number, ED>> {
    return new Graph(await triangleCount(this.#begin('triangleCount')));
  }

  /** For each vertex, how many edges lead to each landmark that it can reach. */
  async shortestPaths(landmarks: Iterable<VertexId>): Promise<Graph<Map<VertexId, number>, ED>> {
    return new Graph(await shortestPaths(this.#begin('shortestPaths'), landmarks));
  }

  /** Finds communities: in each round a vertex takes the label that is most common among its neighbours. */
  async labelPropagation(maxSteps: number): Promise<Graph<VertexId, ED>> {
    const rounds = checkCount(maxSteps, 'labelPropagation', 1);
    return new Graph(await labelPropagation(this.#begin('labelPropagation'), rounds));
  }

  /** @internal */
  get [DRIVER_ONLY](): string {
    return 'a Graph';
  }

  #begin(operation: string, ...functions: unknown[]): BlockGraph<VD, ED> {
    for (const f of functions) checkFunction(f, operation);
    return this.#blocks.under(new LibraryCall(this.#blocks.call.application, operation));
  }

  #view<View>(name: string, define: (graph: BlockGraph<VD, ED>) => View): View {
    if (!this.#views.has(name)) this.#views.set(name, define(this.#begin(name)));
    return this.#views.get(name) as View;
  }
}

const checkRounds = (rounds: number, operation: string): number =>
  rounds === Infinity ? rounds : checkCount(rounds, operation, 1);

refuseMethods(Graph, 'Graph', 'checkpoint filter persist pickRandomVertex staticParallelPersonalizedPageRank');
