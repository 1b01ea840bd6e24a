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

export interface SampledRecord {
  id: RecordId;
  text: string;
  /** A parent can lie beyond its own partition's sample. */
  parents: RecordId[];
}

/** Unpacks a trace's sample, which travels as flat arrays because nested ones are slow to post. */
export function sampledRecords({ rdd, partition, records, lineage }: PartitionTrace): SampledRecord[] {
  const sample = records.map((text, index): SampledRecord => ({ id: { rdd, partition, index }, text, parents: [] }));
  for (let at = 0; at + 3 < lineage.length; at += 4) {
    sample[lineage[at]]?.parents.push({ rdd: lineage[at + 1], partition: lineage[at + 2], index: lineage[at + 3] });
  }
  return sample;
}
