/** Up to four bytes, as a little-endian number. */
function wordAt(bytes: Uint8Array, at: number, end: number): number {
  let word = 0;
  for (let index = Math.min(at + 4, end) - 1; index >= at; index--) word = (word << 8) | bytes[index];
  return word;
}

const carry = (a: number, b: number): number => ((a & b) | ((a | b) & ~(a + b))) >>> 31;
/** One half of a 64-bit word that is rotated left. */
const rotated = (half: number, other: number, bits: number): number => (half << bits) | (other >>> (32 - bits));

/**
 * SipHash-1-3 with a zero key, as CPython hashes text. The result's low and high halves are put in `halves`.
 * The state is four 64-bit words, kept as halves in variables, which is several times as fast as an array.
 */
// oxfmt-ignore
export function sipHash(bytes: Uint8Array, start: number, end: number, halves: Int32Array): void {
  let low0 = 0x70736575, high0 = 0x736f6d65, low1 = 0x6e646f6d, high1 = 0x646f7261;
  let low2 = 0x6e657261, high2 = 0x6c796765, low3 = 0x79746573, high3 = 0x74656462;
  // A round for each word of the text, the last of which also holds its length, and then three that take in nothing.
  const words = ((end - start) >> 3) + 1;
  for (let round = 0, at = start; round < words + 3; round++, at += 8) {
    const low = wordAt(bytes, at, end);
    const high = wordAt(bytes, at + 4, end) | (round === words - 1 ? (end - start) << 24 : 0);
    if (round === words) low2 ^= 0xff;
    low3 ^= low; high3 ^= high;

    high0 = (high0 + high1 + carry(low0, low1)) | 0; low0 = (low0 + low1) | 0;
    let old = low1; low1 = rotated(low1, high1, 13) ^ low0; high1 = rotated(high1, old, 13) ^ high0;
    old = low0; low0 = high0; high0 = old;
    high2 = (high2 + high3 + carry(low2, low3)) | 0; low2 = (low2 + low3) | 0;
    old = low3; low3 = rotated(low3, high3, 16) ^ low2; high3 = rotated(high3, old, 16) ^ high2;
    high0 = (high0 + high3 + carry(low0, low3)) | 0; low0 = (low0 + low3) | 0;
    old = low3; low3 = rotated(low3, high3, 21) ^ low0; high3 = rotated(high3, old, 21) ^ high0;
    high2 = (high2 + high1 + carry(low2, low1)) | 0; low2 = (low2 + low1) | 0;
    old = low1; low1 = rotated(low1, high1, 17) ^ low2; high1 = rotated(high1, old, 17) ^ high2;
    old = low2; low2 = high2; high2 = old;

    low0 ^= low; high0 ^= high;
  }
  halves[0] = low0 ^ low1 ^ low2 ^ low3;
  halves[1] = high0 ^ high1 ^ high2 ^ high3;
}
