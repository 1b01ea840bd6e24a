// The formats that are text, and how text is cut into their records.
import type { Message } from '../../engine/events/message.ts';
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
import { isByLine, linesOf } from './text.ts';

interface TextFormat {
  cut(text: string, options: Options): string[];
  /** Those of the pieces of text that are records. */
  records(pieces: string[], options: Options): string[];
  surprise?(path: string, records: string[], options: Options): Message | undefined;
  infer(files: Iterable<string[]>, options: Options): StructType;
  parse(records: string[], reading: Reading): Rows;
}

const cutLines = (text: string, options: Options): string[] => (isByLine(options) ? linesOf(text, options) : [text]);

export const TEXT_FORMATS: Record<string, TextFormat> = {
  csv: { cut: cutCsv, records: csvRecords, surprise: csvSurprise, infer: inferCsvSchema, parse: parseCsv },
  json: { cut: cutLines, records: jsonRecords, surprise: jsonSurprise, infer: inferJsonSchema, parse: parseJson },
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
  throw unsupported(`The format ${given} (there are csv, json, parquet and text)`);
}

const PART_LENGTH = 2 ** 17;

export const hasHeader = (format: string, options: Options): boolean => format === 'csv' && isSet(options, 'header');
/** Whether any line end is the end of a record. */
export const isPlain = (options: Options): boolean => isByLine(options) && options.linesep === undefined;

/** Cuts text after line ends. The strings made from one part are garbage before the next, which is cheap to collect. */
function* partsOf(text: string): Iterable<string> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf('\n', start + PART_LENGTH) + 1 || text.length;
    yield text.slice(start, end);
  }
}

export function* recordsOf(format: string, text: string, options: Options): Iterable<string[]> {
  const { cut, records } = TEXT_FORMATS[format];
  for (const part of isPlain(options) ? partsOf(text) : [text]) yield records(cut(part, options), options);
}
