// compare: output
// tolerance: 1e-9
// Personalized ranks, neighbours, masks, merged edges, and where the partition strategies put edges.
import { EdgeDirection, GraphLoader, PartitionStrategy } from 'shuffleboard/graph';

const show = (label, value) => console.log(label, JSON.stringify(value));
const graph = await GraphLoader.edgeListFile(sc, 'data/graph/links.txt');
const listed = async (rdd) => (await rdd.collect()).sort((a, b) => a[0] - b[0]);
const named = (e) => `${e.srcId}>${e.dstId}:${e.attr}`;
const edgesOf = async (g) => (await g.edges.map(named).collect()).sort();

show('personalized', await listed((await graph.personalizedPageRank(3, 0.001)).vertices));
show('static personalized', await listed((await graph.staticPersonalizedPageRank(3, 4)).vertices));
show('weights', await edgesOf((await graph.staticPageRank(1)).mapEdges((e) => Math.round(e.attr * 100))));
show('two rounds of strong components', await listed((await graph.stronglyConnectedComponents(2)).vertices));
show('one round of components', await listed((await graph.connectedComponents(1)).vertices));
for (const direction of [EdgeDirection.In, EdgeDirection.Either]) {
  show('neighbours', await listed(graph.collectNeighborIds(direction).mapValues((ids) => ids.sort((a, b) => a - b))));
}
show('edges out', await listed(graph.collectEdges(EdgeDirection.Out).mapValues((edges) => edges.length)));
show('mask', await edgesOf(graph.mapEdges((e) => e.srcId).mask(graph.subgraph(null, (id) => id % 4 !== 0))));
show('canonical', await edgesOf(graph.convertToCanonicalEdges((a, b) => a + b)));
show('innerJoin', await listed(graph.inDegrees.innerJoin(graph.outDegrees, (id, a, b) => 10 * a + b)));
for (const strategy of Object.values(PartitionStrategy)) {
  show('placed', await graph.partitionBy(strategy, 3).edges.map(named).glom().collect());
}
