// compare: output
// Scala's windows and state. Unlike PySpark's, an inverse function is used however short the window is.
import { Milliseconds, StreamingContext, type DStream } from 'shuffleboard/streaming';

const batches = (n: number) => Milliseconds(250 * n);
const ssc = new StreamingContext(sc, batches(1));
ssc.checkpoint('checkpoints');
const queue = <T extends {}>(...lists: T[][]) => ssc.queueStream(lists.map((list) => sc.parallelize(list, 1)));
const seen: [string, number, string[]][] = [];

function watch<T>(name: string, stream: DStream<T>, n: number) {
  const kept: string[] = [];
  seen.push([name, n, kept]);
  const text = (record: unknown): string => (Array.isArray(record) ? `(${record.map(text)})` : String(record));
  stream.foreachRDD(async (rdd) => {
    if (kept.length < n) kept.push((await rdd.collect()).map(text).sort().join(' '));
  });
}

const add = (a: number, b: number) => a + b;
const sub = (a: number, b: number) => a - b;

const numbers = queue([1, 2], [30], [4, 5, 6], [70]);
watch('window(2)', numbers.window(batches(2)), 6);
watch('window(3, 2)', numbers.window(batches(3), batches(2)), 3);
watch('window of windows', numbers.window(batches(2), batches(2)).window(batches(4)), 3);
watch('count', numbers.count(), 5);
watch('countByWindow', numbers.countByWindow(batches(2), batches(1)), 6);
watch('reduceByWindow sum', numbers.reduceByWindow(add, sub, batches(4), batches(2)), 3);
watch('reduceByWindow max', numbers.reduceByWindow((a, b) => Math.max(a, b), batches(2), batches(2)), 3);

const birds = queue(...['owl jay owl', 'jay', 'wren jay', 'wren', 'jay jay', 'wren'].map((line) => line.split(' ')));
const ones = birds.map((bird) => [bird, 1]);
watch('no inverse', ones.reduceByKeyAndWindow(add, batches(3), batches(2), 1), 3);
watch('inverse, short', ones.reduceByKeyAndWindow(add, sub, batches(4), batches(2), 1), 3);
watch('inverse, long', ones.reduceByKeyAndWindow(add, sub, batches(5), batches(1), 1), 6);
watch('inverse, filtered', ones.reduceByKeyAndWindow(add, sub, batches(5), batches(1), 1, ([, n]) => n > 0), 6);
watch('countByValueAndWindow', birds.countByValueAndWindow(batches(2), batches(2), 1), 3);
watch('groupByKeyAndWindow', ones.groupByKeyAndWindow(batches(2), batches(1)).mapValues((all) => all.length), 4);

const moves = queue<[string, number]>([['ann', 5], ['cy', 2], ['ann', 1]], [['bo', -20]], [['bo', 4], ['cy', 1]]);
const opening = sc.parallelize<[string, number]>([['ann', 10], ['bo', 20]], 1);
watch('balance', moves.updateStateByKey((amounts, before) => amounts.reduce(add, before ?? 0) || null, 1, opening), 4);
watch('batches idle', moves.updateStateByKey((amounts, before) => (amounts.length > 0 ? 0 : before! + 1), 1), 4);

ssc.start();
while (seen.some(([, n, kept]) => kept.length < n)) await ssc.awaitTerminationOrTimeout(100);
await ssc.stop();
for (const [name, , kept] of seen) console.log(`${name}: ${kept.map((batch) => `[${batch}]`).join(' ')}`);
