// What a task does to read its pieces of files.
import { message } from '../../engine/events/message.ts';
import type { RunningTask } from '../../engine/executor/running-task.ts';
import { decodeText, readSplit, readWholeFile } from '../../engine/files/read-text.ts';
import type { FileSplit } from '../../engine/files/splits.ts';
import { currentInput } from '../functions/input-files.ts';
import { Batch } from '../operators/batch.ts';
import { operator, type Rows } from '../operators/operator.ts';
import type { Value } from '../values/value.ts';
import { hasHeader, recordsOf, TEXT_FORMATS } from './formats.ts';
import { isSet, type Reading } from './options.ts';
import { readParquet } from './parquet-read.ts';
import { decodeAs, encodingOf } from './text.ts';

/** `constants` are the values of the wanted columns that come from folders' names. */
export type Piece = FileSplit & { size: number; constants: Value[] };

function* parsePiece(piece: Piece, task: RunningTask, format: string, reading: Reading): Rows {
  const [{ options }, { path }, { files }] = [reading, piece, task.host];
  const bytes = isSet(options, 'wholetext') ? readWholeFile(files, path) : readSplit(files, piece);
  const encoding = format !== 'text' && encodingOf(options);
  const text = encoding ? decodeAs(encoding, bytes, options) : decodeText(bytes, path, task);
  let isTold = options.mode !== undefined || piece.start > 0;
  const onNulled = (record: string): void => {
    if (isTold) return;
    isTold = true;
    task.printer.notice(message('files.misfits', { path, record: record.slice(0, 100) }));
  };
  let skips = piece.start === 0 && hasHeader(format, options);
  for (const records of recordsOf(format, text, options)) {
    if (skips) skips = records.shift() === undefined;
    yield* TEXT_FORMATS[format].parse(records, { ...reading, onNulled });
  }
}

export const scanFiles = operator('scanFiles', function* ({ split, task }, format: string, reading: Reading) {
  const fields = reading.ordinals.map((ordinal) => reading.schema.fields[ordinal]);
  try {
    for (const piece of split as Piece[]) {
      currentInput.split = piece;
      const rows =
        format === 'parquet' ? readParquet(task.host.files, piece, fields) : parsePiece(piece, task, format, reading);
      for (const { length, slots } of rows)
        yield new Batch(length, [...slots, ...piece.constants.map((value) => new Array<Value>(length).fill(value))]);
    }
  } finally {
    currentInput.split = null;
  }
});
