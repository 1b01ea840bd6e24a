import { expose, transfer, wrap, type Remote } from 'comlink';
import { blockAt, packBlocks, type MapOutput, type PackedBlocks } from './map-output.ts';

export interface BlockRequest {
  shuffle: number;
  map: number;
  reduce: number;
}

export type FetchReply = { blocks: PackedBlocks; origins: number[][] } | { missing: BlockRequest[] };

/** What a block server needs from the worker beside it, which holds the cache. */
export interface CacheReader {
  readCached(rdd: number, partition: number): Uint8Array | undefined;
}

/**
 * The half of an executor that holds its map outputs. It is a worker of its own because the other half
 * cannot answer a fetch while it runs user code.
 */
export class BlockServer {
  private readonly shuffles = new Map<number, Map<number, MapOutput>>();
  private cache: Remote<CacheReader> | undefined;

  /** Serves one more executor. */
  accept(port: MessagePort): void {
    expose(this, port);
  }

  attachCache(port: MessagePort): void {
    this.cache = wrap(port);
  }

  put(shuffle: number, map: number, output: MapOutput): void {
    const outputs = this.shuffles.get(shuffle) ?? new Map<number, MapOutput>();
    this.shuffles.set(shuffle, outputs.set(map, output));
  }

  fetch(requests: BlockRequest[]): FetchReply {
    const blocks: Uint8Array[] = [];
    const origins: number[][] = [];
    const missing: BlockRequest[] = [];
    for (const request of requests) {
      const output = this.shuffles.get(request.shuffle)?.get(request.map);
      if (!output) {
        missing.push(request);
        continue;
      }
      blocks.push(blockAt(output, request.reduce));
      origins.push(positionsOf(request.reduce, output.routes));
    }
    if (missing.length > 0) return { missing };
    const packed = packBlocks(blocks);
    return transfer({ blocks: packed, origins }, [packed.data.buffer as ArrayBuffer]);
  }

  /** Answers once the other half is between tasks. */
  async fetchCached(rdd: number, partition: number): Promise<Uint8Array | undefined> {
    return this.cache?.readCached(rdd, partition);
  }

  removeMapOutput(shuffle: number, map: number): void {
    this.shuffles.get(shuffle)?.delete(map);
  }

  removeShuffle(shuffle: number): void {
    this.shuffles.delete(shuffle);
  }
}

function positionsOf(reduce: number, routes: number[]): number[] {
  const positions: number[] = [];
  for (let at = routes.indexOf(reduce); at >= 0; at = routes.indexOf(reduce, at + 1)) positions.push(at);
  return positions;
}
