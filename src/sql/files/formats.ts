// The formats that are text, and how text is cut into their records.
import type { Message } from '../../engine/events/message.ts';
import type { RunningTask } from '../../engine/executor/running-task.ts';
import type { FileSystem } from '../../engine/files/file-system.ts';
import { readSplit, readWholeFile } from '../../engine/files/read-bytes.ts';
import { decodeText, inWholeLines } from '../../engine/files/read-text.ts';
import type { FileSplit } from '../../engine/files/splits.ts';
import { unsupported } from '../errors.ts';
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import { field, STRING, structOf, type StructType } from '../types/data-type.ts';
import { csvRecords, cutCsv } from './csv-fields.ts';
import { inferCsvSchema, parseCsv } from './csv.ts';
import { inferJsonSchema } from './json-schema.ts';
import { jsonRecords, parseJson } from './json.ts';
import { isSet, type Options, type Reading } from './options.ts';
import { csvSurprise, jsonSurprise } from './surprises.ts';
import { cutsCharacters, decodeAs, encodingOf, isByLine, linesOf } from './text.ts';
import { inferXmlFiles, parseXmlFiles, xmlDocuments } from './xml.ts';

interface TextFormat {
  cut(text: string, options: Options): string[];
  /** Those of the pieces of text that are records. */
  records(pieces: string[], options: Options): string[];
  surprise?(path: string, records: string[], options: Options): Message | undefined;
  /** With a `sample`, the types come from that alone. */
  infer(parts: Iterable<string[]>, options: Options, sample?: Iterable<string[]>): StructType;
  parse(records: string[], reading: Reading): Rows;
}

const cutLines = (text: string, options: Options): string[] => (isByLine(options) ? linesOf(text, options) : [text]);

export const TEXT_FORMATS: Record<string, TextFormat> = {
  csv: { cut: cutCsv, records: csvRecords, surprise: csvSurprise, infer: inferCsvSchema, parse: parseCsv },
  json: { cut: cutLines, records: jsonRecords, surprise: jsonSurprise, infer: inferJsonSchema, parse: parseJson },
  xml: { cut: (text) => [text], records: xmlDocuments, infer: inferXmlFiles, parse: parseXmlFiles },
  text: {
    cut: cutLines,
    records: (lines) => lines,
    infer: () => structOf([field('value', STRING)]),
    parse: (records, { ordinals }) => [
      new Batch(
        records.length,
        ordinals.map(() => records),
      ),
    ],
  },
};

export function formatNamed(given: string): string {
  const name = given.toLowerCase().replace(/.*\./, '');
  if (name === 'parquet' || Object.hasOwn(TEXT_FORMATS, name)) return name;
  throw unsupported(`The format ${given} (the formats of files are csv, json, parquet, text and xml)`);
}

export const hasHeader = (format: string, options: Options): boolean => format === 'csv' && isSet(options, 'header');
/** Whether any line end is the end of a record. */
const isPlain = (options: Options): boolean => isByLine(options) && options.linesep === undefined;

export const canSplit = (format: string, options: Options): boolean =>
  format === 'parquet' || (isPlain(options) && !encodingOf(options));

/** The records of a split, some at a time. */
export function* recordsIn(
  files: FileSystem,
  split: FileSplit,
  format: string,
  options: Options,
  task?: RunningTask,
): Iterable<string[]> {
  const { cut, records } = TEXT_FORMATS[format];
  const bytes = isSet(options, 'wholetext') ? readWholeFile(files, split.path) : readSplit(files, split);
  const encoding = format !== 'text' && encodingOf(options);
  for (const part of isPlain(options) && !cutsCharacters(options) ? inWholeLines(bytes) : [bytes]) {
    const text = encoding ? decodeAs(encoding, part, options) : decodeText(part, split.path, task);
    yield records(cut(text, options), options);
  }
}
