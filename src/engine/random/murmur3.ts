// The steps of 32-bit MurmurHash3. Scala, Spark SQL and MLlib each combine them in their own way.
const rotate = (value: number, bits: number): number => (value << bits) | (value >>> (32 - bits));

export function mixLast(hash: number, word: number): number {
  return hash ^ Math.imul(rotate(Math.imul(word, 0xcc9e2d51), 15), 0x1b873593);
}

export function mix(hash: number, word: number): number {
  return (Math.imul(rotate(mixLast(hash, word), 13), 5) + 0xe6546b64) | 0;
}

export function finalizeHash(hash: number, length: number): number {
  let mixed = hash ^ length;
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}
