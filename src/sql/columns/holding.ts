// Vectors in the cache.
import { sizeOfColumn } from '../../rdd/records/format.ts';
import type { DataType } from '../types/data-type.ts';
import { tightened } from './builder.ts';
import { asDictionary } from './dictionary.ts';
import { Texts } from './texts.ts';
import { Tuples } from './tuples.ts';
import type { Storage, Vector } from './vector.ts';

/** How the cache holds a column. */
export function held(vector: Vector, type: DataType | null): Vector {
  const { compact } = vector;
  return (type?.kind === 'string' && !compact.selection && asDictionary(compact)) || tightened(compact);
}

function sizeOfStorage(storage: Storage): number {
  if (storage instanceof Tuples) return storage.fields.reduce((sum, field) => sum + sizeOfVector(field), 0);
  return storage instanceof Texts ? storage.bytes.length + storage.offsets.byteLength : sizeOfColumn(storage);
}

export function sizeOfVector({ storage, isNull, selection }: Vector): number {
  return sizeOfStorage(storage) + (isNull?.length ?? 0) + (selection?.rows.byteLength ?? 0);
}
