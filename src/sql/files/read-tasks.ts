// What a task does to read its pieces of files.
import { message } from '../../engine/events/message.ts';
import type { RunningTask } from '../../engine/executor/running-task.ts';
import { DamagedFileError } from '../../engine/files/read-bytes.ts';
import type { FileSplit } from '../../engine/files/splits.ts';
import { Vector } from '../columns/vector.ts';
import { runtimeError, SqlError } from '../errors.ts';
import { currentInput } from '../functions/input-files.ts';
import { Batch } from '../operators/batch.ts';
import { operator, type Rows } from '../operators/operator.ts';
import type { Value } from '../values/value.ts';
import { checkHeader } from './csv.ts';
import { hasHeader, partsOf, TEXT_FORMATS } from './formats.ts';
import { isSet, type Reading } from './options.ts';
import { readParquet } from './parquet/read.ts';

/** `constants` are the values of the wanted columns that come from folders' names. */
export type Piece = FileSplit & { constants: Value[] };

function* parsePiece(piece: Piece, task: RunningTask, format: string, reading: Reading): Rows {
  const [{ options }, { path }] = [reading, piece];
  let isTold = options.mode !== undefined || piece.start > 0;
  const onNulled = (record: string): void => {
    if (isTold) return;
    isTold = true;
    task.printer.notice(message('files.misfits', { path, record: record.slice(0, 100) }));
  };
  let skips = piece.start === 0 && hasHeader(format, options);
  const scan = TEXT_FORMATS[format].scanner?.(reading);
  for (const part of partsOf(task.host.files, piece, format, options, task)) {
    const scanned = !skips && part.bytes && scan?.(part.bytes);
    if (scanned) {
      yield scanned;
      continue;
    }
    const records = part.records();
    const header = skips ? records.shift() : undefined;
    if (header !== undefined && !isSet(options, 'enforceschema', true)) checkHeader(header, path, reading);
    skips &&= header === undefined;
    yield* TEXT_FORMATS[format].parse(records, { ...reading, onNulled });
  }
}

function* readPiece(piece: Piece, task: RunningTask, format: string, reading: Reading): Rows {
  const [{ schema, ordinals, options }, { path }] = [reading, piece];
  const fields = ordinals.map((ordinal) => schema.fields[ordinal]);
  const giveUp = (option: string, condition: string, cause: string): void => {
    if (!isSet(options, option)) throw new SqlError('SparkException', `FAILED_READ_FILE.${condition}`, cause);
    task.printer.notice(message('files.ignored', { path }));
  };
  if (!task.host.files.stat(path))
    return giveUp(
      'ignoremissingfiles',
      'FILE_NOT_EXIST',
      `${path} is gone. Read the files again, or run REFRESH TABLE.`,
    );
  try {
    yield* format === 'parquet'
      ? readParquet(task.host.files, piece, fields, options, reading.pushed)
      : parsePiece(piece, task, format, reading);
  } catch (error) {
    if (!(error instanceof DamagedFileError)) throw error;
    giveUp('ignorecorruptfiles', 'NO_HINT', error.message);
  }
}

function checkStillThere({ host }: RunningTask, path: string): void {
  if (host.files.stat(path)) return;
  const text = `${path} was removed after it was listed, as by an overwrite. Read the DataFrame anew, or run REFRESH TABLE.`;
  throw runtimeError('FAILED_READ_FILE.FILE_NOT_EXIST', text);
}

/** `order` picks the output from the files' columns followed by the folders'. */
export const scanFiles = operator(
  'scanFiles',
  function* ({ split, task }, format: string, reading: Reading, order: number[]) {
    try {
      for (const piece of split as Piece[]) {
        checkStillThere(task, piece.path);
        currentInput.split = piece;
        for (const { length, slots } of readPiece(piece, task, format, reading)) {
          const all = [...slots, ...piece.constants.map((value) => Vector.repeating(value, length))];
          yield new Batch(
            length,
            order.map((at) => all[at]),
          );
        }
      }
    } finally {
      currentInput.split = null;
    }
  },
);
