// A vector as plain data, for a shuffle, a broadcast or a result.
import { pack, unpack, type Packed } from '../../rdd/records/packing.ts';
import { tightened } from './builder.ts';
import { Selection } from './selection.ts';
import { Texts } from './texts.ts';
import { Tuples } from './tuples.ts';
import { tupleVector, Vector } from './vector.ts';

export type PackedVector =
  | Packed
  | { numbers: Int32Array | Float64Array; nulls: Uint8Array }
  | { bytes: Uint8Array; offsets: Int32Array; nulls: Uint8Array | null }
  | { vectors: PackedVector[]; nulls: Uint8Array | null }
  | { entries: PackedVector; rows: Int32Array; hasGaps: boolean };

/** A shorter column is quickest as an array. */
const SHORTEST = 16;

export function packVector(vector: Vector): PackedVector {
  if (vector.length < SHORTEST && !(vector.storage instanceof Tuples))
    return vector.isTyped ? vector.values : Array.from({ length: vector.length }, (_, row) => vector.at(row));
  const { storage, isNull: nulls, selection, entries } = tightened(vector.compact);
  if (selection) return { entries: packVector(entries), rows: selection.rows, hasGaps: selection.hasGaps };
  if (storage instanceof Tuples) return { vectors: storage.fields.map(packVector), nulls };
  if (storage instanceof Texts) return { bytes: storage.bytes, offsets: storage.offsets, nulls };
  return nulls && !Array.isArray(storage) ? { numbers: storage, nulls } : pack(storage);
}

export function unpackVector(packed: PackedVector): Vector {
  if ('numbers' in packed) return new Vector(packed.numbers, packed.nulls);
  if ('vectors' in packed) return tupleVector(packed.vectors.map(unpackVector), packed.nulls);
  if ('bytes' in packed) return new Vector(new Texts(packed.bytes, packed.offsets), packed.nulls);
  if (!('hasGaps' in packed)) return new Vector(unpack(packed));
  return unpackVector(packed.entries).pick(new Selection(packed.rows, packed.hasGaps));
}
