/** The four 64-bit words of the state, each as its low half and then its high half. */
const v = new Int32Array(8);
const INITIAL = [0x70736575, 0x736f6d65, 0x6e646f6d, 0x646f7261, 0x6e657261, 0x6c796765, 0x79746573, 0x74656462];

/** A quarter of a round: `v[a] += v[b]`, and `v[b]` is rotated and mixed with the sum. */
function mix(a: number, b: number, bits: number): void {
  const low = v[b];
  const high = v[b + 1];
  const sum = (v[a] + low) | 0;
  const carry = ((v[a] & low) | ((v[a] | low) & ~sum)) >>> 31;
  v[a] = sum;
  v[a + 1] = (v[a + 1] + high + carry) | 0;
  v[b] = ((low << bits) | (high >>> (32 - bits))) ^ v[a];
  v[b + 1] = ((high << bits) | (low >>> (32 - bits))) ^ v[a + 1];
}

function swapHalves(word: number): void {
  const low = v[word];
  v[word] = v[word + 1];
  v[word + 1] = low;
}

function round(): void {
  mix(0, 2, 13);
  swapHalves(0);
  mix(4, 6, 16);
  mix(0, 6, 21);
  mix(4, 2, 17);
  swapHalves(4);
}

function absorb(low: number, high: number): void {
  v[6] ^= low;
  v[7] ^= high;
  round();
  v[0] ^= low;
  v[1] ^= high;
}

/** Up to four bytes, as a little-endian number. */
function wordAt(bytes: Uint8Array, at: number, end: number): number {
  let word = 0;
  for (let index = Math.min(at + 4, end) - 1; index >= at; index--) word = (word << 8) | bytes[index];
  return word;
}

/** SipHash-1-3 with a zero key, as CPython hashes text. The result's low and high halves are put in `halves`. */
export function sipHash(bytes: Uint8Array, start: number, end: number, halves: Int32Array): void {
  for (let index = 0; index < 8; index++) v[index] = INITIAL[index];
  let at = start;
  for (; at + 8 <= end; at += 8) absorb(wordAt(bytes, at, end), wordAt(bytes, at + 4, end));
  absorb(wordAt(bytes, at, end), wordAt(bytes, at + 4, end) | ((end - start) << 24));
  v[4] ^= 0xff;
  for (let count = 0; count < 3; count++) round();
  halves[0] = v[0] ^ v[2] ^ v[4] ^ v[6];
  halves[1] = v[1] ^ v[3] ^ v[5] ^ v[7];
}
