// Deals pairs out to a shuffle's blocks while they are pickled, which is several times as fast as Python can do it.
import type { Buckets } from '../../engine/computation.ts';
import { OP } from '../wire/opcodes.ts';
import { placeKey } from './pickled-key.ts';

const OPENING = [OP.PROTO, 3, OP.EMPTY_LIST, OP.MARK];
const CLOSING = [OP.APPENDS, OP.STOP];
/** Past the protocol, and the mark of the tuple that holds the records. */
const FIRST_RECORD = 3;
/** For the items inside a record. A list has up to 1,000 on the stack at once. */
const STACK_ROOM = 10_000;

/** Where each record starts, and then where the last ends; and where each one's value starts. */
interface Offsets {
  starts: Int32Array;
  values: Int32Array;
}

/** Follows the stack of the pickle machine. Gives nothing unless every record is a tuple of a key and a value. */
function findPairs(bytes: Uint8Array, size: number): Offsets | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // For each item on the stack: where it starts, where its second item does if it is a pair, and if it has a list.
  const starts = new Int32Array(size + STACK_ROOM);
  const values = new Int32Array(starts.length);
  const hasList = new Uint8Array(starts.length);
  const marks: number[] = [];
  const markOffsets: number[] = [];
  let height = 0;

  for (let at = FIRST_RECORD; height < starts.length;) {
    let start = at;
    let value = 0;
    let isUnhashable = 0;
    const opcode = bytes[at++];
    // oxfmt-ignore
    switch (opcode) {
      case OP.NONE: case OP.NEWTRUE: case OP.NEWFALSE: case OP.EMPTY_TUPLE: break;
      case OP.BININT1: at += 1; break;
      case OP.BININT2: at += 2; break;
      case OP.BININT: at += 4; break;
      case OP.BINFLOAT: at += 8; break;
      case OP.LONG1: case OP.SHORT_BINBYTES: at += 1 + bytes[at]; break;
      case OP.LONG4: case OP.BINBYTES: case OP.BINUNICODE: at += 4 + view.getUint32(at, true); break;
      case OP.EMPTY_LIST: case OP.EMPTY_DICT: isUnhashable = 1; break;
      case OP.MARK: marks.push(height); markOffsets.push(start); continue;
      case OP.APPEND: height -= 1; continue;
      case OP.SETITEM: height -= 2; continue;
      case OP.APPENDS: case OP.SETITEMS: height = marks.pop() as number; markOffsets.pop(); continue;
      case OP.TUPLE1: case OP.TUPLE2: case OP.TUPLE3: case OP.TUPLE: {
        if (opcode === OP.TUPLE && marks.length === 0) {
          starts[height] = start;
          const found = values.subarray(0, height);
          return found.includes(0) ? undefined : { starts, values: found };
        }
        const first = opcode === OP.TUPLE ? (marks.pop() as number) : height - (opcode - OP.TUPLE1 + 1);
        start = opcode === OP.TUPLE ? (markOffsets.pop() as number) : starts[first];
        if (opcode === OP.TUPLE2 && !hasList[first]) value = starts[first + 1];
        while (height > first) isUnhashable |= hasList[--height];
        break;
      }
      default: return undefined;
    }
    starts[height] = start;
    values[height] = value;
    hasList[height++] = isUnhashable;
  }
  return undefined;
}

/** Each record's partition, unless there is a key that only Python can hash. */
function placeAll(bytes: Uint8Array, { starts, values }: Offsets, count: number): Int32Array | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const targets = new Int32Array(values.length);
  for (let index = 0; index < targets.length; index++) {
    targets[index] = placeKey(bytes, view, starts[index], values[index], count);
    if (targets[index] < 0) return undefined;
  }
  return targets;
}

function fillBlocks(bytes: Uint8Array, starts: Int32Array, targets: Int32Array, blocks: (Uint8Array | null)[]): void {
  const ends = new Int32Array(blocks.length).fill(OPENING.length);
  for (let index = 0; index < targets.length; index++) {
    const block = blocks[targets[index]] as Uint8Array;
    let end = ends[targets[index]];
    for (let at = starts[index], last = starts[index + 1]; at < last; at++) block[end++] = bytes[at];
    ends[targets[index]] = end;
  }
}

function emptyBlock(size: number): Uint8Array {
  const block = new Uint8Array(OPENING.length + size + CLOSING.length);
  block.set(OPENING);
  block.set(CLOSING, OPENING.length + size);
  return block;
}

/**
 * `bytes` is a tuple of `size` records, four or more, in protocol 3 with no shared references, so that any record can be cut
 * out of it. Gives pickled lists, or nothing if some record is one that Python must place.
 */
export function dealPickled(bytes: Uint8Array, size: number, count: number): Omit<Buckets, 'routes'> | undefined {
  const pairs = findPairs(bytes, size);
  const targets = pairs && placeAll(bytes, pairs, count);
  if (!targets) return undefined;
  const { starts } = pairs;
  const records = new Int32Array(count);
  const sizes = new Int32Array(count);
  for (let index = 0; index < targets.length; index++) {
    records[targets[index]]++;
    sizes[targets[index]] += starts[index + 1] - starts[index];
  }
  const blocks = Array.from(sizes, (total) => (total > 0 ? emptyBlock(total) : null));
  fillBlocks(bytes, starts, targets, blocks);
  return { blocks, records: [...records] };
}
