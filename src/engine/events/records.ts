import type { PartitionTrace } from './schema.ts';

/** A partition of at most this many records is sampled whole, with complete lineage. */
export const SAMPLE_LIMIT = 200;
/** A partition known to be too large to sample whole gives only this many records. */
export const LARGE_SAMPLE = 32;

/** Stands between the cells of a sampled row, and in no cell. */
export const CELL_SEPARATOR = ' │ ';

export interface RecordId {
  rdd: number;
  partition: number;
  index: number;
}

/** A record or, with `pick`, one of the values that it packs: the one from its parent of that position. */
export interface RecordPart extends RecordId {
  pick?: number;
}

export interface SampledRecord {
  id: RecordId;
  text: string;
  /** A parent can lie beyond its own partition's sample. */
  parents: RecordPart[];
}

/** Unpacks a trace's sample, which travels as flat arrays because nested ones are slow to post. */
export function sampledRecords({ rdd, partition, records, lineage, picks = [] }: PartitionTrace): SampledRecord[] {
  const sample = records.map((text, index): SampledRecord => ({ id: { rdd, partition, index }, text, parents: [] }));
  const picked = new Map<number, number>();
  for (let at = 0; at + 1 < picks.length; at += 2) picked.set(picks[at], picks[at + 1]);
  for (let at = 0; at + 3 < lineage.length; at += 4) {
    const parent = { rdd: lineage[at + 1], partition: lineage[at + 2], index: lineage[at + 3] };
    const pick = picked.get(at / 4);
    sample[lineage[at]]?.parents.push(pick === undefined ? parent : { ...parent, pick });
  }
  return sample;
}
