// What these files read as is in the conformance cases saved_csv and saved_json, with Spark's answers.
import fc from 'fast-check';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { damagedTexts, fuzzing } from '../../engine/fuzzing.arbitrary.ts';
import { runProgram } from '../../host/node/run-program.ts';
import { say } from '../../messages/say.ts';
import { Batch } from '../operators/batch.ts';
import { field, STRING, structOf } from '../types/data-type.ts';
import { cutCsv, splitterOf } from './csv-fields.ts';
import { csvWriter, inferCsvSchema } from './csv.ts';
import { compactText, JsonParser } from './json-parser.ts';

async function read(content, reader, options = {}) {
  const path = join(mkdtempSync(join(tmpdir(), 'files-')), 'saved');
  writeFileSync(path, content);
  const code = `await spark.read.options(${JSON.stringify(options)}).${reader}(args[0]).cache().collect()`;
  const { error, events } = await runProgram(code, { args: [path] });
  return { error, notices: events.flatMap((event) => (event.type === 'notice' ? say(event.message) : [])) };
}

const INFERRING = "option('inferSchema', true).csv";

test.each([
  ['a;b\n1;2', "schema('a int, b int').csv", 'sep=";"'],
  ['sep=;\na;b', 'csv', 'Remove that line'],
  ['Stock\na,b', 'csv', 'title'],
  ['Stock\nMay\na,b\n1,2', 'csv', 'title'],
  ['a ,b\n1,2', 'csv', 'ignoreTrailingWhiteSpace'],
  ['Stock,,\na,b,c', 'csv', 'title'],
  ['a, b\n1, 2', 'csv', 'ignoreLeadingWhiteSpace'],
  ['a,b\n"Ann ""A""",1', 'csv', 'escape='],
  ['a,b\n1,"x\ny"', 'csv', 'multiLine'],
  [Buffer.from('\uFEFFa,b\r\n', 'utf16le'), 'csv', 'encoding=UTF-16'],
  [Buffer.from('a\nZoë', 'latin1'), 'csv', 'UTF-8'],
  ['a\n02/01/2024', "schema('a date').csv", '"02/01/2024"'],
  ['[{"a":1},\n{"a":2}]', 'json', 'multiLine'],
  ['{"a":1}{"a":2}', 'json', 'only the first'],
  ['a\n31/12/2024\n01/01/2025', INFERRING, 'dateFormat'],
  ['a,b\n900,x\n"1,200",y', INFERRING, 'regexp_replace'],
  ['a,b\n1,x\nn/a,y', INFERRING, 'nullValue="n/a"'],
  ['a,b\nkg,\n1,x\n2,y', INFERRING, 'row of units'],
  ['a,b\n1,5\n2,6\nTotal,11', INFERRING, 'row of totals'],
  ['a,b,\n1,2,\n3,4,', 'csv', 'ends its lines with a separator'],
  ['a\n1', "option('inferShema', true).csv", 'The nearest is inferSchema'],
])('%j read by %s gets a notice with %s', async (content, reader, remedy) => {
  const { error, notices } = await read(content, reader, { header: true });
  expect([error, notices[0]]).toEqual([null, expect.stringContaining(remedy)]);
});

test.each([
  ['\uFEFFa,b,c\r\n"x, \\"y\\"","",5" nail\r\n\r\n', 'csv'],
  ['{"a":[1]}\r\n\r\n{"b":"{"}\r\n', 'json'],
  ['a,b,c\nAnn,1,\nn/a,2,7\n7,3,', INFERRING],
])('%j gets no notice', async (content, reader) => {
  expect(await read(content, reader, { header: true })).toEqual({ error: null, notices: [] });
});

test.each([
  ['json', { locale: 'de' }, 'locale=de is not supported'],
  ['csv', { columnPruning: false }, 'columnPruning=false is not supported'],
  ['csv', { encoding: 'cp1252' }, 'legacy.javaCharsets'],
])('%s with %j is refused by name', async (reader, options, message) => {
  expect((await read('{}', reader, options)).error?.message).toContain(message);
});

test('the JSON parser agrees with JSON.parse on all that that accepts, and never throws', () => {
  const parser = new JsonParser();
  const texts = fc.oneof(fc.json(), damagedTexts(['{"a":[1,-2.5e3,true,null],"b\\u00e9\\n":{"c":"\\"x"}}']));
  const property = fc.property(texts, (text) => {
    const parsed = parser.parse(text);
    let expected;
    try {
      expected = JSON.parse(text);
    } catch {
      return;
    }
    expect(JSON.stringify(JSON.parse(compactText(parsed)))).toBe(JSON.stringify(expected));
  });
  fc.assert(property, fuzzing(500));
});

test('CSV that is written is read back', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab",;\\\n é'), minLength: 1 });
  const dialect = fc.record({ sep: fc.constantFrom(',', ';', '\\t'), escape: fc.constantFrom('\\', '"') });
  const schema = structOf([field('a', STRING), field('b', STRING)]);
  const property = fc.property(fc.array(fc.tuple(cell, cell)), dialect, (rows, options) => {
    const keepsSpace = { ignoreleadingwhitespace: 'false', ignoretrailingwhitespace: 'false' };
    const text = csvWriter(
      schema,
      { ...options, ...keepsSpace },
      '',
    )(Batch.ofRows(rows, 2))
      .strings()
      .join('\n');
    expect(cutCsv(text, { ...options, multiline: 'true' }).map(splitterOf(options))).toEqual(rows);
  });
  fc.assert(property, fuzzing(200));
});

test('a string that JavaScript cannot hold is refused with the limit', async () => {
  const { error } = await runProgram(`await spark.sql("select length(repeat('ab', 400000000))").collect()`);
  expect(error?.message).toContain('536,870,888 characters');
});

test('the records that inference passes over would have widened no type', () => {
  const cells = fc.constantFrom(
    ...'|1|-7|2147483648|9999999999999999999|1.5|1e3|true|x|"a,b"|"|2024-02-28|2023-02-29|2024-04-31|2024-01-30 23:59:59.5|2024-01-01T24:00:00'.split(
      '|',
    ),
  );
  const records = fc.tuple(cells, cells).map((pair) => pair.join(','));
  const property = fc.property(records, records, (first, second) => {
    // A limit turns the passing over off.
    const infer = (more) => inferCsvSchema([[first], [second]], { inferschema: 'true', ...more });
    expect(infer({})).toEqual(infer({ maxcolumns: '9' }));
  });
  fc.assert(property, fuzzing(1000));
});
