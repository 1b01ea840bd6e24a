// The usual lines of CSV: as many cells as the schema has, each bare, or quoted with no escape.
import { cellReader } from '../csv-cells.ts';
import { separatorOf } from '../csv-fields.ts';
import { corruptColumn, isSet, type Options, type Reading } from '../options.ts';
import { afterLineEnd, Cells, CR, LF, QUOTE, scannerOf, SPACE, type Scanner } from './cells.ts';

const WIDEST = 20_480;

function hasUsualSyntax(options: Options): boolean {
  const { quote = '"', escape = '\\' } = options;
  const isPlain = quote === '"' && /^[\\"]$/.test(escape) && /^[,;|\t]$/.test(separatorOf(options));
  const trims = isSet(options, 'ignoreleadingwhitespace') || isSet(options, 'ignoretrailingwhitespace');
  return (
    isPlain && !trims && !['comment', 'emptyvalue', 'maxcolumns', 'maxcharspercolumn'].some((name) => options[name])
  );
}

/** The first place from `start` on that has one of the bytes for which `isEnd` has a 1. */
function endOfRun(bytes: Uint8Array, start: number, isEnd: Uint8Array): number {
  let at = start;
  while (at < bytes.length && isEnd[bytes[at]] === 0) at++;
  return at;
}

const endingAt = (...ends: number[]): Uint8Array =>
  new Uint8Array(256).map((_, byte) => Number([CR, LF, ...ends].includes(byte)));

export function csvScanner({ schema: { fields }, ordinals, options }: Reading): Scanner | undefined {
  const hasCorrupt = fields.some(({ name }) => name === corruptColumn(options));
  if (hasCorrupt || fields.length > WIDEST || !hasUsualSyntax(options)) return undefined;
  const { nullvalue, nanvalue, positiveinf, negativeinf, escape = '\\' } = options;
  const columns = ordinals.map((ordinal) => {
    const [type, read] = [fields[ordinal].dataType, cellReader(fields[ordinal].dataType, options)];
    const isPlain = !nullvalue && !nanvalue && !positiveinf && !negativeinf;
    return new Cells(type, (text) => (text === nullvalue ? null : (read(text) ?? undefined)), isPlain);
  });
  const byPosition = fields.map((_, at) => columns[ordinals.indexOf(at)] ?? null);
  const separator = separatorOf(options).charCodeAt(0);
  const [endsBare, endsQuoted] = [endingAt(separator), endingAt(QUOTE, escape.charCodeAt(0))];
  return scannerOf(columns, (bytes, first, row) => {
    // It may be blank, and so no record.
    if (bytes[first] <= SPACE) return -1;
    let at = first;
    for (let position = 0; position < byPosition.length; position++) {
      if (position > 0 && bytes[at++] !== separator) return -1;
      const isQuoted = at < bytes.length && bytes[at] === QUOTE;
      const start = isQuoted ? at + 1 : at;
      const end = (at = endOfRun(bytes, start, isQuoted ? endsQuoted : endsBare));
      if (isQuoted && (bytes[at++] !== QUOTE || (end === start && nullvalue))) return -1;
      if (end > start) byPosition[position]?.set(row, start, end);
    }
    return afterLineEnd(bytes, at);
  });
}
