import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { EngineEvent } from '../../../engine/events/schema.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { EMPTY_TRANSCRIPT, isAligned, rowsBy, withEvents, type Transcript } from './transcript.ts';

const printed = (text: string, task: number | null = null): EngineEvent => ({
  type: 'output',
  time: 0,
  stream: 'stdout',
  text,
  executor: task,
  task,
});
const texts = ({ rows }: Transcript) => rows.flatMap((row) => (row.kind === 'text' ? [row.text] : []));

test('rows are the lines printed, however the text was cut up', () => {
  const pieces = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '\n') }));
  const sameLines = fc.property(pieces, (parts) => {
    const transcript = parts.reduce((before, part) => withEvents(before, [printed(part)]), EMPTY_TRANSCRIPT);
    expect(texts(transcript)).toEqual(parts.join('').match(/.*\n|.+/g) ?? []);
  });
  fc.assert(sameLines, { seed: 11 });
});

test('a task does not finish the driver’s line', () => {
  expect(texts(withEvents(EMPTY_TRANSCRIPT, [printed('a'), printed('b\n', 1)]))).toEqual(['a', 'b\n']);
});

test.each([
  ['lines', 'x\n'.repeat(3 * LIMITS.outputLines), 2 * LIMITS.outputLines],
  ['characters', 'x'.repeat(3 * LIMITS.outputCharacters), LIMITS.outputCharacters],
])('past the limit on %s there is one notice, and an error still shows', (_, flood, kept) => {
  const failure: EngineEvent = {
    type: 'sourceEnded',
    time: 0,
    source: 0,
    error: { name: 'Error', message: 'late', site: null },
  };
  const transcript = withEvents(EMPTY_TRANSCRIPT, [printed(flood), printed('more'), failure]);
  expect(texts(transcript).join('')).toHaveLength(kept);
  expect(transcript.rows.slice(-3).map(({ kind }) => kind)).toEqual(['text', 'notice', 'error']);
  expect(withEvents(transcript, [printed('more')])).toBe(transcript);
});

test('a replay sees only the lines that were printed by its moment', () => {
  const transcript = withEvents(EMPTY_TRANSCRIPT, [printed('a\nb\n'), printed('c'), printed('d\n')], 10);
  expect([9, 10, 11, 12].map((now) => rowsBy(transcript, now).length)).toEqual([0, 2, 2, 3]);
});

test('tables and trees are not wrapped, and prose and lists are', () => {
  const aligned = ['+---+----+', '| id|name|', ' |-- id: long', '-RECORD 0---', ' id  | 1', '0   1  Ada', ':  +- Scan'];
  expect(aligned.filter((line) => !isAligned(line))).toEqual([]);
  expect(["[('a', 1), ('b', 2)]", 'The count is 3.'].filter(isAligned)).toEqual([]);
});
