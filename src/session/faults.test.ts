// Every library gives the same answer whatever is lost on the way.
import fc from 'fast-check';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { faultScripts } from '../engine/driver/faults.arbitrary.ts';
import { fuzzing } from '../engine/fuzzing.arbitrary.ts';
import { runProgram } from '../host/node/run-program.ts';

const TYPESCRIPT = {
  RDDs: `sc.setCheckpointDir(args[0]);
    const [seen, table] = [sc.longAccumulator(), sc.broadcast([3, 5])];
    const spread = sc.range(0, 60, 1, 3).map((n) => [(n * table.value[n % 2]) % 11, n]).repartition(4).cache();
    const sums = spread.reduceByKey((a, b) => a + b, 3);
    sums.checkpoint();
    await sums.foreach(() => seen.add(1));
    await sums.join(spread).map(([k, [sum, n]]) => sum * n + k).sortBy((n) => n).zipWithIndex().saveAsTextFile(args[0] + '/out');
    console.log(seen.value, await sc.textFile(args[0] + '/out').collect());`,
  SQL: `const t = spark.range(0, 90, 1, 3).selectExpr('id', 'id % 7 AS k').cache();
    t.createOrReplaceTempView('t');
    await spark.sql(\`SELECT /*+ MERGE(a) */ a.k, sum(b.id) AS total, rank() OVER (ORDER BY a.k DESC) AS place
      FROM t a JOIN t b ON a.id = b.k GROUP BY a.k ORDER BY total\`).show();
    await spark.sql('SELECT count(DISTINCT k) FROM t WHERE id IN (SELECT k * 3 FROM t)').show();
    await t.repartition(3).write.partitionBy('k').json(args[0] + '/out');
    await spark.read.json(args[0] + '/out').groupBy('k').sum('id').orderBy('k').show();`,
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
  ML: `import { KMeans, LabeledPoint, LogisticRegression, RandomForestClassifier } from 'shuffleboard/ml';
    const points = sc.range(0, 90, 1, 3).map((n) => new LabeledPoint(n % 7 < 3 ? 1 : 0, [n % 7, (n * n) % 11]));
    console.log((await new LogisticRegression({ regParam: 0.1, maxIter: 3 }).fit(points)).state);
    console.log((await new RandomForestClassifier({ numTrees: 2, maxDepth: 2 }).fit(points)).state);
    console.log((await new KMeans({ k: 3, maxIter: 2 }).fit(points.map((point) => point.features))).state);`,
  graphs: `import { Graph } from 'shuffleboard/graph';
    const graph = Graph.fromEdgeTuples(sc.range(0, 20, 1, 3).map((n) => [n % 9, (n * n + 1) % 9]), 0);
    console.log((await (await graph.staticPageRank(3)).vertices.collect()).sort());`,
};

const PYTHON = {
  RDDs: `seen = sc.accumulator(0)
spread = sc.range(0, 60, 1, 3).map(lambda n: (str(n * n % 11), n)).repartition(4).cache()
sums = spread.reduceByKey(max, 3)
sums.foreach(lambda _: seen.add(1))
print(seen.value, sums.join(spread).sample(False, 0.5, 1).sortByKey().zipWithIndex().collect())`,
  SQL: `from pyspark.sql import functions as F
t = sc.range(0, 60, 1, 3).map(lambda n: (n, n % 7)).toDF(["id", "k"]).withColumn("s", F.udf(str)("k")).cache()
print(t.join(t.groupBy("s").count(), "s").orderBy("id").rdd.map(tuple).collect())`,
  streams: `import sys
from pyspark.streaming import StreamingContext
ssc, batches = StreamingContext(sc, 0.02), []
ssc.checkpoint(sys.argv[1])
pairs = ssc.queueStream([range(n * 4) for n in range(4)]).map(lambda n: (n % 3, n)).window(0.04)
totals = pairs.updateStateByKey(lambda values, total: sum(values, total or 0))
totals.foreachRDD(lambda rdd: len(batches) < 4 and batches.append(sorted(rdd.collect())))
ssc.start()
while len(batches) < 4:
    ssc.awaitTerminationOrTimeout(0.01)
print(batches)`,
  ML: `from pyspark.mllib.recommendation import ALS
model = ALS.train(sc.range(0, 40, 1, 3).map(lambda n: (n % 5, n % 7, float(n % 3))), 2, 2, seed=1)
print(model.predict(1, 2))`,
};

const CASES = [
  ...Object.entries(TYPESCRIPT).map(([name, code]) => ({ name, code, language: 'typescript', runs: 10 })),
  ...Object.entries(PYTHON).map(([name, code]) => ({ name, code, language: 'python', runs: 3 })),
];

const root = mkdtempSync(join(tmpdir(), 'faults-'));
afterAll(() => rmSync(root, { recursive: true }));

test.for(CASES)('$name in $language under random faults', { timeout: 900_000 }, async ({ code, language, runs }) => {
  const run = (faults = [], conf = {}) =>
    runProgram(code, { language, executors: 3, args: [mkdtempSync(join(root, 'run-'))], faults, conf });
  const calm = await run();
  expect([calm.error, calm.output]).toEqual([null, expect.stringMatching(/\d/)]);
  const tasks = calm.events.filter(({ type }) => type === 'taskEnded').length;
  let injected = 0;
  const property = fc.asyncProperty(faultScripts(tasks), fc.boolean(), async (faults, speculates) => {
    const conf = { 'spark.speculation': String(speculates), 'spark.speculation.quantile': '0.3' };
    const { error, output, events } = await run(faults, conf);
    injected += events.filter(({ type }) => type === 'faultInjected').length;
    expect([error, output]).toEqual([null, calm.output]);
  });
  await fc.assert(property, { ...fuzzing(runs), endOnFailure: true });
  expect(injected).toBeGreaterThan(0);
});
