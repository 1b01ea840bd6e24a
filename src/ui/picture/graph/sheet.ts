// Sets records in columns, and wraps what is too long. Nothing is cut. A plain record is a row of one column.
import { CELL_SEPARATOR } from '../../../engine/events/records.ts';
import { maxOf, sumOf } from '../../../trace/tallies.ts';
import { textWidth } from '../drawing/text.ts';
import { SIZE } from './sizes.ts';

/** A word that is wider than this may be broken. A double's digits are not. */
const WIDEST_WORD = 165;

/** A line may end after a space or a comma, and after any ideograph. */
const WORD = /[^\s,\p{Ideographic}]*(?:[\s,]+|\p{Ideographic}|$)/gu;

/** Each column's lines. */
export type Row = string[][];

export interface Sheet {
  widths: number[];
  /** Null for plain records. */
  header: Row | null;
}

const widthOf = (text: string): number => textWidth(text.trimEnd(), 'record');
const wordsOf = (text: string): string[] => text.match(WORD)!;

function wrap(text: string, width: number): string[] {
  if (widthOf(text) <= width) return [text];
  const lines = [''];
  for (const piece of wordsOf(text).flatMap((word) => (widthOf(word) > width ? Array.from(word) : word))) {
    const line = lines[lines.length - 1];
    if (line && widthOf(line + piece) > width) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines;
}

export function rowOf({ widths, header }: Sheet, record: string): Row {
  const cells = header ? record.split(CELL_SEPARATOR) : [record];
  return widths.map((width, column) => wrap(cells[column] ?? '', width));
}

export const linesIn = (row: Row | null): number => maxOf(row ?? [], (lines) => lines.length);

export const sheetWidth = (widths: readonly number[]): number =>
  sumOf(widths, (width) => width + SIZE.columnGap) - SIZE.columnGap;

/** Makes sheets of these records: the widest columns are narrowed to `room`, but not so far as to break words. */
export function sheetMaker(
  columns: readonly string[] | undefined,
  records: readonly string[],
): (room: number) => Sheet {
  const rows = columns
    ? [columns, ...records.map((record) => record.split(CELL_SEPARATOR))]
    : records.map((own) => [own]);
  const spans = (columns ?? ['']).map((_, column) => {
    const cells = rows.map((row) => row[column] ?? '');
    return {
      whole: Math.ceil(maxOf(cells, widthOf)),
      least: Math.ceil(Math.min(WIDEST_WORD, maxOf(cells.flatMap(wordsOf), widthOf))),
    };
  });
  return (room) => {
    const under = (cap: number) => spans.map(({ whole, least }) => Math.min(whole, Math.max(least, cap)));
    let cap = room;
    while (cap > 0 && sheetWidth(under(cap)) > room) cap -= SIZE.columnGap;
    const widths = under(cap);
    return { widths, header: columns?.map((name, column) => wrap(name, widths[column])) ?? null };
  };
}
