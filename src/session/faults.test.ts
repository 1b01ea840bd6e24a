// Every library gives the same answer whatever is lost on the way. RUNS=250 makes it a thousand runs.
import fc from 'fast-check';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { faultScripts } from '../engine/driver/faults.arbitrary.ts';
import { runProgram } from '../host/node/run-program.ts';

const PROGRAMS = {
  SQL: `const t = spark.range(0, 90, 1, 3).selectExpr('id', 'id % 7 AS k').cache();
    t.createOrReplaceTempView('t');
    await spark.sql(\`SELECT /*+ MERGE(a) */ a.k, sum(b.id) AS total, rank() OVER (ORDER BY a.k DESC) AS place
      FROM t a JOIN t b ON a.id = b.k GROUP BY a.k ORDER BY total\`).show();
    await spark.sql('SELECT count(DISTINCT k) FROM t WHERE id IN (SELECT k * 3 FROM t)').show();`,
  streams: `import { Milliseconds, StreamingContext } from 'shuffleboard/streaming';
    const ssc = new StreamingContext(sc, Milliseconds(5));
    const pairs = ssc.queueStream([1, 2, 3, 4].map((n) => sc.range(n * 4))).map((n) => [n % 3, n]);
    const windowed = pairs.reduceByKeyAndWindow((a, b) => a + b, Milliseconds(10), Milliseconds(5));
    sc.setCheckpointDir(args[0]);
    const totals = pairs.updateStateByKey((values, total) => values.reduce((a, b) => a + b, total ?? 0));
    const batches = [];
    await new Promise((done) => {
      totals.join(windowed).foreachRDD(async (rdd) => batches.push((await rdd.collect()).sort()) === 4 && done());
      ssc.start();
    });
    await ssc.stop();
    console.log(JSON.stringify(batches.slice(0, 4)));`,
  ML: `import { KMeans, LabeledPoint, LogisticRegression } from 'shuffleboard/ml';
    const points = sc.range(0, 90, 1, 3).map((n) => new LabeledPoint(n % 7 < 3 ? 1 : 0, [n % 7, (n * n) % 11]));
    console.log((await new LogisticRegression({ regParam: 0.1, maxIter: 3 }).fit(points)).state);
    console.log((await new KMeans({ k: 3, maxIter: 2 }).fit(points.map((point) => point.features))).state);`,
  graphs: `import { Graph } from 'shuffleboard/graph';
    const graph = Graph.fromEdgeTuples(sc.range(0, 20, 1, 3).map((n) => [n % 9, (n * n + 1) % 9]), 0);
    console.log((await (await graph.staticPageRank(3)).vertices.collect()).sort());`,
};

test.for(Object.entries(PROGRAMS))('%s under random faults', { timeout: 900_000 }, async ([, code]) => {
  const options = { executors: 3, args: [mkdtempSync(join(tmpdir(), 'faults-'))] };
  const calm = await runProgram(code, options);
  expect([calm.error, calm.output]).toEqual([null, expect.stringMatching(/\d/)]);
  const tasks = calm.events.filter(({ type }) => type === 'taskEnded').length;
  const property = fc.asyncProperty(faultScripts(tasks), async (faults) => {
    const { error, output } = await runProgram(code, { ...options, faults });
    expect([error, output]).toEqual([null, calm.output]);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 10), endOnFailure: true });
});
