// The twin of windows.py.
import { Milliseconds, StreamingContext, type DStream } from 'shuffleboard/streaming';
import { size, time } from './timing.ts';

const BATCHES = 8;
const [length, interval] = [Milliseconds(20), Milliseconds(5)];
const keys = Math.floor(size / 100);
const add = (a: number, b: number): number => a + b;
const batch = (number: number) =>
  sc
    .range(0, Math.floor(size / BATCHES), 1, 2)
    .map((i): [string, number] => [`user-${(i * 7919 + number) % keys}`, i % 9]);

type Operation = (pairs: DStream<[string, number]>) => DStream<unknown>;

async function run(operation: Operation): Promise<number> {
  const ssc = new StreamingContext(sc, interval);
  ssc.checkpoint('checkpoints');
  const counts: number[] = [];
  operation(ssc.queueStream(Array.from({ length: BATCHES }, (_, number) => batch(number)))).foreachRDD(async (rdd) => {
    if (counts.length < BATCHES) counts.push(await rdd.count());
  });
  ssc.start();
  while (counts.length < BATCHES) await ssc.awaitTerminationOrTimeout(5);
  await ssc.stop(false);
  return counts.reduce(add);
}

const operations: Record<string, Operation> = {
  window: (pairs) => pairs.window(length, interval),
  countByWindow: (pairs) => pairs.countByWindow(length, interval),
  countByValueAndWindow: (pairs) => pairs.countByValueAndWindow(length, interval),
  reduceByKeyAndWindow: (pairs) => pairs.reduceByKeyAndWindow(add, length, interval),
  'reduceByKeyAndWindow-inverse': (pairs) => pairs.reduceByKeyAndWindow(add, (a, b) => a - b, length, interval),
  groupByKeyAndWindow: (pairs) => pairs.groupByKeyAndWindow(length, interval),
  updateStateByKey: (pairs) => pairs.updateStateByKey((values, total) => values.reduce(add, total ?? 0)),
};
for (const [name, operation] of Object.entries(operations)) await time(name, () => run(operation));
