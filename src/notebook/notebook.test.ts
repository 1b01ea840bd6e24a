import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedTexts, fuzzing } from '../engine/fuzzing.arbitrary.ts';
import { LIMITS } from '../engine/limits.ts';
import { declaredLanguage, readIpynb, writeIpynb } from './ipynb.ts';
import {
  mapCells,
  newCell,
  sourceOf,
  splitCell,
  typedCells,
  withCellAt,
  withSource,
  withType,
  withTypedCells,
} from './notebook.ts';
import { NO_OUTPUTS, withCellEvents } from './outputs.ts';

const FILE = {
  cells: [
    {
      attachments: { 'a.png': { 'image/png': 'AA==' } },
      cell_type: 'markdown',
      id: 'a',
      metadata: { x: [1] },
      source: '# 标题',
    },
    {
      cell_type: 'code',
      execution_count: 7,
      id: 'b',
      metadata: { tags: ['t'] },
      outputs: [{ name: 'stdout', output_type: 'stream', text: ['1\n'] }],
      source: ['print(1)\n', ''],
    },
  ],
  metadata: { colab: { name: 'lab' }, kernelspec: { language: 'python' } },
  nbformat: 4,
  nbformat_minor: 5,
};
const TEXT = `${JSON.stringify(FILE, null, 1)}\n`;

test('a file that Jupyter wrote comes back to the byte', () => {
  expect(writeIpynb(readIpynb(TEXT))).toBe(TEXT);
});

test('an edit changes only its own cell, and a new cell has an id only where the format has them', () => {
  const edited = mapCells(readIpynb(TEXT), (cell) => (cell.json.id === 'b' ? withSource(cell, 'a\nb') : cell));
  const longer = withCellAt(edited, 2, newCell('code', '', 'new'));
  const added = { cell_type: 'code', metadata: {}, source: [], execution_count: null, outputs: [] };
  expect(JSON.parse(writeIpynb(longer)).cells).toEqual([
    FILE.cells[0],
    { ...FILE.cells[1], source: ['a\n', 'b'] },
    { ...added, id: 'new' },
  ]);
  expect(JSON.parse(writeIpynb({ ...longer, rest: { nbformat_minor: 4 } })).cells[2]).toEqual(added);
});

test('a cell of another type has only the fields of that type, and changing back loses no image', () => {
  const swap = (notebook) =>
    mapCells(notebook, (cell) => withType(cell, cell.json.cell_type === 'code' ? 'markdown' : 'code'));
  const swapped = swap(readIpynb(TEXT));
  const [code, prose] = JSON.parse(writeIpynb(swapped)).cells;
  expect([code.attachments, code.outputs, prose.outputs]).toEqual([undefined, [], undefined]);
  expect(swap(swapped).cells[0].json).toEqual(FILE.cells[0]);
});

test('splitting a cell loses nothing but the line break at the cut', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom('a', '\n', ' ') }), fc.nat(12), (source, at) => {
    const halves = splitCell(newCell('code', source), at).map(sourceOf);
    expect(['', '\n', '\n\n'].map((gap) => halves.join(gap))).toContain(source);
  });
  fc.assert(property, fuzzing(100));
});

test('what was typed is laid over an older copy, whose outputs stay', () => {
  const older = readIpynb(TEXT);
  const newer = withCellAt(
    mapCells(older, (cell) => withSource(cell, 'changed')),
    0,
    newCell('raw', 'first'),
  );
  expect(withTypedCells(older, typedCells(newer))).toEqual(newer);
});

test('a damaged file is read or refused', () => {
  const property = fc.property(damagedTexts([TEXT], ['null', '{}', '[]']), (text) => {
    const notebook = readIpynb(text);
    expect(notebook === null || declaredLanguage(readIpynb(writeIpynb(notebook))) === declaredLanguage(notebook)).toBe(
      true,
    );
  });
  fc.assert(property, fuzzing(300));
});

test('prints join, stop at the limit, and leave room for the error', () => {
  const print = (text) => ({ type: 'output', stream: 'stdout', text });
  const error = { name: 'ValueError', message: 'bad', site: { source: 3, line: 2 } };
  const events = [print('a'), print('b'.repeat(LIMITS.cellCharacters)), print('c'), { type: 'sourceEnded', error }];
  const [text, notice, failure, ...rest] = withCellEvents(NO_OUTPUTS, events, 3).outputs;
  expect([text.text.length, text.text.slice(0, 2), rest]).toEqual([LIMITS.cellCharacters, 'ab', []]);
  expect(notice.data['text/plain']).toContain('as much as a cell keeps');
  expect(failure.traceback).toEqual(['ValueError on line 2: bad']);
});
