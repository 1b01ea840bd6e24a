// Says why a file will probably not read as its user expects. Each check sees the first records of the first file.
import { message, type Message } from '../../engine/events/message.ts';
import { separatorOf, splitterOf } from './csv-fields.ts';
import { JsonParser } from './json-parser.ts';
import { isSet, type Options } from './options.ts';
import { cutsCharacters } from './text.ts';

function quotingSurprise(path: string, records: string[], options: Options): Message | undefined {
  if (options.quote !== undefined) return undefined;
  const separator = separatorOf(options);
  const isDoubled = (record: string): boolean =>
    record.split(separator).some((cell) => cell.includes('""') && cell.trim() !== '""' && !cell.includes('\\"'));
  if (options.escape === undefined && records.some(isDoubled)) return message('files.doubledQuotes', { path });
  const isOpen = (record: string): boolean =>
    (separator + record).slice(0, record.lastIndexOf('"') + separator.length).endsWith(separator) &&
    record.split('"').length % 2 === 0;
  if (!isSet(options, 'multiline') && records.some(isOpen)) return message('files.breakInCell', { path });
  return undefined;
}

export function csvSurprise(path: string, records: string[], options: Options): Message | undefined {
  if (records.length === 0) return undefined;
  if (cutsCharacters(options)) return message('files.cutBeforeDecoding', { path });
  if (/^sep=.$/.test(records[0])) return message('files.separatorLine', { path, line: records[0] });
  const [first, ...others] = records.slice(0, 10).map(splitterOf(options));
  const other = first.length === 1 && [';', '\t', '|'].find((mark) => first[0].includes(mark));
  if (other && (options.sep ?? options.delimiter) === undefined)
    return message('files.otherSeparator', { path, separator: other });
  const isTitle =
    first.length === 1
      ? others[0]?.length > 1 || 2 * others.filter((cells) => cells.length > 1).length > others.length
      : isSet(options, 'header') && first.length > 2 && first.slice(1).every((cell) => !cell);
  if (isTitle) return message('files.titleRow', { path });
  if (
    isSet(options, 'header') &&
    !isSet(options, 'ignoreleadingwhitespace') &&
    first.some((name) => /^ +\S/.test(name))
  )
    return message('files.spacesAfterSeparators', { path });
  const padded = isSet(options, 'header') && first.find((name) => /\S $/.test(name));
  if (padded) return message('files.spaceAfterName', { path, column: padded });
  const endsWithSeparator = (record: string): boolean => record.endsWith(separatorOf(options));
  const isExtra = endsWithSeparator(records[0]) || others[0]?.length > first.length;
  if (isExtra && records.length > 1 && records.slice(1).every(endsWithSeparator))
    return message('files.trailingSeparator', { path });
  return quotingSurprise(path, records, options);
}

export function jsonSurprise(path: string, [first = '']: string[], options: Options): Message | undefined {
  const parser = new JsonParser(options);
  const isMultiline = isSet(options, 'multiline');
  if (parser.parse(first) === undefined) {
    return !isMultiline && /^\s*(\[.*,|[[{]|\[\s*\{)\s*$/.test(first)
      ? message('files.jsonOverLines', { path })
      : undefined;
  }
  if (!/^[\s,]*[[{]/.test(parser.rest)) return undefined;
  return isMultiline ? message('files.jsonValuesInFile', { path }) : message('files.jsonValuesOnLine', { path });
}
