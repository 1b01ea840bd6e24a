// How a file nests its columns, with the older ways to write a list brought to one form.
import { parquetSchema, type FileMetaData, type SchemaElement, type SchemaTree } from 'hyparquet';
import { AnalysisException } from '../../errors.ts';

/**
 * Each stored value has two levels. `definition` counts the optional or repeated nodes above it that are present,
 * and `repetition` the repeated ones that it continues. A node is not NULL from its own `definition` up.
 */
export interface Levels {
  definition: number;
  repetition: number;
}

/** `chunk` is its place in a row group. */
export type StoredLeaf = Levels & { kind: 'leaf'; element: SchemaElement; chunk: number };
export type StoredStruct = Levels & { kind: 'struct'; fields: { name: string; node: StoredNode }[] };
/** A list repeats one node, and a map two. */
export type StoredCollection = Levels & { kind: 'array' | 'map'; inner: StoredNode[] };
export type StoredNode = StoredLeaf | StoredStruct | StoredCollection;

const isList = ({ converted_type, logical_type }: SchemaElement): boolean =>
  converted_type === 'LIST' || logical_type?.type === 'LIST';
const isMap = ({ converted_type, logical_type }: SchemaElement): boolean =>
  Boolean(converted_type?.startsWith('MAP')) || logical_type?.type === 'MAP';

/** Older writers repeat the element itself, with no group around it. */
const isElement = ({ element, children }: SchemaTree, list: string): boolean =>
  children.length !== 1 || element.name === 'array' || element.name === `${list}_tuple`;

export const within = ({ definition, repetition }: Levels): Levels => ({
  definition: definition + 1,
  repetition: repetition + 1,
});

export function layoutIn(footer: FileMetaData): StoredStruct {
  let chunks = 0;

  function fieldOf(tree: SchemaTree, { definition, repetition }: Levels): StoredNode {
    const { repetition_type: occurs } = tree.element;
    const levels = { definition: definition + Number(occurs === 'OPTIONAL'), repetition };
    return occurs === 'REPEATED'
      ? { ...levels, kind: 'array', inner: [valueOf(tree, within(levels))] }
      : valueOf(tree, levels);
  }

  function valueOf({ element, children }: SchemaTree, levels: Levels): StoredNode {
    if (element.type) return { ...levels, kind: 'leaf', element, chunk: chunks++ };
    if (!isList(element) && !isMap(element)) {
      const fields = children.map((child) => ({ name: child.element.name, node: fieldOf(child, levels) }));
      return { ...levels, kind: 'struct', fields };
    }
    const [kind, [repeated]] = [isList(element) ? 'array' : 'map', children] as const;
    const isSound = children.length === 1 && repeated.element.repetition_type === 'REPEATED';
    if (!isSound || (kind === 'map' && repeated.children.length !== 2))
      throw new AnalysisException('PARQUET_TYPE_ILLEGAL', `The Parquet field ${element.name} is not a valid ${kind}.`);
    const inner =
      kind === 'array' && isElement(repeated, element.name)
        ? [valueOf(repeated, within(levels))]
        : repeated.children.map((child) => fieldOf(child, within(levels)));
    return { ...levels, kind, inner };
  }

  return valueOf(parquetSchema(footer), { definition: 0, repetition: 0 }) as StoredStruct;
}

export const firstLeafOf = (node: StoredNode): StoredLeaf =>
  node.kind === 'leaf' ? node : firstLeafOf(node.kind === 'struct' ? node.fields[0].node : node.inner[0]);
