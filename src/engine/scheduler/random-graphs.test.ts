// The scheduler on random lineages, with its inputs in random order. The simulated cluster checks the invariants.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../fuzzing.arbitrary.ts';
import type { RddNode } from '../lineage/rdd-node.ts';
import { ERROR, lineageOf, SimulatedCluster } from './simulated-cluster.arbitrary.ts';

const shapes = fc.array(
  fc.record({
    kind: fc.constantFrom('source', 'map', 'union', 'shuffle', 'shuffle', 'join', 'join'),
    parents: fc.tuple(fc.nat(1), fc.nat(20)),
    partitions: fc.integer({ min: 1, max: 4 }),
    cached: fc.constantFrom(false, false, false, true),
  }),
  { minLength: 1, maxLength: 14, size: 'max' },
);

const confs = fc.constantFrom(
  { 'spark.master': 'local[2,3]' },
  { 'spark.master': 'local[2,3]', 'spark.speculation': 'true', 'spark.speculation.quantile': '0.25' },
);

const everyPartition = (rdd: RddNode) => ({ rdd, partitions: [...Array(rdd.numPartitions).keys()] });

function some<Item>(items: Iterable<Item>, n: number, visit: (item: Item, at: number) => unknown) {
  const all = [...items];
  if (all.length > 0) visit(all[n % all.length], n % all.length);
}

type Step = (cluster: SimulatedCluster, n: number, rdds: RddNode[]) => void;

const PROGRESS: Record<string, Step> = {
  prepare: (cluster, n) => some(cluster.preparing, n, (_, at) => cluster.prepare(at)),
  finish: (cluster, n) => some(cluster.running.values(), n, (task) => cluster.finish(task)),
};

/** None of these may fail a job. */
const DISTURBANCES: Record<string, Step> = {
  count: (cluster, n, rdds) => some(rdds, n, (rdd) => cluster.submit(everyPartition(rdd))),
  first: (cluster, n, rdds) => some(rdds, n, (rdd) => cluster.submit({ rdd, partitions: [0] })),
  writeShuffle(cluster, n, rdds) {
    const shuffles = rdds.flatMap(({ dependencies }) => dependencies.filter(({ shuffle }) => shuffle !== null));
    some(shuffles, n, (writes) => cluster.submit({ writes }));
  },
  wait: (cluster, n) => cluster.wait(n * 5),
  pace: (cluster, n) => cluster.tell({ type: 'paceChanged', paceMs: (n % 2) * 50 }),
  addExecutor: (cluster) => cluster.addExecutor(),
  killExecutor: (cluster, n) => some(cluster.executors.keys(), n, (executor) => cluster.loseExecutor(executor)),
  dropUnnoticed: (cluster, n) => some(cluster.executors.values(), n, (held) => some(held, n, (id) => held.delete(id))),
  unpersist: (cluster, n, rdds) =>
    some(rdds, n, (rdd) => {
      rdd.storage = null;
      cluster.locations.removeRdd(rdd.id);
    }),
};

const FAILURES: Record<string, Step> = {
  throw: (cluster, n) =>
    some(cluster.running.keys(), n, (task) => cluster.tell({ type: 'taskFailed', task, error: ERROR })),
  crash: (cluster, n) => some(cluster.executors.keys(), n, (executor) => cluster.loseExecutor(executor, ERROR)),
  cancel: (cluster, n) =>
    some(cluster.openJobs.keys(), n, (job) => cluster.tell({ type: 'jobCancelled', job, error: ERROR })),
  refuse: (cluster) =>
    some(cluster.preparing.splice(0, 1), 0, ({ stage }) => cluster.tell({ type: 'stageRefused', stage, error: ERROR })),
};

function stepsOf(rare: Record<string, Step>) {
  const name = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom('prepare', 'finish', 'finish') },
    { weight: 1, arbitrary: fc.constantFrom(...Object.keys(rare)) },
  );
  return fc.array(fc.tuple(name, fc.nat(500)), { maxLength: 300, size: 'max' });
}

function play(rdds: RddNode[], conf, steps: [string, number][]) {
  const cluster = new SimulatedCluster(conf);
  for (let executor = 0; executor < 3; executor++) cluster.addExecutor();
  cluster.submit(everyPartition(rdds.at(-1)));
  for (const [name, n] of steps) ({ ...PROGRESS, ...DISTURBANCES, ...FAILURES })[name](cluster, n, rdds);
  cluster.settle();
  return cluster;
}

test('every job succeeds, whatever is lost on the way', () => {
  const property = fc.property(shapes, confs, stepsOf(DISTURBANCES), (graph, conf, steps) => {
    expect(play(lineageOf(graph), conf, steps).failedJobs).toEqual([]);
  });
  fc.assert(property, fuzzing(100));
});

test('failed and cancelled jobs leave the scheduler fit for the next', () => {
  const property = fc.property(shapes, confs, stepsOf({ ...DISTURBANCES, ...FAILURES }), (graph, conf, steps) => {
    const rdds = lineageOf(graph);
    const cluster = play(rdds, conf, steps);
    const failed = cluster.failedJobs.length;
    for (const rdd of rdds) cluster.submit(everyPartition(rdd));
    cluster.settle();
    expect(cluster.failedJobs).toHaveLength(failed);
  });
  fc.assert(property, fuzzing(100));
});

test('with nothing lost, no map output is written twice, however jobs overlap', () => {
  const { count, first, writeShuffle, wait } = DISTURBANCES;
  const property = fc.property(shapes, confs, stepsOf({ count, first, writeShuffle, wait }), (graph, conf, steps) => {
    const { successes } = play(lineageOf(graph), conf, steps);
    const written = successes.flatMap(({ stage, partition }) =>
      stage.writes ? `${stage.writes.shuffle} ${partition}` : [],
    );
    expect(written).toEqual([...new Set(written)]);
  });
  fc.assert(property, fuzzing(100));
});
