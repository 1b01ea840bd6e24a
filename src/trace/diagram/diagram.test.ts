import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { LATEST } from '../model/moment.ts';
import { traceOf } from '../trace.ts';
import { rddTitle } from '../wording.ts';
import { buildDiagram } from './diagram.ts';
import { laneFlows, shuffleFlows } from './flows.ts';
import { foldDiagram } from './folding.ts';
import { describeFold } from './labels.ts';
import { outlineOf } from './outline.ts';

async function applicationOf(code: string, options = {}) {
  const { events, error } = await runProgram(code, options);
  expect(error).toBeNull();
  return traceOf(events).applications[0];
}

test('an RDD is drawn empty until a job computes it', async () => {
  const application = await applicationOf(`const doubled = sc.parallelize([1, 2], 2).map((n) => 2 * n);`);
  expect(outlineOf(buildDiagram(application, null), LATEST)[1]).toMatchObject({
    text: 'doubled · map · line 1 · from parallelize',
    children: [{ text: 'Partition 0 · not computed' }, { text: 'Partition 1 · not computed' }],
  });
});

test('lanes follow a union and a coalesce, and a shuffle’s lines carry their records', async () => {
  const application = await applicationOf(`const one = sc.parallelize([0, 2, 4, 1], 2);
await one.union(sc.parallelize([3], 1)).coalesce(1).keyBy((n) => n).groupByKey(2).collect();`);
  const { nodes, links } = buildDiagram(application, null);
  const flowsInto = (title: string) => {
    const node = nodes.find((own) => own.kind === 'rdd' && rddTitle(own.rdd) === title);
    if (node?.kind !== 'rdd') throw new Error(`${title} is not drawn`);
    return links
      .filter(({ to }) => to === node.id)
      .flatMap(({ input }) =>
        input.shuffle === null ? laneFlows(input, node.rdd) : shuffleFlows(application, input, node.rdd, LATEST),
      )
      .map(({ from, to, records }) => `${from}>${to}${records === null ? '' : ` ×${records}`}`);
  };
  expect(flowsInto('union')).toEqual(['0>0', '1>1', '0>2']);
  expect(flowsInto('coalesce')).toEqual(['0>0', '1>0', '2>0']);
  expect(flowsInto('groupByKey')).toEqual(['0>0 ×3', '0>1 ×2']);
});

test('a loop is drawn as one round between two folds, in the program and in its job', async () => {
  const application = await applicationOf(`const links = sc.parallelize([['a', 'b'], ['b', 'a']]).groupByKey().cache();
let ranks = links.mapValues(() => 1);
for (let round = 0; round < 50; round++) {
  const shares = links.join(ranks).values().flatMap(([pages, rank]) => pages.map((page) => [page, rank]));
  ranks = shares.reduceByKey((a, b) => a + b);
}
await ranks.collect();`);
  for (const job of [null, ...application.jobs.values()]) {
    const whole = buildDiagram(application, job);
    const folded = foldDiagram(whole, foldDiagram(whole, null).loop!.starts[9]);
    expect(folded.nodes.flatMap((node) => (node.kind === 'fold' ? describeFold(node).title : []))).toEqual([
      'Rounds 1–9',
      'Rounds 11–50',
    ]);
    expect(folded.nodes.length).toBeLessThan(16);
  }
});

test.each([
  [
    'Batches 1–7',
    `import { Milliseconds, StreamingContext } from 'shuffleboard/streaming';
const ssc = new StreamingContext(sc, Milliseconds(5));
const counts = ssc.queueStream([]).map((word) => [word, 1]).reduceByKey((a, b) => a + b);
let seen = 0;
await new Promise((done) => {
  counts.foreachRDD(async (rdd) => {
    await rdd.count();
    if (++seen === 8) done(void ssc.stop(false));
  });
  ssc.start();
});`,
  ],
  [
    'Queries 1–7',
    `const even = spark.range(8).where('id % 2 = 0');
for (let n = 0; n < 8; n++) await even.collect();`,
  ],
])('what repeats is called by its own name: %s', async (title, code) => {
  const { nodes } = foldDiagram(buildDiagram(await applicationOf(code), null), null);
  expect(nodes.flatMap((node) => (node.kind === 'fold' ? describeFold(node).title : []))).toEqual([title]);
});

test('after an executor dies, only its partitions are computed again', async () => {
  const faults = [{ when: { beforeJob: 1 }, fault: { kind: 'killExecutor', executor: 1 } }];
  const code = `const kept = sc.range(0, 4, 1, 2).map((n) => n).cache();\nawait kept.count();\nawait kept.count();`;
  const application = await applicationOf(code, { faults });
  const [stage] = outlineOf(buildDiagram(application, application.jobs.get(1)!), LATEST);
  expect(stage.children.at(-1)?.children.map(({ text }) => text)).toEqual([
    'Partition 0 · executor 0 · cache hit · cached in memory · 2 records: 0, 1',
    'Partition 1 · executor 0 · computed twice · cached in memory · 2 records: 2, 3',
  ]);
});
