// Says why a file will probably not read as its user expects. Each check sees the first records of the first file.
import { separatorOf, splitterOf } from './csv-fields.ts';
import { JsonParser } from './json-parser.ts';
import { isSet, type Options } from './options.ts';
import { cutsCharacters } from './text.ts';

function quotingSurprise(records: string[], options: Options): string | undefined {
  if (options.quote !== undefined) return undefined;
  const separator = separatorOf(options);
  const isDoubled = (record: string): boolean =>
    record.split(separator).some((cell) => cell.includes('""') && cell.trim() !== '""' && !cell.includes('\\"'));
  if (options.escape === undefined && records.some(isDoubled))
    return `doubles the quotes inside its cells, as spreadsheets do, but Spark expects \\". Use the option escape='"'.`;
  const isOpen = (record: string): boolean =>
    (separator + record).slice(0, record.lastIndexOf('"') + separator.length).endsWith(separator) &&
    record.split('"').length % 2 === 0;
  if (!isSet(options, 'multiline') && records.some(isOpen))
    return 'has a line break inside a quoted cell, where Spark ends the record. Use the option multiLine=true.';
  return undefined;
}

export function csvSurprise(records: string[], options: Options): string | undefined {
  if (records.length === 0) return undefined;
  if (cutsCharacters(options))
    return 'is cut into lines before it is decoded, which spoils UTF-16. Use the option multiLine=true.';
  if (/^sep=.$/.test(records[0]))
    return `starts with the line ${records[0]}, which Spark reads as data. Remove that line.`;
  const [first, ...others] = records.slice(0, 10).map(splitterOf(options));
  const other = first.length === 1 && [';', '\t', '|'].find((mark) => first[0].includes(mark));
  if (other && (options.sep ?? options.delimiter) === undefined)
    return `has no commas in its first line, so Spark does not find its columns. Use the option sep=${JSON.stringify(other)}.`;
  const isTitle =
    first.length === 1
      ? others[0]?.length > 1
      : isSet(options, 'header') && first.length > 2 && first.slice(1).every((cell) => !cell);
  if (isTitle)
    return 'starts with what looks like a title, and Spark takes the columns from the first line. Remove the rows above the header.';
  if (
    isSet(options, 'header') &&
    !isSet(options, 'ignoreleadingwhitespace') &&
    first.some((name) => /^ +\S/.test(name))
  )
    return 'has spaces after its separators, which Spark keeps in names and values. Use the option ignoreLeadingWhiteSpace=true.';
  return quotingSurprise(records, options);
}

export function jsonSurprise([first = '']: string[], options: Options): string | undefined {
  const parser = new JsonParser(options);
  const isMultiline = isSet(options, 'multiline');
  if (parser.parse(first) === undefined) {
    return !isMultiline && /^\s*(\[.*,|[[{]|\[\s*\{)\s*$/.test(first)
      ? 'spreads its JSON over several lines, but Spark reads a record a line. Use the option multiLine=true.'
      : undefined;
  }
  if (!/^[\s,]*[[{]/.test(parser.rest)) return undefined;
  return isMultiline
    ? 'has several JSON values, and with multiLine Spark reads only the first. Leave that option out, or put them in an array.'
    : 'has several JSON values on a line, and Spark reads only the first. Give each a line.';
}
