import type { EventOf } from '../events/schema.ts';
import type { FetchReply } from '../shuffle/block-server.ts';
import { blockAt, type ShuffleBlock } from '../shuffle/map-output.ts';
import { blockId, type BlockContent, type BlockStore } from '../storage/block-store.ts';
import type { Peers } from './peers.ts';
import type { LostInput, TaskInputs } from './task-protocol.ts';

type FetchedBlock = Omit<ShuffleBlock, 'rdd'>;

export interface FetchedInputs {
  /** By `blockId`. Holding them here keeps them alive even if the task evicts them. */
  cached: Map<string, BlockContent>;
  /** By `reduceId`, in map order. */
  shuffled: Map<string, FetchedBlock[]>;
  shuffleRead: EventOf<'taskEnded'>['shuffleRead'];
  lost: LostInput[];
}

export const reduceId = (shuffle: number, reduce: number): string => `shuffle_${shuffle}_${reduce}`;

/** Gets all that a task reads before it starts, so that the task itself never has to wait. */
export async function fetchInputs(
  inputs: TaskInputs,
  self: number,
  store: BlockStore,
  peers: Peers,
): Promise<FetchedInputs> {
  const fetched: FetchedInputs = {
    cached: new Map(),
    shuffled: new Map(),
    shuffleRead: { records: 0, bytes: 0, remoteBytes: 0 },
    lost: [],
  };

  const fetchCached = async ({ rdd, partition, holders }: TaskInputs['cached'][number]): Promise<void> => {
    const executor = holders.includes(self) ? self : holders[0];
    const bytes =
      executor === self ? undefined : await peers.ask(executor, (server) => server.fetchCached(rdd, partition));
    const content = bytes ? { bytes } : store.get(rdd, partition);
    if (content) fetched.cached.set(blockId(rdd, partition), content);
    else fetched.lost.push({ executor, rdd, partition });
  };

  const fetchBlocks = async (executor: number): Promise<void> => {
    const requests = inputs.blocks.filter((block) => block.executor === executor);
    const reply = (await peers.ask<FetchReply>(executor, (server) => server.fetch(requests))) ?? { missing: requests };
    if ('missing' in reply) {
      for (const { shuffle, map } of reply.missing) fetched.lost.push({ executor, shuffle, map });
      return;
    }
    requests.forEach(({ shuffle, map, reduce, records }, index) => {
      const bytes = blockAt(reply.blocks, index);
      const blocks = fetched.shuffled.get(reduceId(shuffle, reduce)) ?? [];
      blocks.push({ bytes, records, partition: map, origins: reply.origins[index] });
      fetched.shuffled.set(reduceId(shuffle, reduce), blocks);
      fetched.shuffleRead.records += records;
      fetched.shuffleRead.bytes += bytes.length;
      if (executor !== self) fetched.shuffleRead.remoteBytes += bytes.length;
    });
  };

  const servers = new Set(inputs.blocks.map(({ executor }) => executor));
  await Promise.all([...inputs.cached.map(fetchCached), ...[...servers].map(fetchBlocks)]);
  for (const blocks of fetched.shuffled.values()) blocks.sort((a, b) => a.partition - b.partition);
  return fetched;
}
