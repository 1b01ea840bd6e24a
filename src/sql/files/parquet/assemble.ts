// Builds a column of any type from the leaves under it, a level of nesting at a time. Fields are matched by name.
import { concatenate, toArray, toColumn, type RecordColumn } from '../../../rdd/records/column.ts';
import { withNullEntry } from '../../columns/dictionary.ts';
import { Selection } from '../../columns/selection.ts';
import { Vector } from '../../columns/vector.ts';
import { innerTypes, type DataType, type Field } from '../../types/data-type.ts';
import { definitionOf } from '../../types/user-types.ts';
import type { Value } from '../../values/value.ts';
import { firstLeafOf, within, type Levels, type StoredLeaf, type StoredNode, type StoredStruct } from './layout.ts';
import type { Page } from './pages.ts';

/** All the pages of a leaf as one. */
interface LeafData {
  values: RecordColumn;
  definitions: Int32Array;
  repetitions: Int32Array;
}

/** One row group of a file. */
export interface GroupReader {
  length: number;
  /** Without a type, only the levels are wanted. */
  readLeaf(leaf: StoredLeaf, type?: DataType): Iterable<Page>;
  isSameName(a: string, b: string): boolean;
  mismatch(node: StoredNode, type: DataType): Error;
}

/** A node's values, and one leaf under it, whose levels also tell the shape of all that is above. */
interface Assembled {
  column: RecordColumn;
  guide?: LeafData;
}

const ROWS: Levels = { definition: 0, repetition: 0 };

function joinPages([...pages]: Iterable<Page>): LeafData {
  return {
    values: concatenate(pages.map(({ values }) => values.values)),
    definitions: concatenate(pages.map((page) => page.definitions())) as Int32Array,
    repetitions: concatenate(pages.map((page) => page.repetitions())) as Int32Array,
  };
}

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

export const fieldNamed = (
  { fields }: StoredStruct,
  name: string,
  isSame: GroupReader['isSameName'],
): StoredNode | undefined =>
  (fields.find((own) => own.name === name) ?? fields.find((own) => isSame(own.name, name)))?.node;

/** A field that the file lacks has no guide, and no values yet. */
function assembleField(group: GroupReader, node: StoredStruct, { name, dataType }: Field, scope: Levels): Assembled {
  const stored = fieldNamed(node, name, group.isSameName);
  return stored ? assemble(group, stored, dataType, scope) : { column: [] };
}

function assembleStruct(group: GroupReader, node: StoredStruct, fields: Field[], scope: Levels): Assembled {
  const parts = fields.map((field) => assembleField(group, node, field, scope));
  const guide = parts.find((part) => part.guide)?.guide ?? joinPages(group.readLeaf(firstLeafOf(node)));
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
    const guide = joinPages(group.readLeaf(node, type));
    return { column: assembleLeaf(node, guide, scope), guide };
  }
  if (node.kind === 'struct' && type.kind === 'struct') return assembleStruct(group, node, type.fields, scope);
  if (node.kind === 'struct' || node.kind !== type.kind) throw group.mismatch(node, type);
  const parts = innerTypes(type).map((inner, at) => assemble(group, node.inner[at], inner, within(node)));
  return assembleCollection(node, parts, scope);
}

/** A page of a column that is not nested, with its NULLs in their places. */
function rowsOf({ count, values, definitions }: Page): Vector {
  if (values.length === count) return values;
  const [levels, places] = [definitions(), new Int32Array(count)];
  for (let row = 0, next = 0; row < count; row++) places[row] = levels[row] === 0 ? -1 : next++;
  return withNullEntry(values.pick(new Selection(places, true)));
}

/** A column's rows, some at a time. One that the file lacks is NULL, and one that is not nested is read as it is needed. */
export function* readColumn(group: GroupReader, root: StoredStruct, { name, dataType }: Field): Generator<Vector> {
  const node = fieldNamed(root, name, group.isSameName);
  if (!node) yield Vector.repeating(null, group.length);
  else if (node.kind !== 'leaf' || dataType.kind === 'udt')
    yield new Vector(assemble(group, node, dataType, ROWS).column);
  else for (const page of group.readLeaf(node, dataType)) yield rowsOf(page);
}
