import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { patternFormatter, patternParser } from '../values/datetime-pattern.ts';
import { javaRegex, quoteRegex } from '../values/java-regex.ts';
import { TimeZone } from '../values/time-zone.ts';

/** Each query, then the type and value of each column as Apache Spark 4.1.2 showed it in UTC, or its error. */
const ANSWERS = readFileSync(new URL('spark-answers.txt', import.meta.url), 'utf8');

test("functions give Spark's types, values and errors", async () => {
  const { output, error } = await runProgram(String.raw`
    spark.conf.set('spark.sql.session.timeZone', 'UTC');
    for (const text of ${JSON.stringify(ANSWERS.match(/^SELECT .*/gm))}) {
      console.log(text);
      try {
        const frame = spark.sql(text);
        const names = frame.columns.map((_, at) => 'c' + at);
        const pairs = names.flatMap((name) => ['typeof(' + name + ') AS t', name + ' AS v']);
        await frame.toDF(...names).selectExpr(...pairs).show(1, 0, true);
      } catch (error) {
        console.log('  error ' + (/\[([A-Z_]+)/.exec(error.message)?.[1] ?? error.message));
      }
      console.log();
    }`);
  expect(error).toBeNull();
  const answers = output.replace(/^-RECORD.*\n/gm, '').replace(/^ t +\| (.*?) *\n v +\|(.*?) *$/gm, '  $1$2');
  expect(answers.replace(/\n{3,}/g, '\n\n').trim()).toBe(ANSWERS.trim());
}, 60_000);

test('rows are grouped into every sliding window that holds their time, and into none without one', async () => {
  const { output, error } = await runProgram(`
    import { functions as F } from 'shuffleboard/sql';
    const events = spark.range(0, 4).selectExpr('timestamp_seconds(nullif(id, 3) * 4) AS time');
    const counts = events.groupBy(F.window('time', '10 seconds', '5 seconds')).count();
    const rows = await counts.selectExpr('unix_seconds(window.start) AS start', 'count').orderBy('start').collect();
    console.log(rows.map(({ start, count }) => start + ':' + count).join(' '));`);
  expect(error).toBeNull();
  expect(output).toBe('-5:2 0:3 5:1\n');
}, 30_000);

test('a time written by a pattern is read back by it', () => {
  const pattern = "d MMMM yyyy 'at' h:mm:ss.SSS a XXX";
  const zones = fc.constantFrom('UTC', 'Asia/Kolkata', 'America/New_York').map(TimeZone.of);
  const property = fc.property(fc.integer({ min: 0, max: 4e12 }), zones, (millis, zone) => {
    const text = patternFormatter(pattern, zone)(millis * 1000);
    expect(patternParser(pattern, TimeZone.of('UTC'))(text)).toBe(millis * 1000);
  });
  fc.assert(property, { seed: 1 });
});

test('any text, quoted, matches itself', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
    expect(new RegExp(`^${quoteRegex(text)}$`, 'u').test(text)).toBe(true);
    expect(javaRegex(`\\A\\Q${text}\\E\\z`).test(text)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});
