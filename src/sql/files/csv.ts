// CSV as Spark reads and writes it. Its escape is the backslash, and a line break ends a record unless `multiLine` is set.
import { splitLines } from '../../engine/files/read-text.ts';
import { ColumnBuilder } from '../../rdd/records/column.ts';
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import {
  BOOLEAN,
  DATE,
  DOUBLE,
  field,
  INT,
  isIntegral,
  LONG,
  STRING,
  structOf,
  TIMESTAMP,
  type DataType,
  type StructType,
} from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import { corruptColumn, isSet, keepsMalformed, textReader, textWriter, type Options, type Reading } from './options.ts';

/** Each type can widen to those after it in its list, and to a string. */
const WIDENINGS = [[INT, LONG, DOUBLE], [DATE, TIMESTAMP], [BOOLEAN]];
const INFERRED_FORMS: Record<string, RegExp> = {
  date: /^\d{4}-\d\d?-\d\d?$/,
  timestamp: /^\d{4}-\d\d?-\d\d?/,
  boolean: /^(true|false)$/i,
};

const separatorOf = (options: Options): string => (options.sep ?? options.delimiter ?? ',').replace('\\t', '\t') || ',';
const escapePattern = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');

/** Matches a quoted field from its opening quote, capturing what is inside. An escape before anything else is itself. */
function quotedPattern({ quote = '"', escape = '\\' }: Options): string {
  const [q, e] = [quote, escape].map(escapePattern);
  return quote === escape || !escape ? `${q}((?:[^${q}]|${q}${q})*)` : `${q}((?:[^${q}${e}]|${e}[^]?)*)`;
}

/** With `wanted`, the fields at other positions are left empty. */
function splitterOf(options: Options, wanted?: boolean[]): (record: string) => string[] {
  const { quote = '"', escape = '\\', nullvalue = '' } = options;
  const separator = separatorOf(options);
  const [trimsStart, trimsEnd] = [
    isSet(options, 'ignoreleadingwhitespace'),
    isSet(options, 'ignoretrailingwhitespace'),
  ];
  const trim = (text: string): string =>
    trimsStart ? (trimsEnd ? text.trim() : text.trimStart()) : trimsEnd ? text.trimEnd() : text;
  const [q, e, s] = [quote || '\0', escape, separator].map(escapePattern);
  const quoted = new RegExp(
    `${trimsStart ? ' *' : ''}${quotedPattern({ quote: quote || '\0', escape })}(?:${q} *(?=${s}|$)|$)`,
    'y',
  );
  const escaped = new RegExp(`${e}(${q}|${e})`, 'g');
  return (record) => {
    const fields: string[] = [];
    const mayQuote = quote !== '' && record.includes(quote);
    for (let at = 0, end = 0; at <= record.length; at = end + separator.length) {
      if (mayQuote) quoted.lastIndex = at;
      const match = mayQuote && quoted.exec(record);
      // A field whose quotes do not pair up is taken as it stands, up to the next separator.
      end = match ? quoted.lastIndex : record.indexOf(separator, at);
      if (end < 0) end = record.length;
      if (wanted && !wanted[fields.length]) fields.push('');
      else fields.push(match ? match[1].replace(escaped, '$1') : trim(record.slice(at, end)) || nullvalue);
    }
    return fields;
  };
}

export function csvRecords(text: string, options: Options): string[] {
  const { comment, quote = '"' } = options;
  const record = `(?:(?<=^|\\n|${escapePattern(separatorOf(options))})${quotedPattern(options)}${escapePattern(quote)}|[^\\r\\n])+`;
  const records = isSet(options, 'multiline') && quote ? (text.match(new RegExp(record, 'g')) ?? []) : splitLines(text);
  return records.filter(
    (line) => (line.charCodeAt(0) > 32 || line.trim() !== '') && !(comment && line.startsWith(comment)),
  );
}

export function inferType(cells: string[], options: Options): DataType {
  const present = cells.filter((cell) => cell && cell !== options.nullvalue);
  const fits = (type: DataType): boolean => {
    const read = textReader(type, options);
    const form = isIntegral(type) ? /^\S+$/ : options[`${type.kind}format`] ? undefined : INFERRED_FORMS[type.kind];
    return present.every((cell) => form?.test(cell) !== false && read(cell) !== null);
  };
  return (present.length > 0 && WIDENINGS.flat().find(fits)) || STRING;
}

/** Says why a file will probably not read as its user expects. */
function surpriseIn([first, second]: string[][], options: Options): string | undefined {
  const other = first.length === 1 && [';', '\t', '|'].find((mark) => first[0].includes(mark));
  if (other && (options.sep ?? options.delimiter) === undefined)
    return `has no commas in its first line, so Spark reads one column. Use the option sep=${JSON.stringify(other)}.`;
  if (first.length === 1 && second?.length > 1)
    return 'has one field in its first line and more in the next, so Spark reads one column. Remove the title row, or give a schema.';
  return undefined;
}

/** `files` gives the records of each file, and is read only as far as is needed. */
export function inferCsvSchema(
  files: Iterable<string[]>,
  options: Options,
  notice: (cause: string) => void,
): StructType {
  const [split, hasHeader, infers] = [splitterOf(options), isSet(options, 'header'), isSet(options, 'inferschema')];
  let head: string[][] | undefined;
  let rows: string[][] = [];
  for (const records of files) {
    if (records.length > 0) head ??= records.slice(0, 2).map(split);
    if (infers) rows = rows.concat(records.slice(Number(hasHeader)).map(split));
    else if (head) break;
  }
  if (!head) return structOf([]);
  const surprise = surpriseIn(head, options);
  if (surprise) notice(surprise);
  const [first] = head;
  const nameOf = (title: string, at: number): string => {
    if (!hasHeader || !title || title === options.nullvalue) return `_c${at}`;
    return first.filter((other) => other.toLowerCase() === title.toLowerCase()).length > 1 ? title + at : title;
  };
  return structOf(
    first.map((title, at) =>
      field(
        nameOf(title, at),
        inferType(
          rows.map((row) => row[at]),
          options,
        ),
      ),
    ),
  );
}

/** Up to nine plain digits fit every integer type from int up, and need no pattern. */
function readDigits(text: string): number | undefined {
  let number = 0;
  for (let at = 0; at < text.length; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9 || at > 8) return undefined;
    number = number * 10 + digit;
  }
  return number;
}

function cellReader(type: DataType, options: Options): (text: string) => Value {
  const read = textReader(type, options);
  if (!isIntegral(type)) return read;
  // Unlike a cast, the reader takes no spaces around an integer.
  const readBare = (text: string): Value => (/\s/.test(text) ? null : read(text));
  return type.kind === 'integer' || type.kind === 'long' ? (text) => readDigits(text) ?? readBare(text) : readBare;
}

/** As in Spark, a record is malformed only for what is wrong in the columns that are read. */
export function parseCsv(records: string[], { schema: { fields }, ordinals, options }: Reading): Rows {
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
  const trims = isSet(options, 'ignoreleadingwhitespace', true);
  const special = new RegExp(`${escapePattern(separator)}|[\\r\\n${escapePattern(quote)}]`);
  const escapable = new RegExp(`[${escapePattern(quote + escape)}]`, 'g');
  const cell = (given: string): string => {
    const text = trims ? given.trim() : given;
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
