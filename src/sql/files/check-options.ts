// Refuses the options that Spark refuses, and those of Spark's that are not here. As in Spark, an unknown one is ignored.
import { illegalArgument, unsupported } from '../errors.ts';
import type { RuntimeConfig } from '../settings.ts';
import { charsetOf } from '../values/charsets.ts';
import type { Options } from './options.ts';
import { encodingOf, isByLine } from './text.ts';

/** By format, each with the one value that changes nothing. */
type Missing = Record<string, Record<string, string> | undefined>;

const TEXT_VALUES = { locale: 'en-US', singleVariantColumn: '', enableDateTimeParsingFallback: '' };

const MISSING: Record<'read' | 'write', Missing> = {
  read: {
    all: { basePath: '', ignoreCorruptFiles: 'false', modifiedAfter: '', modifiedBefore: '' },
    csv: {
      ...TEXT_VALUES,
      charToEscapeQuoteEscaping: '',
      columnPruning: 'true',
      enforceSchema: 'true',
      unescapedQuoteHandling: 'STOP_AT_DELIMITER',
    },
    json: { ...TEXT_VALUES, inferTimestamp: 'false', prefersDecimal: 'false' },
    parquet: { mergeSchema: 'false' },
  },
  write: {
    all: { maxRecordsPerFile: '0' },
    csv: { charToEscapeQuoteEscaping: '', extension: 'csv', locale: 'en-US' },
    json: { locale: 'en-US', pretty: 'false', writeNonAsciiCharacterAsCodePoint: 'false' },
  },
};

const FLAG = /^(allow[a-z]+|header|inferschema|multiline|wholetext|quoteall|escapequotes|ignore\w+whitespace)$/;
const invalid = (message: string): Error => illegalArgument('INVALID_OPTIONS', message);

function checkCsv({ delimiter, sep = delimiter, ...options }: Options): void {
  if (sep === '') throw invalid('The option sep cannot be empty.');
  if (sep?.replace(/\\[tbfr\\"']/g, '').includes('\\'))
    throw illegalArgument('INVALID_DELIMITER_VALUE', `The option sep is no pattern, so ${sep} needs no backslash.`);
  const long = ['quote', 'escape', 'comment'].find((name) => Number(options[name]?.length) > 1);
  if (long) throw invalid(`The option ${long} cannot be more than one character.`);
}

export function checkOptions(use: 'read' | 'write', format: string, options: Options, conf: RuntimeConfig): void {
  for (const [name, usual] of Object.entries({ ...MISSING[use].all, ...MISSING[use][format] })) {
    const value = options[name.toLowerCase()] ?? usual;
    if (value.toLowerCase() !== usual.toLowerCase()) throw unsupported(`The option ${name}=${value}`);
  }
  if (format === 'parquet') return;
  for (const [name, value = ''] of Object.entries(options)) {
    if (FLAG.test(name) && !/^(true|false)$/i.test(value))
      throw invalid(`The option ${name} must be true or false, not '${value}'.`);
  }
  if (options.linesep === '') throw invalid('The option lineSep cannot be empty.');
  if (format === 'csv') checkCsv(options);
  const encoding = format !== 'text' && encodingOf(options);
  if (!encoding) return;
  if (use === 'write') return void charsetOf(encoding);
  if (!conf.flag('legacy.javaCharsets'))
    charsetOf(encoding, ' To read others, set "spark.sql.legacy.javaCharsets" to "true".');
  if (format === 'json' && isByLine(options) && (options.linesep === undefined || encoding === 'UTF-16')) {
    const other = encoding === 'UTF-16' ? 'encoding=UTF-16LE with lineSep' : 'lineSep';
    throw invalid(`JSON in ${encoding} needs the option multiLine=true or, with a record a line, ${other}.`);
  }
}
