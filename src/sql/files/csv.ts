// CSV as Spark reads and writes it.
import { errors } from '../../messages/en/errors/formats.ts';
import { ColumnBuilder } from '../../rdd/records/column.ts';
import type { Texts } from '../columns/texts.ts';
import { runtimeError } from '../errors.ts';
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import {
  field,
  innerTypes,
  isNumeric,
  STRING,
  structOf,
  VOID,
  type DataType,
  type StructType,
} from '../types/data-type.ts';
import { formatterOf, utf8 } from '../values/format.ts';
import { escapePattern } from '../values/java-regex.ts';
import type { MapValue, Value } from '../values/value.ts';
import { cellReader, settledRecords, widenedBy } from './csv-cells.ts';
import { separatorOf, splitterOf } from './csv-fields.ts';
import { hasAny, writeLines, type CellFormat } from './lines.ts';
import {
  corruptColumn,
  isSet,
  keepsMalformed,
  nameMatcher,
  textWriter,
  type Options,
  type Reading,
} from './options.ts';

function firstOf(parts: Iterable<string[]>): string | undefined {
  for (const records of parts) if (records.length > 0) return records[0];
  return undefined;
}

/** The records are read only until every column is known to be text. */
function inferTypes(
  parts: Iterable<string[]>,
  header: string | undefined,
  width: number,
  options: Options,
): DataType[] {
  let types = new Array<DataType>(width).fill(VOID);
  for (const records of parts) {
    const isOpen = types.map((type) => type !== STRING);
    if (!isOpen.includes(true)) break;
    const settled = settledRecords(types, options);
    const rows = records
      .filter((record) => !settled?.test(record) && record !== header)
      .map(splitterOf(options, isOpen));
    const cellsAt = (at: number): string[] => rows.map((row) => row[at]);
    types = types.map((type, at) => (isOpen[at] ? widenedBy(type, cellsAt(at), options) : type));
  }
  return types;
}

/** `parts` gives the records some at a time, from the start each time that it is read. */
export function inferCsvSchema(parts: Iterable<string[]>, options: Options, sample = parts): StructType {
  const [hasHeader, head] = [isSet(options, 'header'), firstOf(parts)];
  const first = head === undefined ? [] : splitterOf(options)(head);
  const types = inferTypes(
    isSet(options, 'inferschema') ? sample : [],
    hasHeader ? head : undefined,
    first.length,
    options,
  );
  const uses = new Map<string, number>();
  for (const title of first) uses.set(title.toLowerCase(), (uses.get(title.toLowerCase()) ?? 0) + 1);
  const nameOf = (title: string, at: number): string => {
    if (!hasHeader || !title || title === options.nullvalue) return `_c${at}`;
    return uses.get(title.toLowerCase()) === 1 ? title : title + at;
  };
  return structOf(first.map((title, at) => field(nameOf(title, at), types[at] === VOID ? STRING : types[at])));
}

/** With `enforceSchema=false`, the header must name each column that is read as the schema does. */
export function checkHeader(header: string, path: string, { schema: { fields }, ordinals, options }: Reading): void {
  const names = fields.map(({ name }) => name).filter((name) => name !== corruptColumn(options));
  const read = ordinals.map((ordinal) => names.indexOf(fields[ordinal].name)).filter((at) => at >= 0);
  const [titles, isSame] = [splitterOf(options)(header), nameMatcher(options)];
  const fitsWidth = read.length < names.length || titles.length === names.length;
  if (fitsWidth && read.every((at) => isSame(titles[at] ?? '', names[at]))) return;
  throw runtimeError('FAILED_READ_FILE.NO_HINT', errors.headerMismatch(path, titles.join(', '), names.join(', ')));
}

/** As in Spark, a record is malformed only for what is wrong in the columns that are read. */
export function parseCsv(records: string[], { schema: { fields }, ordinals, options, onNulled }: Reading): Rows {
  const corrupt = fields.findIndex(({ name }) => name === corruptColumn(options));
  const width = fields.length - Number(corrupt >= 0);
  const positions = ordinals.map((ordinal) =>
    ordinal === corrupt ? -1 : ordinal - Number(corrupt >= 0 && ordinal > corrupt),
  );
  const readers = ordinals.map((ordinal) => cellReader(fields[ordinal].dataType, options));
  const checksWidth = positions.filter((position) => position >= 0).length === width;
  const wanted = Array.from({ length: Math.max(-1, ...positions) + 1 }, (_, at) => positions.includes(at));
  const split = splitterOf(options, checksWidth ? undefined : wanted);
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

/** Trims and quotes a cell's text. */
function cellWriter(options: Options): (text: string) => string {
  const { quote = '"', escape = '\\', emptyvalue = quote + quote } = options;
  const [separator, quotesAll] = [separatorOf(options), isSet(options, 'quoteall')];
  const [trimsStart, trimsEnd] = ['leading', 'trailing'].map((end) => isSet(options, `ignore${end}whitespace`, true));
  const anyQuote = isSet(options, 'escapequotes', true) ? '' : '^';
  const special = new RegExp(`${escapePattern(separator)}|[\\r\\n]|${anyQuote}[${escapePattern(quote)}]`);
  const escapable = new RegExp(`[${escapePattern(quote + escape)}]`, 'g');
  return (given: string): string => {
    const trimmed = trimsStart ? given.trimStart() : given;
    const text = trimsEnd ? trimmed.trimEnd() : trimmed;
    return text === ''
      ? emptyvalue
      : quotesAll || special.test(text)
        ? quote + text.replace(escapable, (mark) => escape + mark) + quote
        : text;
  };
}

export const csvHeader = ({ fields }: StructType, options: Options): string =>
  fields.map(({ name }) => cellWriter(options)(name)).join(separatorOf(options));

/** Only `to_csv` writes nested values. NULL inside one leaves out the space before it too, unless it is given a text. */
function valueWriter(type: DataType, options: Options): (value: Value) => string {
  const writers = innerTypes(type).map((inner) => valueWriter(inner, options));
  const nothing = options.nullvalue === undefined ? '' : ` ${options.nullvalue}`;
  const part = (value: Value, writer: number, space: string): string =>
    value === null ? nothing : space + writers[writer](value);
  switch (type.kind) {
    case 'array':
      return (items) => `[${(items as Value[]).map((item, at) => part(item, 0, at ? ' ' : ''))}]`;
    case 'struct':
      return (items) => `{${(items as Value[]).map((item, at) => part(item, at, at ? ' ' : ''))}}`;
    case 'map':
      return (map) => {
        const { keys, values } = map as MapValue;
        return `{${keys.map((key, at) => `${writers[0](key)} ->${part(values[at], 1, ' ')}`).join(', ')}}`;
      };
    default:
      return type.kind === 'binary' ? formatterOf(type, 'UTC', 'show') : textWriter(type, options);
  }
}

/** Tells by their bytes that `cellWriter` would leave some cells as they are. */
function verbatimTest(options: Options): CellFormat['isVerbatim'] {
  const isSpecial = new Uint8Array(256).fill(Number(isSet(options, 'quoteall')));
  for (const byte of utf8.encoder.encode(`\r\n${separatorOf(options)}${options.quote ?? '"'}`)) isSpecial[byte] = 1;
  const mayBeSpace = (byte: number): boolean => byte <= 32 || byte > 127;
  return ({ bytes, offsets, length }, isNull) => {
    for (let row = 0; row < length; row++) {
      if (isNull?.[row]) continue;
      if (offsets[row] === offsets[row + 1]) return false;
      if (mayBeSpace(bytes[offsets[row]]) || mayBeSpace(bytes[offsets[row + 1] - 1])) return false;
    }
    return !hasAny(bytes, isSpecial);
  };
}

/** Gives a line for each row, with its end. */
export function csvWriter({ fields }: StructType, options: Options, end: string): (rows: Batch) => Texts {
  const [cell, separator, { nullvalue = '' }] = [cellWriter(options), separatorOf(options), options];
  const keepsNumbers = !isSet(options, 'quoteall') && !/[\w.+-]/.test(separator + (options.quote ?? ''));
  const cells = fields.map(({ dataType: type }): CellFormat => {
    const text = valueWriter(type, options);
    const write = keepsNumbers && isNumeric(type) ? text : (value: Value) => cell(text(value));
    return { type, ifNull: nullvalue, write, isVerbatim: write === text ? () => true : verbatimTest(options) };
  });
  return (rows) => writeLines(rows, cells, { open: '', separator, close: end });
}
