import {
  Edge, EdgeDirection, Graph,
} from 'shuffleboard/graph';

const fares = sc.parallelize([
  Edge(1, 2, 2), Edge(1, 3, 9), Edge(2, 3, 3),
  Edge(2, 5, 20), Edge(3, 4, 1), Edge(4, 5, 4),
], 2);

// A stop holds the best known cost from stop 1.
const start = Graph.fromEdges(fares, 0)
  .mapVertices((id) => (id === 1 ? 0 : Infinity));

const cheapest = await start.pregel(
  Infinity, 10, EdgeDirection.Out,
  (id, cost, offer) => Math.min(cost, offer),
  // An edge speaks only if it has a better offer.
  (e) => e.srcAttr + e.attr < e.dstAttr
    ? [[e.dstId, e.srcAttr + e.attr]]
    : [],
  (a, b) => Math.min(a, b),
);

const sorted = cheapest.vertices.sortByKey();
console.log(await sorted.collect());
