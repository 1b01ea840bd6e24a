// RDDs that bring together all the values of a key, from one input or several.
import type { RecordId } from '../../engine/events/records.ts';
import { Grouping } from '../keys/grouping.ts';
import { KeyIndex } from '../keys/key-index.ts';
import { pickRows } from '../records/batch.ts';
import type { Caller } from '../records/blame.ts';
import { pick, toArray, type RecordColumn } from '../records/column.ts';
import { computation, type Scope } from '../records/format.ts';
import { cut, zipColumns } from '../records/packing.ts';
import { Records } from '../records/records.ts';
import { readPairs, type Input } from './shuffle-read.ts';

export interface Side extends Input {
  /** The number of each row's key. */
  keyOfRow: Int32Array;
  grouping: Grouping;
}

/** Reads the first `count` dependencies, and numbers their keys alike. */
export function readSides(scope: Scope, count: number, caller: Caller): { keys: RecordColumn; sides: Side[] } {
  const index = new KeyIndex();
  const inputs = Array.from({ length: count }, (_, dependency) => {
    const input = readPairs(scope, dependency, caller);
    return { ...input, keyOfRow: index.addAll(input.batch.keys) };
  });
  const sides = inputs.map((input) => ({ ...input, grouping: new Grouping(input.keyOfRow, index.keys.length) }));
  return { keys: index.keys.finish(), sides };
}

const valuesByKey = ({ batch, grouping }: Side): unknown[][] =>
  cut(toArray(pick(batch.values, grouping.rows)), grouping.ends);

/** The sampled records of each key. */
function originsByKey(sides: readonly Side[]): (key: number) => RecordId[] {
  const byKey = new Map<number, RecordId[]>();
  for (const { origins, keyOfRow } of sides) {
    for (const [row, origin] of origins) {
      const group = byKey.get(keyOfRow[row]) ?? [];
      group.push(origin);
      byKey.set(keyOfRow[row], group);
    }
  }
  return (key) => byKey.get(key) ?? [];
}

/** One input gives `[key, values]`, and several give `[key, [values, values, …]]`. */
export const group = computation('group', (scope, caller: Caller, inputs: number) => {
  const { keys, sides } = readSides(scope, inputs, caller);
  const values = inputs === 1 ? valuesByKey(sides[0]) : zipColumns(sides.map(valuesByKey));
  return Records.ofBatch({ keys, values }, scope.tap, originsByKey(sides));
});

/** The left input's pairs whose key the right lacks. */
export const subtractByKey = computation('subtractByKey', (scope, caller: Caller) => {
  const [left, right] = readSides(scope, 2, caller).sides;
  const rows = left.grouping.rows.filter((row) => right.grouping.size(left.keyOfRow[row]) === 0);
  return Records.ofBatch(pickRows(left.batch, rows), scope.tap, (index) => [left.origins.get(rows[index])]);
});
