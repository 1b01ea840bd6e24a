import { formatCount, formatOrdinal, formatTimes, joinParts, plural } from '../wording.ts';
import type { PartitionCard } from './card.ts';

type CellFacts = Omit<PartitionCard, 'records'>;

const STATUS_WORDS: Record<PartitionCard['status'], string | null> = {
  waiting: 'not computed',
  running: 'running',
  failed: 'failed',
  computed: null,
  cache: 'cache hit',
  checkpoint: 'read from its checkpoint',
  unused: 'computed earlier',
};

const BLOCK_WORDS: Record<NonNullable<PartitionCard['block']>, string> = {
  memory: 'cached in memory',
  disk: 'cached on disk',
  evicted: 'evicted',
  tooLarge: 'too large to cache',
  dropped: 'dropped from the cache',
  lost: 'lost with its executor',
};

export function describeCell({
  first,
  partitions,
  status,
  executor,
  count,
  complete,
  computations,
  block,
}: CellFacts): string {
  return joinParts(
    partitions === 1 ? `Partition ${first}` : plural(partitions, 'more partition'),
    executor !== null && `executor ${executor}`,
    STATUS_WORDS[status],
    computations > 1 && `computed ${formatTimes(computations)}`,
    block && BLOCK_WORDS[block],
    count !== null && plural(count, 'record') + (complete ? '' : ' read'),
  );
}

const STATUS_NOTES: Partial<Record<PartitionCard['status'], string>> = {
  failed: 'failed',
  cache: 'cache hit',
  checkpoint: 'saved',
};

export const BLOCK_NOTES: Record<NonNullable<PartitionCard['block']>, string> = {
  memory: 'stored',
  disk: 'on disk',
  evicted: 'evicted',
  tooLarge: 'no room',
  dropped: 'dropped',
  lost: 'lost',
};

export function cellName({ first, partitions }: Pick<PartitionCard, 'first' | 'partitions'>): string {
  return partitions === 1 ? `P${first}` : `${formatCount(partitions)} more`;
}

/** The one thing worth a word or two in a cell's corner. */
export function cellNote({ status, block, computations }: CellFacts): string | null {
  if (status === 'running' || status === 'waiting') return null;
  if (status !== 'failed' && block !== null && block !== 'memory' && block !== 'disk') return BLOCK_NOTES[block];
  if (STATUS_NOTES[status]) return STATUS_NOTES[status];
  if (computations > 1) return `${formatOrdinal(computations)} time`;
  return block && BLOCK_NOTES[block];
}
