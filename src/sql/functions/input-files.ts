// Which file a row was read from.
import type { FileSplit } from '../../engine/files/splits.ts';
import { LONG, STRING, type DataType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { family, type Declaration } from './declaration.ts';
import { rememberLast } from './remember-last.ts';

/** Set by a scan while its batches pass through the stage. As in Spark, it says nothing after a shuffle or a cache. */
export const currentInput: { split: FileSplit | null } = { split: null };

const ofInput = (
  help: string,
  returns: DataType,
  read: (split: FileSplit) => Value,
  otherwise: Value,
): Declaration => ({
  help,
  signature: '',
  returns,
  volatile: true,
  run: () => (currentInput.split ? read(currentInput.split) : otherwise),
});

const urlOf = rememberLast((path) => `file://${path.replace(/[\s"%<>\\^`{|}#?[\]]/g, encodeURIComponent)}`);

export const INPUT_FILES = family({
  input_file_name: ofInput(
    'The file that the row was read from, or an empty string.',
    STRING,
    ({ path }) => urlOf(path),
    '',
  ),
  input_file_block_start: ofInput("Where the row's part of its file starts, or -1.", LONG, ({ start }) => start, -1),
  input_file_block_length: ofInput(
    "The length of the row's part of its file, or -1.",
    LONG,
    ({ start, end }) => end - start,
    -1,
  ),
});
