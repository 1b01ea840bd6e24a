// Times graph algorithms on `size` edges, building the graph included. graph.scala is the same work for Spark.
import { Graph } from 'shuffleboard/graph';
import { size, time } from './timing.ts';

const vertices = Math.floor(size / 10);
const target = (n: number) => Math.floor(((((n % 65521) * (n % 65519) + n) % 1000003) / 1000003) ** 2 * vertices);
const edges = sc
  .range(0, size, 1, 2)
  .map((n) => [n % vertices, target(n)] as const)
  .cache();
const graph = () => Graph.fromEdgeTuples(edges, 0);

await time('degrees', () => graph().inDegrees.values().max());
await time('pageRank', async () => (await graph().staticPageRank(20)).vertices.values().max());
await time('pageRank-to-tolerance', async () => (await graph().pageRank(0.01)).vertices.values().max());
await time('components', async () => (await graph().connectedComponents()).vertices.values().distinct().count());
await time('strong-components', async () =>
  (await graph().stronglyConnectedComponents(3)).vertices.values().distinct().count(),
);
await time('triangles', async () => (await graph().triangleCount()).vertices.values().sum());
await time('shortest-paths', async () =>
  (await graph().shortestPaths([1, 7])).vertices.map(([, distances]) => distances.get(7) ?? 0).sum(),
);
