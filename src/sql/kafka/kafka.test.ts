import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { pageOf } from '../../host/node/servers/kafka-records.ts';
import { sizeOf } from '../../servers/kafka/offsets.ts';
import { readingOf } from './options.ts';
import { limitedTo, splitRanges, totalOf } from './ranges.ts';

const ranges = (...sizes: number[]) =>
  sizes.map((size, partition) => ({ topic: 't', partition, fromOffset: 10, untilOffset: 10 + size }));

test('a limit is shared among the partitions, and starves none', () => {
  expect(limitedTo(8, ranges(6, 18, 1, 0))).toEqual({ t: { 0: 11, 1: 15, 2: 11, 3: 10 } });
});

test('ranges are split as on Spark, and keep every offset', () => {
  expect(splitRanges(ranges(6, 18, 6), 7, Infinity).map(sizeOf)).toEqual([6, 3, 3, 4, 4, 4, 6]);
  const [sizes, counts] = [fc.array(fc.nat(50)), fc.integer({ min: 1, max: 20 })];
  const property = fc.property(sizes, counts, counts, (given, least, longest) => {
    const split = splitRanges(ranges(...given), least, longest);
    expect(totalOf(split)).toBe(totalOf(ranges(...given)));
    expect(split.filter((range) => sizeOf(range) < 1 || sizeOf(range) > longest)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  [{ startingoffsets: 'latest' }, "can't be latest"],
  [{ startingoffsets: '{"t":[1]' }, 'startingOffsets must be such as'],
  [{ assign: '{"t":[0]}' }, 'Only one of'],
  [{ 'kafka.ssl.truststore.location': 'x' }, 'kafka.ssl.truststore.location'],
])('%j is refused by name', (options, named) => {
  expect(() => readingOf({ 'kafka.bootstrap.servers': 'b', subscribe: 't', ...options }, 'batch')).toThrow(named);
});

test('a page leaves out what is before its range, markers and aborted transactions', () => {
  const [IN_TRANSACTION, MARKER] = [16, 48];
  const batches = [0, IN_TRANSACTION, MARKER, IN_TRANSACTION, MARKER, IN_TRANSACTION].map((attributes, at) => ({
    attributes,
    producerId: 1n,
    firstOffset: BigInt(9 + at),
    lastOffsetDelta: 0,
    firstTimestamp: 0n,
    records: [{ key: null, value: null, headers: [], offsetDelta: 0, timestampDelta: 0n }],
  }));
  const aborted = [10n, 14n].map((firstOffset) => ({ producerId: 1n, firstOffset }));
  const { messages, next } = pageOf(ranges(9)[0], batches as never, aborted);
  expect([messages.map(({ offset }) => offset), next]).toEqual([[12], 15]);
});

test('with no broker, built-in topics take what is written and typed, for queries and batches', async () => {
  const { output, error, events } = await runProgram(`const at = { 'kafka.bootstrap.servers': 'localhost:9092' };
await spark.sql("SELECT 'a' AS value").write.format('kafka').options({ ...at, topic: 'in' }).save();
const rows = spark.readStream.format('kafka').options({ ...at, subscribe: 'in', startingOffsets: 'earliest' }).load();
const query = await rows.selectExpr('upper(string(value)) AS value').writeStream.format('kafka')
  .options({ ...at, topic: 'out', checkpointLocation: ${JSON.stringify(mkdtempSync(join(tmpdir(), 'kafka-')))} }).start();
await query.processAllAvailable();
sc.application.driver.stream.obey({ kind: 'send', feed: { kind: 'kafka', name: 'in' }, messages: [{ text: 'b' }] });
await query.processAllAvailable();
console.log(JSON.stringify(query.lastProgress.sources[0].endOffset));
const written = spark.read.format('kafka').options({ ...at, subscribePattern: 'o.*', startingOffset: 'latest' }).load();
console.log((await written.selectExpr('concat(topic, partition, offset, string(value)) AS text').collect()).map(({ text }) => text).join());`);
  expect({ output, error }).toEqual({ output: '{"in":{"0":1,"1":1}}\nout00A,out10B\n', error: null });
  const notices = events.flatMap((event) => (event.type === 'notice' ? event.message : []));
  expect(notices.at(-1)?.args).toEqual({ format: 'kafka', name: 'startingoffset', nearest: 'startingoffsets' });
});
