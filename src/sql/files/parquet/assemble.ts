// Builds a column of any type from the leaves under it, a level of nesting at a time. Fields are matched by name.
import { toArray, toColumn, type RecordColumn } from '../../../rdd/records/column.ts';
import { innerTypes, type DataType, type Field } from '../../types/data-type.ts';
import { definitionOf } from '../../types/user-types.ts';
import type { Value } from '../../values/value.ts';
import { firstLeafOf, within, type Levels, type StoredLeaf, type StoredNode, type StoredStruct } from './layout.ts';
import type { LeafData } from './pages.ts';

/** One row group of a file. */
export interface GroupReader {
  length: number;
  /** Without a type, only the levels are wanted. */
  readLeaf(leaf: StoredLeaf, type?: DataType): LeafData;
  isSameName(a: string, b: string): boolean;
  mismatch(node: StoredNode, type: DataType): Error;
}

/** A node's values, and one leaf under it, whose levels also tell the shape of all that is above. */
interface Assembled {
  column: RecordColumn;
  guide?: LeafData;
}

const ROWS: Levels = { definition: 0, repetition: 0 };

/** Calls `visit` at each entry that starts a value in `scope`, which is the rows or the items of the nearest list. */
function eachStart({ definitions, repetitions }: LeafData, scope: Levels, visit: (at: number) => void): void {
  const isFlat = repetitions.length === 0;
  for (let at = 0; at < definitions.length; at++)
    if (isFlat || (repetitions[at] <= scope.repetition && definitions[at] >= scope.definition)) visit(at);
}

/** A value for each place in `scope`. `make` is given the entry and the place of those that are not NULL. */
function withNulls(node: Levels, guide: LeafData, scope: Levels, make: (at: number, place: number) => Value): Value[] {
  const values: Value[] = [];
  eachStart(guide, scope, (at) =>
    values.push(guide.definitions[at] < node.definition ? null : make(at, values.length)),
  );
  return values;
}

function assembleLeaf(leaf: StoredLeaf, guide: LeafData, scope: Levels): RecordColumn {
  const { values, definitions } = guide;
  if (leaf.definition === scope.definition || values.length === definitions.length) return values;
  let next = 0;
  return toColumn(withNulls(leaf, guide, scope, () => values[next++]));
}

/** A field that the file lacks has no guide, and no values yet. */
function assembleField(group: GroupReader, node: StoredStruct, { name, dataType }: Field, scope: Levels): Assembled {
  const stored =
    node.fields.find((own) => own.name === name) ?? node.fields.find((own) => group.isSameName(own.name, name));
  return stored ? assemble(group, stored.node, dataType, scope) : { column: [] };
}

function assembleStruct(group: GroupReader, node: StoredStruct, fields: Field[], scope: Levels): Assembled {
  const parts = fields.map((field) => assembleField(group, node, field, scope));
  const guide = parts.find((part) => part.guide)?.guide ?? group.readLeaf(firstLeafOf(node));
  const structAt = (place: number): Value[] => parts.map((part) => (part.guide ? part.column[place] : null));
  const column =
    guide.definitions.length === 0
      ? Array.from({ length: group.length }, (_, row) => structAt(row))
      : withNulls(node, guide, scope, (_, place) => structAt(place));
  return { column, guide };
}

function assembleCollection(node: StoredNode, parts: Assembled[], scope: Levels): Assembled {
  const [guide, inside] = [parts[0].guide as LeafData, within(node)];
  const [first, second] = parts.map(({ column }) => toArray(column));
  const { definitions, repetitions } = guide;
  let taken = 0;
  const column = withNulls(node, guide, scope, (start) => {
    const from = taken;
    if (definitions[start] >= inside.definition) taken++;
    for (let at = start + 1; at < repetitions.length && repetitions[at] > node.repetition; at++)
      if (repetitions[at] === inside.repetition) taken++;
    return second ? { keys: first.slice(from, taken), values: second.slice(from, taken) } : first.slice(from, taken);
  });
  return { column, guide };
}

function assemble(group: GroupReader, node: StoredNode, type: DataType, scope: Levels): Assembled {
  if (type.kind === 'udt') {
    const { sqlType, fromSql } = definitionOf(type);
    const { column, guide } = assemble(group, node, sqlType, scope);
    return { column: toArray(column).map((stored) => (stored === null ? null : fromSql(stored as never))), guide };
  }
  if (node.kind === 'leaf') {
    const guide = group.readLeaf(node, type);
    return { column: assembleLeaf(node, guide, scope), guide };
  }
  if (node.kind === 'struct' && type.kind === 'struct') return assembleStruct(group, node, type.fields, scope);
  if (node.kind === 'struct' || node.kind !== type.kind) throw group.mismatch(node, type);
  const parts = innerTypes(type).map((inner, at) => assemble(group, node.inner[at], inner, within(node)));
  return assembleCollection(node, parts, scope);
}

/** A column that the file lacks is NULL. */
export function assembleColumn(group: GroupReader, root: StoredStruct, field: Field): RecordColumn {
  const { column, guide } = assembleField(group, root, field, ROWS);
  return guide ? column : new Array<Value>(group.length).fill(null);
}
