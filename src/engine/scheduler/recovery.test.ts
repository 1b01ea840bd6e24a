// What is computed again, and where, counted in tasks.
import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import type { EngineEvent, EventOf, Fault } from '../events/schema.ts';

const ofType = <Type extends EngineEvent['type']>(events: EngineEvent[], type: Type) =>
  events.filter((event): event is EventOf<Type> => event.type === type);

/** Runs an action twice, with a fault in between, and gives each job's tasks. */
async function runTwice(rdd: string, fault?: Fault) {
  const faults = fault ? [{ when: { beforeJob: 1 }, fault }] : [];
  const code = `const rdd = ${rdd}; console.log(await rdd.count(), await rdd.count());`;
  const { events, output, error } = await runProgram(code, { faults });
  expect(error).toBeNull();
  const ends = ofType(events, 'taskEnded');
  const tasks = ofType(events, 'taskStarted').map((task) => ({
    ...ends.find((end) => end.task === task.task)!,
    ...task,
  }));
  return { events, output, first: tasks.filter(({ job }) => job === 0), second: tasks.filter(({ job }) => job === 1) };
}

const CACHED = 'sc.range(0, 40, 1, 4).cache()';
const SHUFFLED = 'sc.range(0, 40, 1, 4).groupBy((n) => n % 6, 2)';

test('a task goes to the executor that has its partition cached', async () => {
  const { first, second } = await runTwice(CACHED);
  const places = (tasks: typeof first) => tasks.map(({ partition, executor }) => [partition, executor]).sort();
  expect(places(second)).toEqual(places(first));
  expect(second.map(({ partitions }) => partitions[0].source)).toEqual(['cache', 'cache', 'cache', 'cache']);
});

test('only the cached partitions of a dead executor are computed again', async () => {
  const { first, second, output } = await runTwice(CACHED, { kind: 'killExecutor', executor: 1 });
  const lost = first.filter(({ executor }) => executor === 1).map(({ partition }) => partition);
  const computed = second
    .filter(({ partitions }) => partitions[0].source === 'computed')
    .map(({ partition }) => partition);
  expect([output, computed.sort()]).toEqual(['40 40\n', lost.sort()]);
});

test('only the map outputs of a dead executor are written again', async () => {
  const { first, second, output } = await runTwice(SHUFFLED, { kind: 'killExecutor', executor: 0 });
  const lost = first
    .filter(({ shuffleWrite, executor }) => shuffleWrite && executor === 0)
    .map(({ partition }) => partition);
  const written = second.filter(({ shuffleWrite }) => shuffleWrite).map(({ partition }) => partition);
  expect([output, written.sort()]).toEqual(['6 6\n', lost.sort()]);
});

test('a failed fetch reruns the one map task whose output is gone', async () => {
  const { second, output } = await runTwice(SHUFFLED, { kind: 'dropMapOutput', shuffle: 0, partition: 2 });
  expect(second.map(({ outcome }) => outcome)).toContain('fetchFailed');
  expect([output, second.filter(({ shuffleWrite }) => shuffleWrite).map(({ partition }) => partition)]).toEqual([
    '6 6\n',
    [2],
  ]);
});

test('a full cache evicts the RDD that was used longest ago', async () => {
  const { events } = await runProgram(
    `const [a, b, c] = [0, 1, 2].map(() => sc.range(0, 1000, 1, 1).cache());
    for (const rdd of [a, b, a, c]) await rdd.count();`,
    { executors: 1, conf: { 'spark.shuffleboard.cacheMemory': '10k' } },
  );
  const changes = ofType(events, 'blocksChanged').flatMap((event) => event.changes);
  expect(changes.map(({ change, rdd }) => `${change} ${rdd}`)).toEqual([
    'stored 0',
    'stored 1',
    'evicted 1',
    'stored 2',
  ]);
});

test('a broadcast goes once to each executor that needs it', async () => {
  const { events } = await runProgram(`const table = sc.broadcast([1, 2]), unused = sc.broadcast(0);
    for (const turn of [0, 1]) await sc.range(0, 8, 1, 8).map((n) => table.value[turn]).count();`);
  expect(ofType(events, 'broadcastSent').map(({ broadcast, executor }) => [broadcast, executor])).toEqual([
    [0, 0],
    [0, 1],
  ]);
});

test('an RDD that is unpersisted while its job runs keeps no block', async () => {
  const { events, output } = await runProgram(`const rdd = ${CACHED};
    const counting = rdd.count();
    rdd.unpersist();
    console.log(await counting, await rdd.cache().count());`);
  const sources = ofType(events, 'taskEnded').map(({ partitions }) => partitions[0].source);
  expect([output, sources]).toEqual(['40 40\n', Array(8).fill('computed')]);
  expect(ofType(events, 'blocksChanged')).toHaveLength(4);
});
