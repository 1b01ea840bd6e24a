// RDDs with no parent. The driver gives each partition a split that says what to read.
import { readWholeFile } from '../../engine/files/read-bytes.ts';
import { decodeText, readLines } from '../../engine/files/read-text.ts';
import type { InputFile } from '../../engine/files/input-files.ts';
import type { FileSplit } from '../../engine/files/splits.ts';
import { decodeBatch, type RecordBatch } from '../records/batch.ts';
import { computation } from '../records/format.ts';
import { Records } from '../records/records.ts';

export interface RangeSplit {
  start: number;
  step: number;
  length: number;
}

export const readSlice = computation('readSlice', ({ split, tap }) =>
  Records.ofBatch(decodeBatch(split as Uint8Array), tap),
);

export const readRange = computation('readRange', ({ split, tap }) => {
  const data = split as RangeSplit;
  tap.expect(data.length);
  return Records.from({ kind: 'range', data }, tap);
});

export const readTextSplit = computation('readTextSplit', ({ split, task, tap }) => {
  const lines = readLines(split as FileSplit, task);
  const first: string[] = lines.next().value ?? [];
  tap.expect(first.length);
  function* batches(): Iterable<RecordBatch> {
    yield { keys: null, values: first };
    for (const values of lines) yield { keys: null, values };
  }
  return Records.from({ kind: 'values', data: batches() }, tap);
});

export const readWholeFiles = computation('readWholeFiles', ({ split, task, tap }) => {
  function* read(): Iterable<[string, string]> {
    for (const { path } of split as InputFile[]) {
      yield [`file:${path}`, decodeText(readWholeFile(task.host.files, path), path, task)];
    }
  }
  return Records.ofIterable(read(), tap);
});

export const readObjectFiles = computation('readObjectFiles', ({ split, task, tap }) =>
  Records.ofBatch(decodeBatch(task.host.files.read((split as InputFile).path)), tap),
);
