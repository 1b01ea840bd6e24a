// Times PageRank, and prints a line for each graph: its name, its seconds, and the highest rank.
// ml.scala is the same for Spark. The time includes building the graph, and is the better of two runs.
import { Graph } from 'shuffleboard/graph';

async function report(
  name: string,
  edgeCount: number,
  rank: (graph: Graph<number, number>) => Promise<Graph<number, number>>,
) {
  const vertices = edgeCount / 10;
  const target = (n: number) => Math.floor(((((n % 65521) * (n % 65519) + n) % 1000003) / 1000003) ** 2 * vertices);
  const edges = sc
    .range(0, edgeCount, 1, 2)
    .map((n) => [n % vertices, target(n)] as const)
    .cache();
  await edges.count();
  let [best, highest] = [Infinity, 0];
  for (let run = 0; run < 2; run++) {
    const start = performance.now();
    highest = await (await rank(Graph.fromEdgeTuples(edges, 0))).vertices.values().max();
    best = Math.min(best, performance.now() - start);
  }
  console.log(name, (best / 1000).toFixed(3), highest.toFixed(3));
}

await report('tiny', 100, (graph) => graph.staticPageRank(10));
await report('pagerank', 1_000_000, (graph) => graph.staticPageRank(20));
await report('to-tolerance', 1_000_000, (graph) => graph.pageRank(0.01));
