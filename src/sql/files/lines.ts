// Writes rows as lines of text, a column at a time and straight into bytes.
import { toArray } from '../../rdd/records/column.ts';
import { textVector } from '../columns/builder.ts';
import { withRangeAsEntries } from '../columns/dictionary.ts';
import { Selection } from '../columns/selection.ts';
import { inBuffers, integerTexts, joinTexts } from '../columns/text-functions.ts';
import type { Texts } from '../columns/texts.ts';
import { Vector } from '../columns/vector.ts';
import type { Batch } from '../operators/batch.ts';
import { isIntegral, type DataType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';

export interface CellFormat {
  type: DataType;
  /** Comes before the value. */
  label?: string;
  /** Without it, NULL is left out, with its label and its separator. */
  ifNull?: string;
  write(value: Value): string;
  /** Whether `write` would only put `mark` around each of these strings or integers. */
  isVerbatim(texts: Texts, isNull: Uint8Array | null): boolean;
  mark?: string;
}

export interface LineFormat {
  open: string;
  separator: string;
  close: string;
}

/** Whether any byte is one for which `isSought` has a 1. */
export function hasAny(bytes: Uint8Array, isSought: Uint8Array): boolean {
  let found = 0;
  for (let at = 0; at < bytes.length; at++) found |= isSought[bytes[at]];
  return found !== 0;
}

function written(vector: Vector, { type, write }: CellFormat): Vector {
  const { isDictionary, selection, entries } = (type.kind === 'date' && withRangeAsEntries(vector)) || vector;
  const each = ({ values }: Vector): Vector =>
    textVector(new Vector(toArray(values).map((value) => (value === null ? null : write(value)))));
  return selection && isDictionary ? each(entries).pick(selection) : each(vector);
}

/** The text of each row, and what must go around it. */
function cellsOf(vector: Vector, format: CellFormat): [cells: Vector, mark: string] {
  const { type, mark = '' } = format;
  const own = type.kind === 'string' ? vector.compact : isIntegral(type) && integerTexts(vector);
  const texts = own && inBuffers(own);
  return texts && format.isVerbatim(texts.storage, texts.isNull) ? [texts, mark] : [written(vector, format), ''];
}

const chosen = (texts: string[], choices: Int32Array): Vector => new Vector(texts, null, new Selection(choices));

/** The columns that, end to end, give one field. `isStarted` has a 1 for each row that has a field already. */
function piecesOf(vector: Vector, format: CellFormat, separator: string, isStarted: Uint8Array): Vector[] {
  const [[cells, mark], { label = '', ifNull }] = [cellsOf(vector, format), format];
  const { storage, isNull } = cells.mayHaveNull ? cells.dense : { storage: undefined, isNull: null };
  const choices = new Int32Array(vector.length);
  for (let row = 0; row < choices.length; row++) {
    const isAbsent = isNull === null ? 0 : isNull[row];
    choices[row] = 2 * isAbsent + isStarted[row];
    if (isAbsent === 0 || ifNull !== undefined) isStarted[row] = 1;
  }
  const starts = [mark, ifNull].flatMap((text) =>
    text === undefined ? ['', ''] : [label + text, separator + label + text],
  );
  const present =
    isNull && new Vector((storage as Texts).gather(choices.map((choice, row) => (choice < 2 ? row : -1))));
  return [chosen(starts, choices), present ?? cells, ...(mark ? [chosen([mark, mark, '', ''], choices)] : [])];
}

export function writeLines(rows: Batch, cells: CellFormat[], { open, separator, close }: LineFormat): Texts {
  const { slots, length } = rows;
  const isStarted = new Uint8Array(length);
  const fields = cells.flatMap((format, at) => piecesOf(slots[at], format, separator, isStarted));
  const constant = (text: string): Vector[] => (text ? [Vector.repeating(text, length)] : []);
  return joinTexts([...constant(open), ...fields, ...constant(close)], length).storage as Texts;
}
