import { concatenate, type RecordColumn } from '../../rdd/records/column.ts';
import { areAll, textVector } from './builder.ts';
import { Selection } from './selection.ts';
import { Texts } from './texts.ts';
import { Tuples } from './tuples.ts';
import { tupleVector, Vector, type Storage } from './vector.ts';

const totalLength = (parts: readonly Vector[]): number => parts.reduce((sum, { length }) => sum + length, 0);

function joinMasks(parts: readonly Vector[]): Uint8Array | null {
  if (!parts.some(({ isNull }) => isNull)) return null;
  const joined = new Uint8Array(totalLength(parts));
  let start = 0;
  for (const { isNull, length } of parts) {
    if (isNull) joined.set(isNull, start);
    start += length;
  }
  return joined;
}

/** None of the parts has a selection. */
function joinDense(parts: readonly Vector[]): Vector {
  if (parts.length === 1) return parts[0];
  const tuples = parts.map(({ storage }) => storage).filter((storage) => storage instanceof Tuples);
  if (tuples.length === parts.length && parts.length > 0)
    return tupleVector(
      tuples[0].fields.map((_, at) => concatVectors(tuples.map(({ fields }) => fields[at]))),
      joinMasks(parts),
    );
  const isText = ({ storage }: Vector): boolean => storage instanceof Texts;
  if (parts.some(isText) && parts.every((part) => isText(part) || areAll(part.values, 'string'))) {
    const texts = parts.map((part) => (isText(part) ? part : textVector(part)));
    return new Vector(Texts.concat(texts.map(({ storage }) => storage as Texts)), joinMasks(texts));
  }
  return parts.every(({ isTyped }) => isTyped)
    ? new Vector(concatenate(parts.map(({ storage }) => storage as RecordColumn)), joinMasks(parts))
    : new Vector(concatenate(parts.map(({ values }) => values)));
}

/** Lays the dictionaries end to end, each once. */
function joinDictionaries(parts: readonly Vector[]): Vector {
  const [starts, entries, joined] = [new Map<Storage, number>(), [] as Vector[], new Int32Array(totalLength(parts))];
  let [row, size] = [0, 0];
  for (const part of parts) {
    if (!starts.has(part.storage)) {
      starts.set(part.storage, size);
      entries.push(part.entries);
      size += part.storage.length;
    }
    const [start, rows] = [starts.get(part.storage) as number, part.selection?.rows];
    if (rows) for (let at = 0; at < rows.length; at++) joined[row++] = rows[at] < 0 ? -1 : start + rows[at];
    else for (let at = 0; at < part.length; at++) joined[row++] = start + at;
  }
  const { storage, isNull } = joinDense(entries);
  const hasGaps = parts.some(({ selection }) => selection?.hasGaps);
  return new Vector(storage, isNull, new Selection(joined, hasGaps));
}

export function concatVectors(vectors: readonly Vector[]): Vector {
  const parts = vectors.filter(({ length }) => length > 0).map(({ compact }) => compact);
  return parts.length > 1 && parts.some(({ selection }) => selection) ? joinDictionaries(parts) : joinDense(parts);
}
