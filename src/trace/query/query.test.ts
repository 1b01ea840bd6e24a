import * as v from 'valibot';
import { expect, test } from 'vitest';
import { eventSchema } from '../../engine/events/schema.ts';
import { runProgram } from '../../host/node/run-program.ts';
import { intervalOf } from '../stream-view.ts';
import { traceOf } from '../trace.ts';
import { sampledUpTo } from './batches.ts';
import { chartOf } from './event-time.ts';
import { explainBatch } from './explain.ts';
import { outputTable, stateTable, type QueryTable } from './tables.ts';

const SIGHTINGS = [
  '12:01 owl,12:04 jay,12:07 owl',
  '12:12 jay,12:08 owl',
  '12:18 owl,12:03 jay',
  '12:24 jay,12:11 owl',
  '12:06 owl,12:27 owl',
];
const SEEN = `rate(1).selectExpr("explode(split(get(split('${SIGHTINGS.join(';')}', ';'), int(value)), ',')) AS line")
  .selectExpr("to_timestamp(left(line, 5), 'HH:mm') AS at", 'substr(line, 7) AS bird').withWatermark('at', '5 minutes')`;

/** The picture after each of a query's first batches. */
async function drawn(rows: string, mode: string, count = 6) {
  const { events, error } = await runProgram(`import { functions as F } from 'shuffleboard/sql';
    spark.conf.set('spark.sql.shuffle.partitions', 2);
    spark.conf.set('spark.sql.session.timeZone', 'Asia/Shanghai');
    const rate = (rows) => spark.readStream.format('rate-micro-batch').option('rowsPerBatch', rows).load();
    const query = await ${rows}.writeStream.outputMode('${mode}').format('memory').queryName('result').start();
    while ((query.lastProgress?.batchId ?? 0) < ${count}) await query.awaitTermination(10);
    await query.stop();`);
  expect(error).toBeNull();
  const run = traceOf(v.parse(v.array(eventSchema), JSON.parse(JSON.stringify(events)))).applications[0].stream!;
  const all = [...run.batches.values()];
  expect(intervalOf(run, all[0])).toBeNull();
  expect(events.filter(({ type }) => type === 'accumulatorCreated')).toEqual([]);
  const lines = (table: QueryTable | null) =>
    table!.rows.map(({ cells, change, before }) => [...cells, change, before].filter(Boolean).join(' '));
  return all.slice(0, count).map((last) => {
    const batches = sampledUpTo(all, last);
    const { rows: chartRows, timeText, lanes } = chartOf(batches, 0, () => 8);
    const row = chartRows.at(-1)!;
    const told = explainBatch(row, timeText).map(({ text }) => text);
    return { ...row, lanes, told, rows: lines(stateTable(batches, 0)), written: lines(outputTable(batches)) };
  });
}

const counted = (window: string) => `${SEEN}.groupBy(${window}, 'bird').count()`;

test('append mode writes a window as it closes, and later records of it are dropped', async () => {
  const batches = await drawn(counted("F.window('at', '10 minutes')"), 'append');
  expect(batches[2].told[0]).toBe(
    'jay at 12:03 is behind the watermark but counts, as its window is open until 12:10.',
  );
  expect(batches[2].rows).toEqual([
    '12:00–12:10 jay 2 changed 1',
    '12:00–12:10 owl 3',
    '12:10–12:20 jay 1',
    '12:10–12:20 owl 1 new',
  ]);
  expect(batches[2].written).toEqual([]);
  expect(batches[3].told[1]).toBe('The watermark, at 12:13, closes 12:00–12:10, which append mode now writes.');
  expect(batches[3].written.sort()).toEqual(['12:00–12:10 jay 2 new', '12:00–12:10 owl 3 new']);
  expect(batches[4].told[0]).toBe(
    'owl at 12:06 is dropped: its window ended at 12:10, and the watermark had reached 12:13.',
  );
}, 60_000);

test('a record can be late for one sliding window and not for the next, and never is in complete mode', async () => {
  const query = counted("F.window('at', '10 minutes', '5 minutes')");
  const [updated, complete] = [(await drawn(query, 'update'))[4], (await drawn(query, 'complete'))[4]];
  expect([updated.lanes, ...updated.points.map(({ fate }) => fate)]).toEqual([2, 'partly', 'accepted']);
  expect(updated.told[0]).toContain('dropped from its window that ended at 12:10');
  expect(complete.told[0]).toBe('owl at 12:06 is behind the watermark, but complete mode drops nothing.');
  expect(complete.written).toHaveLength(complete.rows.length);
}, 60_000);

test('sessions grow in a lane for each key, and duplicates are told from late records', async () => {
  const sessions = await drawn(counted("F.session_window('at', '5 minutes')"), 'append');
  expect(sessions[2].rows).toContain('12:03–12:09 jay 2 new');
  expect(new Set(sessions[2].bars.map(({ label, lane }) => `${label} ${lane}`))).toEqual(new Set(['jay 0', 'owl 1']));
  const firsts = await drawn(`${SEEN}.dropDuplicates(['bird'])`, 'append');
  expect(firsts[4].told).toEqual([
    'owl at 12:06 is dropped: the watermark had reached 12:13.',
    'owl at 12:27 is a duplicate: its key is in the state.',
  ]);
}, 60_000);

test('a large batch has exact counts and a bounded sample, in which a rare late record is', async () => {
  const last = (
    await drawn(
      `rate(20000).selectExpr('timestamp_seconds(if(value = 70001, 1, 100 + value div 100)) AS at', 'value % 500 AS key')
        .withWatermark('at', '10 seconds').groupBy(F.window('at', '1 minute'), 'key').count()`,
      'update',
      4,
    )
  )[3];
  expect(last.state.arrived).toEqual({ accepted: 19_999, late: 1, duplicate: 0 });
  expect(last.points.filter(({ fate }) => fate === 'late')).toMatchObject([{ label: '1' }]);
  expect(JSON.stringify(last.batch.sample).length).toBeLessThan(20_000);
}, 60_000);
