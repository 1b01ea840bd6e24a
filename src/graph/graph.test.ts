import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';

const SETUP = `import { Graph, GraphLoader, EdgeDirection } from 'shuffleboard/graph';
const graphOf = (edges, parts = 3) => Graph.fromEdgeTuples(sc.parallelize(edges, parts), 0);
const listed = async (graph) => (await (await graph).vertices.collect()).sort((a, b) => a[0] - b[0]);
const ring = graphOf([[1, 2], [2, 3], [3, 1], [3, 4]]);
`;

function reachable(edges: number[][], from: number) {
  const seen = new Set([from]);
  for (const at of seen) for (const [src, dst] of edges) if (src === at) seen.add(dst);
  return seen;
}

function byBruteForce(edges: number[][]) {
  const ids = [...new Set(edges.flat())].sort((a, b) => a - b);
  const both = [...edges, ...edges.map((edge) => edge.toReversed())];
  const linked = (a: number, b: number) => a !== b && both.some(([src, dst]) => src === a && dst === b);
  const triangles = (id: number) =>
    ids.flatMap((a) => ids.filter((b) => a < b && linked(id, a) && linked(id, b) && linked(a, b))).length;
  const strong = (id: number) => [...reachable(edges, id)].filter((other) => reachable(edges, other).has(id));
  return [
    ids.map((id) => [id, Math.min(...reachable(both, id))]),
    ids.map((id) => [id, Math.min(...strong(id))]),
    ids.map((id) => [id, triangles(id)]),
  ];
}

test('components and triangles agree with brute force', async () => {
  const id = fc.integer({ min: -3, max: 6 }).map((n) => (n === 6 ? 2 ** 40 : n));
  const graphs = fc.sample(fc.array(fc.tuple(id, id), { maxLength: 22, size: 'max' }), { seed: 7, numRuns: 4 });
  const { output, error } = await runProgram(`${SETUP}
    for (const edges of ${JSON.stringify([[], ...graphs])}) {
      const graph = graphOf(edges, 1 + (edges.length % 3));
      console.log(JSON.stringify([await listed(graph.connectedComponents()),
        await listed(graph.stronglyConnectedComponents(20)), await listed(graph.triangleCount())]));
    }`);
  expect(error).toBeNull();
  expect(output.trim().split('\n')).toEqual([[], ...graphs].map((edges) => JSON.stringify(byBruteForce(edges))));
}, 30_000);

test('PageRank is the same after an executor dies, and its jobs bear the call', async () => {
  const code = `${SETUP}console.log(await listed(ring.staticPageRank(6)))`;
  const calm = await runProgram(code);
  const faults = [{ when: { beforeJob: 4 }, fault: { kind: 'killExecutor', executor: 0 } }] as const;
  const broken = await runProgram(code, { faults: [...faults] });
  expect(broken.events.some(({ type }) => type === 'executorRemoved')).toBe(true);
  expect([broken.error, broken.output]).toEqual([null, calm.output]);
  const jobs = calm.events.filter((event) => event.type === 'jobStarted').slice(0, -1);
  expect(jobs.map(({ action, site }) => `${action} ${site?.line}`)).toEqual(Array(8).fill('staticPageRank 5'));
}, 30_000);

test("a small graph reports each superstep's values and messages", async () => {
  const { events } = await runProgram(`${SETUP}await ring.connectedComponents()`);
  const rounds = events.filter((event) => event.type === 'roundEnded');
  expect(rounds.map(({ value }) => value)).toEqual([null, 3, 1, 0]);
  expect(rounds[2].sketch).toMatchObject({
    vertices: [1, 2, 3, 4].map((id) => ({ id, value: '1', active: id === 4 })),
    messages: [{ from: 3, to: 4, text: '1' }],
  });
});

test.each([
  [`await graphOf([['a', 'b']]).numEdges()`, `an edge's srcId is 'a'`],
  [`await ring.pregel(0, 2, EdgeDirection.Out, (id) => id, () => [[9, 1]], Math.min)`, 'only to its ends, not to 9'],
  [`await ring.pageRank(0.1, 2)`, 'reset probability'],
])('%s is refused with its line', async (code, message) => {
  const { error } = await runProgram(SETUP + code);
  expect(error).toMatchObject({ message: expect.stringContaining(message), site: { source: 0 } });
});
