// Takes a column apart into its leaves, a level of nesting at a time. It is the reverse of assemble.ts.
import { joinArrays, toArray, toColumn } from '../../../rdd/records/column.ts';
import { Selection } from '../../columns/selection.ts';
import { Vector } from '../../columns/vector.ts';
import { innerTypes, type DataType } from '../../types/data-type.ts';
import { definitionOf } from '../../types/user-types.ts';
import type { MapValue, Value } from '../../values/value.ts';
import type { Levels, StoredLeaf, StoredNode } from './layout.ts';

/** The levels of each entry so far, and the values of those that have reached this depth. */
interface Entries {
  values: Vector;
  definitions: Int32Array;
  repetitions: Int32Array;
}

export type Shredded = Entries & { leaf: StoredLeaf; type: DataType };

/** Takes the entries that are not NULL one level down, to `level`. */
function present({ values, definitions: outer, repetitions }: Entries, level: number): Entries {
  if (values.length === outer.length && !values.mayHaveNull)
    return { values, definitions: new Int32Array(outer.length).fill(level), repetitions };
  const [definitions, kept] = [outer.slice(), new Int32Array(values.length)];
  const { storage, isNull } = values.dense;
  let count = 0;
  for (let at = 0, row = -1; at < outer.length; at++) {
    if (outer[at] < level - 1) continue;
    row++;
    if (Array.isArray(storage) ? storage[row] === null : isNull?.[row]) continue;
    definitions[at] = level;
    kept[count++] = row;
  }
  return { values: values.pick(new Selection(kept.subarray(0, count))), definitions, repetitions };
}

/** Gives each item of the lists an entry of its own. An empty list keeps its one. */
function unnested(outer: Entries, lists: Value[][], { definition, repetition }: Levels): Entries {
  const length = lists.reduce((sum, list) => sum + Math.max(0, list.length - 1), outer.definitions.length);
  const definitions = new Int32Array(length).fill(definition + 1);
  const repetitions = new Int32Array(length).fill(repetition + 1);
  for (let from = 0, to = 0, next = 0; to < length; from++) {
    const size = outer.definitions[from] === definition ? lists[next++].length : 0;
    if (size === 0) definitions[to] = outer.definitions[from];
    repetitions[to] = outer.repetitions[from];
    to += size || 1;
  }
  return { values: new Vector(toColumn(joinArrays(lists))), definitions, repetitions };
}

function shredPresent(entries: Entries, node: StoredNode, type: DataType): Shredded[] {
  if (node.kind === 'leaf') return [{ ...entries, leaf: node, type }];
  const values = toArray(entries.values.values);
  const holding = (inner: Value[]): Entries => ({ ...entries, values: new Vector(toColumn(inner)) });
  if (type.kind === 'udt') {
    const { sqlType, toSql } = definitionOf(type);
    return shredPresent(holding(values.map((value) => toSql(value))), node, sqlType);
  }
  const inner = node.kind === 'struct' ? node.fields.map((field) => field.node) : node.inner;
  return innerTypes(type).flatMap((innerType, at) => {
    if (type.kind === 'struct')
      return shredNullable(holding(values.map((struct) => (struct as Value[])[at])), inner[at], innerType);
    const lists =
      type.kind === 'map' ? (values as MapValue[]).map((map) => (at === 0 ? map.keys : map.values)) : values;
    const isKey = type.kind === 'map' && at === 0;
    return (isKey ? shredPresent : shredNullable)(unnested(entries, lists as Value[][], node), inner[at], innerType);
  });
}

const shredNullable = (entries: Entries, node: StoredNode, type: DataType): Shredded[] =>
  shredPresent(present(entries, node.definition), node, type);

export function shred(values: Vector, node: StoredNode, type: DataType): Shredded[] {
  const zeros = new Int32Array(values.length);
  return shredNullable({ values, definitions: zeros, repetitions: zeros }, node, type);
}
