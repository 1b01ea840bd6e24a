// Packs bzip2, for which no library has both a free licence and a build that runs in the sandbox.
import { joinBytes } from '../engine/files/bytes.ts';

/** Shortening runs can add a quarter, and a block may hold 900,000 bytes. */
const BLOCK_BYTES = 700_000;
const SYMBOLS_PER_SELECTOR = 50;
const LONGEST_CODE = 17;

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});
const crcOf = (bytes: Uint8Array): number =>
  ~bytes.reduce((crc, byte) => (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ byte], -1);

class BitWriter {
  private readonly bytes: number[] = [];
  private pending = 0;
  private count = 0;

  /** At most 24 bits. */
  write(width: number, value: number): void {
    this.pending = (this.pending << width) | value;
    for (this.count += width; this.count >= 8; this.count -= 8)
      this.bytes.push((this.pending >>> (this.count - 8)) & 255);
  }

  /** A mark of 48 bits, in halves, and the checksum that follows it. */
  writeMark(high: number, low: number, crc: number): void {
    for (const half of [high, low]) this.write(24, half);
    for (const half of [crc >>> 16, crc & 0xffff]) this.write(16, half);
  }

  takeWholeBytes(): Uint8Array {
    return Uint8Array.from(this.bytes.splice(0));
  }
}

/** After four equal bytes comes the count of further ones. */
function shortenRuns(bytes: Uint8Array): Uint8Array {
  const output: number[] = [];
  for (let at = 0, run = 1; at < bytes.length; at += run) {
    for (run = 1; run < 255 && bytes[at + run] === bytes[at];) run++;
    for (let copies = Math.min(run, 4); copies > 0; copies--) output.push(bytes[at]);
    if (run >= 4) output.push(run - 4);
  }
  return Uint8Array.from(output);
}

/** Where each rotation starts, in their sorted order. Each round sorts by twice as many bytes, with a counting sort. */
function sortRotations(bytes: Uint8Array): Int32Array {
  const { length } = bytes;
  let [order, ranks] = [Int32Array.from(bytes.keys()), Int32Array.from(bytes)];
  for (let span = 0, classes = 0; span < length && classes < length; span = 2 * span || 1) {
    const ends = new Int32Array(Math.max(256, classes));
    for (let at = 0; at < length; at++) ends[ranks[at]]++;
    for (let rank = 1; rank < ends.length; rank++) ends[rank] += ends[rank - 1];
    const [sorted, finer] = [new Int32Array(length), new Int32Array(length)];
    for (let at = length - 1; at >= 0; at--) {
      const start = (order[at] - span + length) % length;
      sorted[--ends[ranks[start]]] = start;
    }
    classes = 1;
    for (let at = 1; at < length; at++) {
      const [a, b] = [sorted[at - 1], sorted[at]];
      if (ranks[a] !== ranks[b] || ranks[(a + span) % length] !== ranks[(b + span) % length]) classes++;
      finer[b] = classes - 1;
    }
    [order, ranks] = [sorted, finer];
  }
  return order;
}

/** Each byte becomes its place among those last seen. Runs of the first place are counted with the symbols 0 and 1. */
function symbolsOf(bytes: Int32Array, used: number[]): number[] {
  const [recent, symbols] = [Uint8Array.from(used), [] as number[]];
  let run = 0;
  const endRun = (): void => {
    for (; run > 0; run = (run - 1) >> 1) symbols.push((run - 1) & 1);
  };
  for (const byte of bytes) {
    if (recent[0] === byte) {
      run++;
      continue;
    }
    endRun();
    const place = recent.indexOf(byte);
    recent.copyWithin(1, 0, place)[0] = byte;
    symbols.push(place + 1);
  }
  endRun();
  symbols.push(used.length + 1);
  return symbols;
}

/** The lengths of Huffman's codes. Counts are evened out until none is too long. */
function codeLengths(counts: number[]): number[] {
  const lengths = counts.map(() => 0);
  const trees = counts.map((weight, symbol) => ({ weight, symbols: [symbol] }));
  while (trees.length > 1) {
    const [a, b] = trees.sort((x, y) => y.weight - x.weight).splice(-2);
    const symbols = [...a.symbols, ...b.symbols];
    for (const symbol of symbols) lengths[symbol]++;
    trees.push({ weight: a.weight + b.weight, symbols });
  }
  return Math.max(...lengths) > LONGEST_CODE ? codeLengths(counts.map((count) => (count >> 1) + 1)) : lengths;
}

/** The format asks for at least two tables of codes. They are alike here, and the first is always chosen. */
function writeSymbols(bits: BitWriter, symbols: number[], alphabetSize: number): void {
  const counts = new Array<number>(alphabetSize).fill(1);
  for (const symbol of symbols) counts[symbol]++;
  const [lengths, selectors] = [codeLengths(counts), Math.ceil(symbols.length / SYMBOLS_PER_SELECTOR)];
  bits.write(3, 2);
  bits.write(15, selectors);
  for (let selector = 0; selector < selectors; selector++) bits.write(1, 0);
  for (let table = 0; table < 2; table++) {
    let current = lengths[0];
    bits.write(5, current);
    for (const length of lengths) {
      for (; current !== length; current += Math.sign(length - current)) bits.write(2, length > current ? 2 : 3);
      bits.write(1, 0);
    }
  }
  const codes = lengths.map(() => 0);
  for (let length = 1, code = 0; length <= LONGEST_CODE; length++, code <<= 1)
    for (const symbol of lengths.keys()) if (lengths[symbol] === length) codes[symbol] = code++;
  for (const symbol of symbols) bits.write(lengths[symbol], codes[symbol]);
}

function writeBlock(bits: BitWriter, bytes: Uint8Array): void {
  const [order, used] = [sortRotations(bytes), [...new Set(bytes)].sort((a, b) => a - b)];
  bits.write(1, 0);
  bits.write(24, order.indexOf(0));
  const sixteens = new Uint16Array(16);
  for (const byte of used) sixteens[byte >> 4] |= 0x8000 >> (byte & 15);
  for (const present of sixteens) bits.write(1, Math.sign(present));
  for (const present of sixteens) if (present) bits.write(16, present);
  const lastColumn = order.map((start) => bytes[(start || bytes.length) - 1]);
  writeSymbols(bits, symbolsOf(lastColumn, used), used.length + 2);
}

export function packBzip2(bytes: Uint8Array): Uint8Array {
  const [bits, parts] = [new BitWriter(), [new TextEncoder().encode('BZh9') as Uint8Array]];
  let wholeCrc = 0;
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    const block = bytes.subarray(start, start + BLOCK_BYTES);
    const crc = crcOf(block);
    wholeCrc = ((wholeCrc << 1) | (wholeCrc >>> 31)) ^ crc;
    bits.writeMark(0x314159, 0x265359, crc);
    writeBlock(bits, shortenRuns(block));
    parts.push(bits.takeWholeBytes());
  }
  bits.writeMark(0x177245, 0x385090, wholeCrc);
  bits.write(7, 0);
  return joinBytes([...parts, bits.takeWholeBytes()]);
}
