const WORDS = 624;
const TOP_BIT = 1 << 31;

/** Draws from [0, 1) by WELL19937c, seeded as Commons Math does. Spark's samples with replacement use it. */
export function wellRandom(seed: bigint): () => number {
  const state = new Int32Array(WORDS);
  state.set([seed >> 32n, seed].map((half) => Number(BigInt.asIntN(32, half))));
  for (let at = 2; at < WORDS; at++) state[at] = Math.imul(1812433253, state[at - 2] ^ (state[at - 2] >> 30)) + at;
  let position = 0;
  const place = (ahead: number): number => (position + ahead + WORDS) % WORDS;
  const word = (ahead: number): number => state[place(ahead)];

  function next26Bits(): number {
    const carried = (word(-1) & TOP_BIT) ^ (word(-2) & ~TOP_BIT);
    const near = word(0) ^ (word(0) << 25) ^ word(70) ^ (word(70) >>> 27);
    const far = (word(179) >>> 9) ^ word(449) ^ (word(449) >>> 1);
    const both = near ^ far;
    let result = carried ^ (near << 9) ^ (far << 21) ^ (both >>> 21);
    state[position] = both;
    state[place(-1)] = result;
    state[place(-2)] &= TOP_BIT;
    position = place(-1);
    result ^= (result << 7) & 0xe46e1700;
    result ^= (result << 15) & 0x9b868000;
    return result >>> 6;
  }
  return () => (next26Bits() * 2 ** 26 + next26Bits()) / 2 ** 52;
}
