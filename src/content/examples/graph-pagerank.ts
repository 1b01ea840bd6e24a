import { Graph } from 'shuffleboard/graph';

// Each pair is a link from one page to another.
const links = sc.parallelize([
  [1, 2], [1, 3], [2, 3], [3, 1],
  [3, 4], [4, 5], [5, 3], [6, 5],
], 2);
const web = Graph.fromEdgeTuples(links, 0);

// Play the rounds in the Iterations panel.
const ranked = await web.staticPageRank(8);

const ranks = await ranked.vertices.collect();
ranks.sort((a, b) => b[1] - a[1]);
for (const [page, rank] of ranks) {
  console.log(page, rank.toFixed(3));
}
