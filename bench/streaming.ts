// The twin of streaming.py.
import { Seconds, StreamingContext } from 'shuffleboard/streaming';

const [interval, batches] = args.map(Number);
const ssc = new StreamingContext(sc, Seconds(interval));
ssc.checkpoint('checkpoints');
const texts = Array.from({ length: 100 }, (_, n) => `w${n % 7} w${n % 11} w${n % 50}`);
const totals = ssc
  .queueStream([], true, sc.parallelize(texts, 2))
  .flatMap((line) => line.split(' '))
  .map((word) => [word, 1])
  .reduceByKey((a, b) => a + b)
  .updateStateByKey((counts, total) => (total ?? 0) + (counts[0] ?? 0));
let latencies: number[] = [];
let done = 0;

function liveMegabytes(): number {
  globalThis.gc();
  return globalThis.process.memoryUsage().heapUsed / 1e6;
}

totals.foreachRDD(async (rdd, time) => {
  if (done === batches) return;
  const sum = (await rdd.collect()).reduce((all, [, total]) => all + total, 0);
  if (sum !== 300 * (done + 1)) throw new Error(`Batch ${done + 1} has a total of ${sum}.`);
  latencies = [...latencies.slice(-19), Date.now() - time.milliseconds];
  if ((done + 1) % 1000 === 0) {
    const inTasks = await sc.range(0, 2, 1, 2).map(liveMegabytes).max();
    const heaps = `${liveMegabytes().toFixed(1)} MB on the driver, ${inTasks.toFixed(1)} MB on an executor`;
    console.log(`batch ${done + 1}: heap ${heaps}`);
  }
  done++;
});
ssc.start();
while (done < batches) await ssc.awaitTerminationOrTimeout(200);
await ssc.stop();
console.log(`latency ${latencies.sort((a, b) => a - b)[latencies.length >> 1]} ms`);
