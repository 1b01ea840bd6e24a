// Where CSV's records and fields end. Spark's escape is the backslash, and a line break ends a record unless `multiLine` is set.
import { runtimeError } from '../errors.ts';
import { escapePattern } from '../values/java-regex.ts';
import { isSet, type Options } from './options.ts';
import { linesOf } from './text.ts';

export const separatorOf = (options: Options): string =>
  (options.sep ?? options.delimiter ?? ',').replace(/\\[tbfr\\"']/g, (escape) =>
    escape === "\\'" ? "'" : JSON.parse(`"${escape}"`),
  );

/** Matches a quoted field from its opening quote, capturing what is inside. An escape before anything else is itself. */
function quotedPattern({ quote = '"', escape = '\\' }: Options): string {
  const [q, e] = [quote, escape].map(escapePattern);
  const [plain, escaped] = quote === escape || !escape ? [`[^${q}]*`, q + q] : [`[^${q}${e}]*`, `${e}[^]?`];
  return `${q}(${plain}(?:${escaped}${plain})*)`;
}

function limitOf(name: 'maxColumns' | 'maxCharsPerColumn', options: Options): number {
  const limit = Number(options[name.toLowerCase()] ?? (name === 'maxColumns' ? 20_480 : -1));
  return limit < 0 ? Infinity : limit;
}

function checkLimits(fields: string[], options: Options): void {
  const longest = fields.reduce((most, { length }) => Math.max(most, length), 0);
  for (const [name, size] of [
    ['maxColumns', fields.length],
    ['maxCharsPerColumn', longest],
  ] as const) {
    if (size > limitOf(name, options))
      throw runtimeError(
        'MALFORMED_CSV_RECORD',
        `A record needs the option ${name} to be ${size}, not ${limitOf(name, options)}.`,
      );
  }
}

/** With `wanted`, the fields at other positions are left empty, and those past its end may be left out. */
export function splitterOf(options: Options, wanted?: boolean[]): (record: string) => string[] {
  const { quote = '"', escape = '\\', nullvalue = '', emptyvalue = '' } = options;
  const separator = separatorOf(options);
  const [trimsStart, trimsEnd] = [
    isSet(options, 'ignoreleadingwhitespace'),
    isSet(options, 'ignoretrailingwhitespace'),
  ];
  const trim = (text: string): string =>
    trimsStart ? (trimsEnd ? text.trim() : text.trimStart()) : trimsEnd ? text.trimEnd() : text;
  const [q, e, s] = [quote || '\0', escape, separator].map(escapePattern);
  // The last of a run of quotes closes a field. After any other quote, the field keeps them all and ends at the next separator.
  const quoted = new RegExp(
    `${trimsStart ? ' *' : ''}${quotedPattern({ quote: quote || '\0', escape })}(?:(${q}*)${q} *?|([^]*?))(?=${s}|$)`,
    'y',
  );
  const escaped = new RegExp(`${e}(${q}|${e})`, 'g');
  const unquote = ([whole, inside, quotes = '', stray]: RegExpExecArray): string => {
    const text = inside.replace(escaped, '$1');
    if (whole === quote) return quote;
    return stray ? quote + text + stray : text + quotes || emptyvalue;
  };
  const fitsAnyLimit = Math.min(limitOf('maxColumns', options) - 1, limitOf('maxCharsPerColumn', options));
  return (record) => {
    const fields: string[] = [];
    const mayQuote = quote !== '' && record.includes(quote);
    const most = wanted && record.length <= fitsAnyLimit ? wanted.length : Infinity;
    for (let at = 0, end = 0; at <= record.length && fields.length < most; at = end + separator.length) {
      if (mayQuote) quoted.lastIndex = at;
      const match = mayQuote && quoted.exec(record);
      end = match ? quoted.lastIndex : record.indexOf(separator, at);
      if (end < 0) end = record.length;
      if (wanted && !wanted[fields.length]) fields.push('');
      else fields.push(match ? unquote(match) : trim(record.slice(at, end)) || nullvalue);
    }
    if (record.length > fitsAnyLimit) checkLimits(fields, options);
    return fields;
  };
}

function multilineRecords(text: string, options: Options): string[] {
  const { quote = '"', linesep = /\r\n?|\n/.exec(text)?.[0] ?? '\n' } = options;
  const quoted = `(?<=^|[\\r\\n]|${escapePattern(separatorOf(options))})${quotedPattern(options)}${escapePattern(quote)}?`;
  return text.replaceAll(linesep, '\n').match(new RegExp(`(?:${quote ? `${quoted}|` : ''}[^\\r\\n])+`, 'g')) ?? [];
}

/** To Java, control characters are space too. */
const isBlank = (line: string): boolean => !(line.charCodeAt(0) > 32) && !/[!-\uFFFF]/.test(line);

/** Leaves out comments and blank lines. With `multiLine`, a line of spaces is a record. */
export function csvRecords(lines: string[], options: Options): string[] {
  const [{ comment }, keepsBlanks] = [options, isSet(options, 'multiline')];
  return lines.filter((line) => (keepsBlanks || !isBlank(line)) && !(comment && line.startsWith(comment)));
}

export function cutCsv(text: string, options: Options): string[] {
  return isSet(options, 'multiline') ? multilineRecords(text, options) : linesOf(text, options);
}
