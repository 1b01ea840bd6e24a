import type { RecordFormat } from '../computation.ts';
import type { BlockChange } from '../events/schema.ts';
import type { StorageFlags } from './storage-level.ts';

/** A cached partition, as objects or as bytes. */
export type BlockContent = { held: unknown } | { bytes: Uint8Array };

interface Block {
  rdd: number;
  partition: number;
  format: RecordFormat;
  content: BlockContent;
  size: number;
  useDisk: boolean;
}

export const blockId = (rdd: number, partition: number): string => `rdd_${rdd}_${partition}`;

const bytesOf = ({ content, format }: Block): Uint8Array =>
  'bytes' in content ? content.bytes : format.encode(content.held);

/**
 * One executor's cached partitions. Memory has a budget and evicts the least recently used. "Disk" holds
 * serialised blocks outside that budget, and is lost with the executor as a real one's is.
 */
export class BlockStore {
  /** In order of use, the least recent first. */
  private readonly memory = new Map<string, Block>();
  private readonly disk = new Map<string, Block>();
  private used = 0;
  private budget: number;

  constructor(budget: number) {
    this.budget = budget;
  }

  get(rdd: number, partition: number): BlockContent | undefined {
    const id = blockId(rdd, partition);
    const block = this.memory.get(id);
    if (!block) return this.disk.get(id)?.content;
    this.memory.delete(id);
    this.memory.set(id, block);
    return block.content;
  }

  /** The block as another executor receives it. */
  getBytes(rdd: number, partition: number): Uint8Array | undefined {
    const id = blockId(rdd, partition);
    const block = this.memory.get(id) ?? this.disk.get(id);
    return block && bytesOf(block);
  }

  put(rdd: number, partition: number, held: unknown, format: RecordFormat, level: StorageFlags): BlockChange[] {
    this.remove(rdd, partition);
    const content = level.useMemory && level.deserialized ? { held } : { bytes: format.encode(held) };
    const size = content.bytes?.length ?? Math.ceil(format.sizeOf(held));
    const block: Block = { rdd, partition, format, content, size, useDisk: level.useDisk };
    const evictions = level.useMemory ? this.makeRoom(size, rdd) : null;
    if (!evictions) return [level.useDisk ? this.putOnDisk(block, 'stored') : describe(block, 'tooLarge', 'memory')];
    this.memory.set(blockId(rdd, partition), block);
    this.used += size;
    return [...evictions, describe(block, 'stored', 'memory')];
  }

  remove(rdd: number, partition: number): BlockChange[] {
    const id = blockId(rdd, partition);
    const inMemory = this.memory.get(id);
    const block = inMemory ?? this.disk.get(id);
    if (inMemory) this.used -= inMemory.size;
    this.memory.delete(id);
    this.disk.delete(id);
    return block ? [describe(block, 'dropped', inMemory ? 'memory' : 'disk')] : [];
  }

  removeRdd(rdd: number): void {
    for (const block of [...this.memory.values(), ...this.disk.values()]) {
      if (block.rdd === rdd) this.remove(rdd, block.partition);
    }
  }

  resize(budget: number): BlockChange[] {
    this.budget = budget;
    return this.makeRoom(0, null) ?? [];
  }

  /** Evicts nothing unless that makes enough room. An RDD never evicts itself, or a scan would cycle it through. */
  private makeRoom(size: number, forRdd: number | null): BlockChange[] | null {
    const victims: Block[] = [];
    let excess = this.used + size - this.budget;
    for (const block of this.memory.values()) {
      if (excess <= 0) break;
      if (block.rdd === forRdd) continue;
      victims.push(block);
      excess -= block.size;
    }
    if (excess > 0) return null;
    return victims.map((block) => {
      this.remove(block.rdd, block.partition);
      return block.useDisk ? this.putOnDisk(block, 'spilled') : describe(block, 'evicted', 'memory');
    });
  }

  private putOnDisk(block: Block, change: 'stored' | 'spilled'): BlockChange {
    const bytes = bytesOf(block);
    const stored = { ...block, content: { bytes }, size: bytes.length };
    this.disk.set(blockId(block.rdd, block.partition), stored);
    return describe(stored, change, 'disk');
  }
}

function describe(block: Block, change: BlockChange['change'], medium: BlockChange['medium']): BlockChange {
  return { rdd: block.rdd, partition: block.partition, change, medium, bytes: block.size };
}
