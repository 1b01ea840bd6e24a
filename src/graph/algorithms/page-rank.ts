import { message } from '../../engine/events/message.ts';
import { registerNames, shippable } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { FUNCTIONS } from '../../rdd/plan/library-functions.ts';
import type { BlockGraph } from '../blocks/block-graph.ts';
import type { VertexBlock } from '../blocks/layout.ts';
import type { EdgeContext, EdgeTriplet, VertexId } from '../edge.ts';
import { degrees } from '../neighbours.ts';
import { runSupersteps } from '../pregel.ts';

type Ranked = BlockGraph<number, number>;
type RankAndChange = [rank: number, change: number];

export interface PageRankOptions {
  resetProb: number;
  /** The vertex that every random jump leads to; without one, they lead anywhere. */
  source?: VertexId;
}

const tasks = {
  degree: (_id: VertexId, _attr: unknown, degree: number | null): number => degree ?? 0,
  share: ({ srcAttr }: EdgeTriplet<number, unknown>): number => 1 / srcAttr,
  sendRank: (edge: EdgeContext<number, number, number>): void => edge.sendToDst(edge.srcAttr * edge.attr),
  rank: (_id: VertexId, [rank]: RankAndChange): number => rank,
  change: ([, change]: RankAndChange): number => change,
  totals: ({ attrs }: VertexBlock): number[] => [(attrs as number[]).reduce(FUNCTIONS.add, 0), attrs.length],
};
registerNames('graph.pageRank', tasks);

const jumpsTo = (id: VertexId, source?: VertexId): number => Number(source === undefined || id === source);

const startRank = shippable('graph.startRank', (source?: VertexId) => (id: VertexId) => jumpsTo(id, source));

const nextRank = shippable(
  'graph.nextRank',
  ({ resetProb, source }: PageRankOptions) =>
    (id: VertexId, _rank: number, received: number) =>
      resetProb * jumpsTo(id, source) + (1 - resetProb) * received,
);

const startChange = shippable('graph.startChange', ({ resetProb, source }: PageRankOptions) => (id: VertexId) => {
  const rank = source === undefined ? resetProb : jumpsTo(id, source);
  return [rank, rank] as RankAndChange;
});

const sendChange = shippable('graph.sendChange', (tolerance: number) => (edge: EdgeContext<number, number, number>) => {
  if (edge.srcAttr > tolerance) edge.sendToDst(edge.srcAttr * edge.attr);
});

const nextChange = shippable(
  'graph.nextChange',
  (resetProb: number) =>
    (_id: VertexId, [rank]: RankAndChange, received: number): RankAndChange => {
      const next = rank + (1 - resetProb) * received;
      return [next, next - rank];
    },
);

const scaleRank = shippable('graph.scaleRank', (factor: number) => (_id: VertexId, rank: number) => rank * factor);

/** Gives each edge its share of its source's rank. */
function weigh(graph: BlockGraph<unknown, unknown>, { resetProb }: PageRankOptions): Ranked {
  if (!(resetProb >= 0 && resetProb <= 1)) {
    throw new SparkError(`Random reset probability must belong to [0, 1], but got ${resetProb}.`);
  }
  return graph.join(degrees(graph, 'Out'), tasks.degree).cache().mapTriplets(tasks.share);
}

/** Rank leaks at dead ends, so it is scaled to add up to the number of vertices, or to 1 if personalized. */
async function normalise(graph: Ranked, { source }: PageRankOptions): Promise<Ranked> {
  const totals = await graph.call.step(graph.vertexBlocks, 'sumRanks').map(tasks.totals).collect();
  const [sum, count] = [0, 1].map((field) => totals.reduce((total, part) => total + part[field], 0));
  return graph.mapVertices(scaleRank((source === undefined ? count : 1) / sum));
}

export async function staticPageRank(
  graph: BlockGraph<unknown, unknown>,
  iterations: number,
  options: PageRankOptions,
): Promise<Ranked> {
  const start = weigh(graph, options).mapVertices(startRank(options.source));
  const program = { send: tasks.sendRank, merge: FUNCTIONS.add, update: nextRank(options), silence: 0 };
  return normalise(await runSupersteps(start, message('iterations.pageRank'), program, iterations), options);
}

/** Vertices pass on changes of rank, until none is larger than the tolerance. */
export async function pageRank(
  graph: BlockGraph<unknown, unknown>,
  tolerance: number,
  options: PageRankOptions,
): Promise<Ranked> {
  if (!(tolerance >= 0)) throw new SparkError(`Tolerance must be no less than 0, but got ${tolerance}.`);
  const settled = await runSupersteps(
    weigh(graph, options).mapVertices(startChange(options)),
    message('iterations.pageRank'),
    {
      expose: tasks.change,
      send: sendChange(tolerance),
      merge: FUNCTIONS.add,
      update: nextChange(options.resetProb),
      direction: 'Out',
    },
  );
  return normalise(settled.mapVertices(tasks.rank), options);
}
