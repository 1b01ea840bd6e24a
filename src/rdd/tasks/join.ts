import type { RecordBatch } from '../records/batch.ts';
import type { Caller } from '../records/blame.ts';
import { pick } from '../records/column.ts';
import { computation } from '../records/format.ts';
import { Records } from '../records/records.ts';
import { readSides, type Side } from './cogroup.ts';

/** The sides whose rows are kept even where the other side lacks their key. */
export interface Outer {
  left: boolean;
  right: boolean;
}

/** A join can give far more than fits in memory, so it is made this many rows at a time. */
const CHUNK = 2048;
const MISSING = -1;

/** For each row of output: its key's number, and its row on each side. The arrays are used again for the next. */
interface Matches {
  keys: Int32Array;
  left: Int32Array;
  right: Int32Array;
}

function* matchRows(
  { grouping: left }: Side,
  { grouping: right }: Side,
  outer: Outer,
  size: number,
): Iterable<Matches> {
  const [keys, leftRows, rightRows] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
  let length = 0;
  for (let key = 0; key < left.ends.length; key++) {
    const [leftSize, rightSize] = [left.size(key), right.size(key)];
    if ((leftSize === 0 && !outer.right) || (rightSize === 0 && !outer.left)) continue;
    for (let a = 0; a < (leftSize || 1); a++) {
      for (let b = 0; b < (rightSize || 1); b++) {
        keys[length] = key;
        leftRows[length] = leftSize > 0 ? left.rows[left.start(key) + a] : MISSING;
        rightRows[length] = rightSize > 0 ? right.rows[right.start(key) + b] : MISSING;
        if (++length < size) continue;
        yield { keys, left: leftRows, right: rightRows };
        length = 0;
      }
    }
  }
  yield { keys: keys.subarray(0, length), left: leftRows, right: rightRows };
}

function pairValues(
  { batch: { values: left } }: Side,
  { batch: { values: right } }: Side,
  matches: Matches,
): unknown[] {
  const values: unknown[] = new Array(matches.keys.length);
  for (let at = 0; at < values.length; at++) {
    const a = matches.left[at];
    const b = matches.right[at];
    values[at] = [a === MISSING ? null : left[a], b === MISSING ? null : right[b]];
  }
  return values;
}

/** Gives `[key, [left, right]]` for every match, with null for a missing side. */
export const join = computation('join', (scope, caller: Caller, outer: Outer) => {
  const { keys, sides } = readSides(scope, 2, caller);
  const [left, right] = sides;
  const size = Math.min(CHUNK, (left.keyOfRow.length + 1) * (right.keyOfRow.length + 1));
  // Sampling ends within the first chunk, or else all the output fits in it.
  let current: Matches;
  function* batches(): Iterable<RecordBatch> {
    for (current of matchRows(left, right, outer, size)) {
      yield { keys: pick(keys, current.keys), values: pairValues(left, right, current) };
    }
  }
  return Records.from({ kind: 'pairs', data: batches() }, scope.tap, (index) => [
    left.origins.get(current.left[index]),
    right.origins.get(current.right[index]),
  ]);
});
