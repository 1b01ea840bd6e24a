import { common } from '../../messages/en/common.ts';
import { labels as words } from '../../messages/en/labels.ts';
import { joinParts } from '../wording.ts';
import type { PartitionCard } from './card.ts';

type CellFacts = Omit<PartitionCard, 'records'>;

const statusWords = (): Record<PartitionCard['status'], string | null> => ({
  waiting: words.notComputed,
  running: words.running,
  failed: words.failed,
  computed: null,
  cache: words.cacheHit,
  checkpoint: words.fromCheckpoint,
  unused: words.computedEarlier,
});

const blockWords = (): Record<NonNullable<PartitionCard['block']>, string> => ({
  memory: words.cachedInMemory,
  disk: words.cachedOnDisk,
  evicted: words.evicted,
  tooLarge: words.tooLargeToCache,
  dropped: words.droppedFromCache,
  lost: words.lostWithExecutor,
});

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
    partitions === 1 ? common.partition(first) : words.morePartitions(partitions),
    executor !== null && words.onExecutor(executor),
    statusWords()[status],
    computations > 1 && words.computed(common.times(computations)),
    block && blockWords()[block],
    count !== null && (complete ? common.records(count) : words.recordsRead(count)),
  );
}

const statusNotes = (): Partial<Record<PartitionCard['status'], string>> => ({
  failed: words.failed,
  cache: words.cacheHit,
  checkpoint: words.saved,
});

export const blockNotes = (): Record<NonNullable<PartitionCard['block']>, string> => ({
  memory: words.stored,
  disk: words.onDisk,
  evicted: words.evicted,
  tooLarge: words.noRoom,
  dropped: words.dropped,
  lost: words.lost,
});

export function cellName({ first, partitions }: Pick<PartitionCard, 'first' | 'partitions'>): string {
  return partitions === 1 ? `P${first}` : common.more(partitions);
}

/** The one thing worth a word or two in a cell's corner. */
export function cellNote({ status, block, computations }: CellFacts): string | null {
  if (status === 'running' || status === 'waiting') return null;
  if (status !== 'failed' && block !== null && block !== 'memory' && block !== 'disk') return blockNotes()[block];
  const note = statusNotes()[status];
  if (note) return note;
  if (computations > 1) return words.nthTime(computations);
  return block && blockNotes()[block];
}
