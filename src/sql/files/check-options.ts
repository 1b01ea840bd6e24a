// Refuses the options that Spark refuses, and those of Spark's that are not here. As in Spark, an unknown one is ignored.
import { message } from '../../engine/events/message.ts';
import { errors } from '../../messages/en/errors/formats.ts';
import { AnalysisException, illegalArgument, unsupported } from '../errors.ts';
import type { Engine } from '../planner/execution.ts';
import type { RuntimeConfig } from '../settings.ts';
import { charsetOf } from '../values/charsets.ts';
import { nearest } from '../values/edit-distance.ts';
import { TimeZone } from '../values/time-zone.ts';
import { FROM_SETTINGS, REFUSED, SUPPORTED } from './known-options.ts';
import { sessionOptions, type Options } from './options.ts';
import { encodingOf, isByLine } from './text.ts';

const FORMS: [names: RegExp, values: RegExp, description: string][] = [
  [
    /^((allow|infer|prefer|ignore)\w+|excludeattribute|header|multiline|wholetext|quoteall|escapequotes|(enforce|merge)schema|recursivefilelookup|primitivesasstring|dropfieldifallnull)$/,
    /^(true|false)$/i,
    'true or false',
  ],
  [/^max/, /^-?\d+$/, 'a whole number'],
  [/^samplingratio$/, /^(?!0*\.?0*$)\d*\.?\d*(e-?\d+)?$/i, 'a number above 0'],
  [/^extension$/, /^[a-z]+$/i, 'letters'],
  [/^linesep$/, /./s, 'at least one character'],
];

const invalid = (message: string): Error => illegalArgument('INVALID_OPTIONS', message);

function checkCsv({ delimiter, sep = delimiter, ...options }: Options): void {
  if (sep === '') throw invalid(errors.emptySeparator());
  if (sep?.replace(/\\[tbfr\\"']/g, '').includes('\\'))
    throw illegalArgument('INVALID_DELIMITER_VALUE', errors.escapedSeparator(sep));
  if (Number(options.linesep?.length) > 2) throw invalid('The option lineSep cannot be more than two characters.');
  const long = ['quote', 'escape', 'comment'].find((name) => Number(options[name]?.length) > 1);
  if (long) throw invalid(errors.oneCharacter(long));
}

function checkEncoding(format: string, encoding: string, options: Options, conf: RuntimeConfig): void {
  if (!conf.flag('legacy.javaCharsets')) charsetOf(encoding, errors.otherCharsets());
  if (format === 'json' && isByLine(options) && (options.linesep === undefined || encoding === 'UTF-16')) {
    const other = encoding === 'UTF-16' ? 'encoding=UTF-16LE with lineSep' : 'lineSep';
    throw invalid(errors.jsonEncoding(encoding, other));
  }
}

function checkOption({ application }: Engine, format: string, key: string, value: string): void {
  const [supported, refused] = [[...SUPPORTED.all, ...SUPPORTED[format]], REFUSED[format] ?? {}];
  const name = [...supported, ...Object.keys(refused)].find((each) => each.toLowerCase() === key);
  if (name ? (refused[name] ?? value).toLowerCase() !== value.toLowerCase() : key.startsWith(`${format}.`))
    throw unsupported(`The option ${name ?? key}=${value}`);
  if (!name) {
    // Programs often pass one format's options to another, and mean nothing by it.
    const isKnown = Object.values(SUPPORTED).some((names) => names.some((each) => each.toLowerCase() === key));
    if (!isKnown)
      application.log.notice(
        message('files.unknownOption', { format, name: key, nearest: nearest(key, supported)[0] }),
      );
    return;
  }
  const [, values, description] = FORMS.find(([names]) => names.test(key)) ?? [];
  if (values?.test(value) === false) throw invalid(`The option ${name} must be ${description}, not '${value}'.`);
}

/** The options that were given, checked, over those that the session's settings stand in for. */
export function checkedOptions(engine: Engine, use: 'read' | 'write', format: string, given: Options): Options {
  const { conf } = engine;
  const options = sessionOptions(conf.semantics);
  for (const [key, setting] of Object.entries(FROM_SETTINGS)) options[key] = conf.get(`spark.sql.${setting}`);
  for (const [key, value] of Object.entries(given)) {
    if (value === undefined) continue;
    checkOption(engine, format, key, value);
    options[key] = value;
  }
  if (given.timezone !== undefined) TimeZone.of(given.timezone);
  if (format === 'csv') checkCsv(options);
  if (format === 'xml') {
    if (!options.rowtag) throw new AnalysisException('XML_ROW_TAG_MISSING', errors.needsRowTag());
    options.multiline = 'true';
  }
  const encoding = use === 'read' && (format === 'csv' || format === 'json') && encodingOf(options);
  if (encoding) checkEncoding(format, encoding, options, conf);
  return options;
}
