// A stable sort that avoids comparing keys: numbers by radix, strings and tuples by one leading part after another.
import { pick, toColumn, type RecordColumn } from '../records/column.ts';
import { KeyIndex } from './key-index.ts';
import { compareKeys } from './ordering.ts';
import { radixOrder, rowNumbers } from './radix-sort.ts';

/** Fewer keys than this are quicker to compare. */
const FEW = 96;
/** Past this many characters or fields, what is still tied is compared. */
const DEEPEST = 120;

/** The rows of `keys` in sorted order. Equal keys keep their order, descending too. */
export function sortedRows(keys: RecordColumn, ascending = true): Int32Array {
  if (ascending) return orderFrom(keys, 0);
  const last = keys.length - 1;
  return orderFrom(keys.toReversed(), 0)
    .reverse()
    .map((row) => last - row);
}

/** The keys are known to agree in their first `depth` characters or fields. */
function orderFrom(keys: RecordColumn, depth: number): Int32Array {
  if (keys.length >= FEW) {
    if (!Array.isArray(keys)) return radixOrder(keys);
    const leading = depth < DEEPEST && (leadingCharacters(keys, depth) ?? leadingField(keys, depth));
    if (leading) return refine(keys, leading.part, depth + leading.width);
  }
  const rows = rowNumbers(keys.length);
  return isInOrder(keys) ? rows : rows.sort((a, b) => compareKeys(keys[a], keys[b]));
}

/** Most often because they are copies of one key. */
function isInOrder(keys: RecordColumn): boolean {
  for (let row = 1; row < keys.length; row++) if (compareKeys(keys[row - 1], keys[row]) > 0) return false;
  return true;
}

/** Orders by a leading part, and then each run of ties by the rest. */
function refine(keys: unknown[], part: RecordColumn, depth: number): Int32Array {
  const rows = part.every((each) => each === part[0]) ? rowNumbers(part.length) : orderFrom(part, 0);
  const goesOn = (key: unknown): boolean => (key as { length: number }).length > depth;
  if (!keys.some(goesOn)) return rows;
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    const first = part[rows[start]];
    while (end < rows.length && (part[rows[end]] === first || compareKeys(part[rows[end]], first) === 0)) end++;
    if (end - start === 1) continue;
    const tied = rows.subarray(start, end);
    const tiedKeys = pick(keys, tied) as unknown[];
    if (tiedKeys.some(goesOn)) tied.set(pick(tied, orderFrom(tiedKeys, depth)) as Int32Array);
  }
  return rows;
}

type Leading = { part: RecordColumn; width: number } | undefined;

/** The next characters of each string as the digits of one number: seven if they are ASCII, or else three. */
function leadingCharacters(keys: unknown[], depth: number, base = 129): Leading {
  const width = Math.floor(53 / Math.log2(base));
  const part = new Float64Array(keys.length);
  for (let row = 0; row < keys.length; row++) {
    const key = keys[row];
    if (typeof key !== 'string') return undefined;
    let number = 0;
    for (let at = depth; at < depth + width; at++) {
      const digit = at < key.length ? key.charCodeAt(at) + 1 : 0;
      if (digit >= base) return leadingCharacters(keys, depth, 2 ** 16 + 1);
      number = number * base + digit;
    }
    part[row] = number;
  }
  return { part, width };
}

function leadingField(keys: unknown[], depth: number): Leading {
  if (!keys.every((key): key is unknown[] => Array.isArray(key) && key.length > depth)) return undefined;
  const fields = keys.map((key) => key[depth]);
  return { part: fields.every((field) => typeof field === 'string') ? ranksOf(fields) : toColumn(fields), width: 1 };
}

/** A leading field tends to repeat, so each distinct text is sorted once. */
function ranksOf(texts: string[]): RecordColumn {
  const index = new KeyIndex();
  const numbers = index.addAll(texts);
  const ranks = new Int32Array(index.keys.length);
  orderFrom(index.keys.finish(), 0).forEach((number, rank) => (ranks[number] = rank));
  return pick(ranks, numbers);
}
