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
import type { Scanner } from './scan/cells.ts';
import { csvScanner } from './scan/csv.ts';
import { jsonScanner } from './scan/json.ts';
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
  scanner?(reading: Reading): Scanner | undefined;
}

const cutLines = (text: string, options: Options): string[] => (isByLine(options) ? linesOf(text, options) : [text]);

export const TEXT_FORMATS: Record<string, TextFormat> = {
  csv: {
    cut: cutCsv,
    records: csvRecords,
    surprise: csvSurprise,
    infer: inferCsvSchema,
    parse: parseCsv,
    scanner: csvScanner,
  },
  json: {
    cut: cutLines,
    records: jsonRecords,
    surprise: jsonSurprise,
    infer: inferJsonSchema,
    parse: parseJson,
    scanner: jsonScanner,
  },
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

/** Lines that have been decoded. Their bytes are kept if they are plain lines of valid UTF-8. */
interface Part {
  records(): string[];
  bytes?: Uint8Array;
}

export function* partsOf(
  files: FileSystem,
  split: FileSplit,
  format: string,
  options: Options,
  task?: RunningTask,
): Iterable<Part> {
  const { cut, records } = TEXT_FORMATS[format];
  const bytes = isSet(options, 'wholetext') ? readWholeFile(files, split.path) : readSplit(files, split);
  const encoding = format !== 'text' && encodingOf(options);
  for (const part of isPlain(options) && !cutsCharacters(options) ? inWholeLines(bytes) : [bytes]) {
    const text = encoding ? decodeAs(encoding, part, options) : decodeText(part, split.path, task);
    const isUsual = isPlain(options) && !encoding && !text.includes('\uFFFD');
    yield { records: () => records(cut(text, options), options), bytes: isUsual ? part : undefined };
  }
}

/** The records of a split, some at a time. */
export function* recordsIn(files: FileSystem, split: FileSplit, format: string, options: Options): Iterable<string[]> {
  for (const part of partsOf(files, split, format, options)) yield part.records();
}
