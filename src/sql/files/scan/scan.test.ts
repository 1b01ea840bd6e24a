import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../../engine/fuzzing.arbitrary.ts';
import { Batch } from '../../operators/batch.ts';
import * as T from '../../types/data-type.ts';
import { TEXT_FORMATS } from '../formats.ts';

const NUMBERS = ['0', '7', '-12', '-0', '2147483648', '123456789012345', '9007199254740993'];
const ODD = ['', ' ', '-', '1.', '.5', '01', '1e3', '1.2.3', '+1', 'NaN', 'NA', 'null', 'nul', 'x', '"', '""', '"a\\"'];
const ODDER = ['"a""b"', '"a\\nb"', 'a"b', '"a" ', '1,2', '\r', '\t', '[1]', '{}', '"7"', 'true', '1.5'];

/** Each type with its usual cells, as JSON writes them. */
const COLUMNS = [
  [T.INT, NUMBERS.slice(0, 4)],
  [T.LONG, NUMBERS],
  [T.DOUBLE, [...NUMBERS, '-0.0', '0.1', '0.30000000000000004']],
  [T.decimalOf(5, 2), ['1.005', '-3']],
  [T.BOOLEAN, ['true', 'false']],
  [T.STRING, ['"a"', '"é😀"', '"a,b"', '" "', '""']],
  [T.DATE, ['"2024-02-29"']],
];

const LINES = {
  csv: (cells) => cells.join(','),
  json: (cells) => `{${cells.flatMap((cell, at) => (cell === '' ? [] : `"c${at}":${cell}`)).join(', ')}}`,
};
const OPTIONS = [{}, {}, { nullvalue: 'NA' }, { nullvalue: '7' }, { escape: '"' }, { nanvalue: '7' }];

test.each(['csv', 'json'])('what the scanner reads of %s is what the parser reads', (format) => {
  const { scanner, cut, records, parse } = TEXT_FORMATS[format];
  const cellOf = ([, usual]) =>
    fc.oneof({ arbitrary: fc.constantFrom(...usual, ''), weight: 8 }, fc.constantFrom(...ODD, ...ODDER));
  const files = fc.array(fc.constantFrom(...COLUMNS), { minLength: 1, maxLength: 3 }).chain((columns) =>
    fc.record({
      schema: fc.constant(T.structOf(columns.map(([type], at) => T.field(`c${at}`, type)))),
      ordinals: fc.shuffledSubarray([...columns.keys()]),
      options: fc.constantFrom(...OPTIONS),
      parts: fc.array(fc.array(fc.tuple(...columns.map(cellOf)), { minLength: 1, maxLength: 3 }), { maxLength: 3 }),
      ends: fc.constantFrom(['\n', '\n'], ['\r\n', '\r\n'], ['\n', ''], ['\r', '']),
    }),
  );
  let scanned = 0;
  const property = fc.property(files, ({ parts, ends, ...reading }) => {
    const scan = scanner(reading);
    for (const rows of parts) {
      const text = rows.map(LINES[format]).join(ends[0]) + ends[1];
      const batch = scan(new TextEncoder().encode(text));
      if (!batch) continue;
      scanned++;
      const options = { ...reading.options, mode: 'FAILFAST' };
      const parsed = parse(records(cut(text, options), options), { ...reading, options });
      expect(batch.rows()).toEqual(Batch.concat(parsed, reading.ordinals.length).rows());
    }
  });
  fc.assert(property, fuzzing(1500));
  expect(scanned).toBeGreaterThan(500);
});
