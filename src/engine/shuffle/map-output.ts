/** Blocks laid end to end in one buffer, which is moved between workers without a copy. */
export interface PackedBlocks {
  data: Uint8Array;
  starts: number[];
  lengths: number[];
}

/** All that one map task wrote: a block for each reduce partition. */
export interface MapOutput extends PackedBlocks {
  /** The reduce partition of each sampled record. */
  routes: number[];
}

/** What one map task wrote for one reduce partition. */
export interface ShuffleBlock {
  /** Starts on a multiple of 8, so typed arrays can view it. */
  bytes: Uint8Array;
  records: number;
  /** The RDD and partition that it was written from. */
  rdd: number;
  partition: number;
  /** For the block's first records, their positions in that partition. */
  origins: number[];
}

export function packBlocks(blocks: readonly (Uint8Array | null)[]): PackedBlocks {
  const lengths = blocks.map((block) => block?.length ?? 0);
  let size = 0;
  const starts = lengths.map((length) => {
    const start = size;
    size += Math.ceil(length / 8) * 8;
    return start;
  });
  const data = new Uint8Array(size);
  blocks.forEach((block, index) => block && data.set(block, starts[index]));
  return { data, starts, lengths };
}

export function blockAt({ data, starts, lengths }: PackedBlocks, index: number): Uint8Array {
  return data.subarray(starts[index], starts[index] + lengths[index]);
}
