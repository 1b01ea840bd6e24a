// CSV as Spark reads and writes it.
import { ColumnBuilder } from '../../rdd/records/column.ts';
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import { field, structOf, type StructType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { cellReader, inferType } from './csv-cells.ts';
import { escapePattern, separatorOf, splitterOf } from './csv-fields.ts';
import { corruptColumn, isSet, keepsMalformed, textWriter, type Options, type Reading } from './options.ts';

/** `files` gives the records of each file, and is read only as far as is needed. */
export function inferCsvSchema(files: Iterable<string[]>, options: Options): StructType {
  const [split, hasHeader, infers] = [splitterOf(options), isSet(options, 'header'), isSet(options, 'inferschema')];
  let head: string | undefined;
  let rows: string[][] = [];
  for (const records of files) {
    head ??= records[0];
    if (infers) rows = rows.concat(records.filter((record) => !hasHeader || record !== head).map(split));
    else if (head) break;
  }
  const first = head ? split(head) : [];
  const uses = new Map<string, number>();
  for (const title of first) uses.set(title.toLowerCase(), (uses.get(title.toLowerCase()) ?? 0) + 1);
  const nameOf = (title: string, at: number): string => {
    if (!hasHeader || !title || title === options.nullvalue) return `_c${at}`;
    return uses.get(title.toLowerCase()) === 1 ? title : title + at;
  };
  const cellsAt = (at: number): string[] => rows.map((row) => row[at]);
  return structOf(first.map((title, at) => field(nameOf(title, at), inferType(cellsAt(at), options))));
}

/** As in Spark, a record is malformed only for what is wrong in the columns that are read. */
export function parseCsv(records: string[], { schema: { fields }, ordinals, options, onNulled }: Reading): Rows {
  const corrupt = fields.findIndex(({ name }) => name === corruptColumn(options));
  const width = fields.length - Number(corrupt >= 0);
  const positions = ordinals.map((ordinal) =>
    ordinal === corrupt ? -1 : ordinal - Number(corrupt >= 0 && ordinal > corrupt),
  );
  const split = splitterOf(
    options,
    fields.map((_, at) => positions.includes(at)),
  );
  const readers = ordinals.map((ordinal) => cellReader(fields[ordinal].dataType, options));
  const checksWidth = positions.filter((position) => position >= 0).length === width;
  const [row, { nullvalue = '' }] = [new Array<Value>(ordinals.length), options];
  const columns = ordinals.map(() => new ColumnBuilder());
  let length = 0;
  for (const record of records) {
    const cells = split(record);
    let isMalformed = checksWidth && cells.length !== width;
    for (let at = 0; at < row.length; at++) {
      const cell = positions[at] < 0 ? undefined : cells[positions[at]];
      if (cell === undefined || cell === nullvalue) row[at] = null;
      else if ((row[at] = readers[at](cell)) === null && cell !== '') isMalformed = true;
    }
    if (isMalformed && !keepsMalformed(record, options)) continue;
    if (isMalformed && corrupt < 0) onNulled?.(record);
    for (let at = 0; at < row.length; at++) columns[at].push(isMalformed && positions[at] < 0 ? record : row[at]);
    length++;
  }
  return [
    new Batch(
      length,
      columns.map((column) => column.finish()),
    ),
  ];
}

export function formatCsv(rows: Batch, { fields }: StructType, options: Options): string[] {
  const { quote = '"', escape = '\\', nullvalue = '', emptyvalue = quote + quote } = options;
  const [separator, quotesAll] = [separatorOf(options), isSet(options, 'quoteall')];
  const [trimsStart, trimsEnd] = ['leading', 'trailing'].map((end) => isSet(options, `ignore${end}whitespace`, true));
  const anyQuote = isSet(options, 'escapequotes', true) ? '' : '^';
  const special = new RegExp(`${escapePattern(separator)}|[\\r\\n]|${anyQuote}[${escapePattern(quote)}]`);
  const escapable = new RegExp(`[${escapePattern(quote + escape)}]`, 'g');
  const cell = (given: string): string => {
    const trimmed = trimsStart ? given.trimStart() : given;
    const text = trimsEnd ? trimmed.trimEnd() : trimmed;
    return text === ''
      ? emptyvalue
      : quotesAll || special.test(text)
        ? quote + text.replace(escapable, (mark) => escape + mark) + quote
        : text;
  };
  const writers = fields.map(({ dataType }) => textWriter(dataType, options));
  const lines = rows
    .rows()
    .map((row) => row.map((value, at) => (value === null ? nullvalue : cell(writers[at](value)))).join(separator));
  return isSet(options, 'header') ? [fields.map(({ name }) => cell(name)).join(separator), ...lines] : lines;
}
