// XXH64, behind the functions `xxhash64` and `approx_count_distinct`.
import { viewOf } from '../../engine/files/bytes.ts';
import { Texts } from '../columns/texts.ts';
import { Tuples } from '../columns/tuples.ts';
import type { Vector } from '../columns/vector.ts';
import type { DataType } from '../types/data-type.ts';
import { hasherOver, scratch, type Hasher } from './hash-input.ts';
import { Word } from './word.ts';

const PRIMES = [
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
];
const [P1, P2, P3, P4, P5] = PRIMES.map(Word.of);
const LANE_STARTS = [PRIMES[0] + PRIMES[1], PRIMES[1], 0n, -PRIMES[0]].map(Word.of);
const LANE_ROTATIONS = [1, 7, 12, 18];
const lanes = LANE_STARTS.map(() => new Word());
const word = new Word();

const wordAt = (view: DataView, at: number): Word => word.set(view.getInt32(at + 4, true), view.getInt32(at, true));
const scrambled = (value: Word): Word => value.multiply(P2).rotate(31).multiply(P1);

function absorbStripes(view: DataView, start: number, end: number, hash: Word): void {
  lanes.forEach((lane, index) => {
    lane.copy(hash).add(LANE_STARTS[index]);
    for (let at = start + 8 * index; at < end; at += 32)
      lane.add(wordAt(view, at).multiply(P2)).rotate(31).multiply(P1);
  });
  hash.set(0, 0);
  lanes.forEach((lane, index) => hash.add(word.copy(lane).rotate(LANE_ROTATIONS[index])));
  for (const lane of lanes) hash.xor(scrambled(lane)).multiply(P1).add(P4);
}

// Each step is a function of its own, since the JIT compiler inlines only so much into one.

const absorbEight = (view: DataView, at: number, hash: Word): Word =>
  hash
    .xor(scrambled(wordAt(view, at)))
    .rotate(27)
    .multiply(P1)
    .add(P4);
const absorbFour = (bits: number, hash: Word): Word =>
  hash.xor(word.set(0, bits).multiply(P1)).rotate(23).multiply(P2).add(P3);
const absorbOne = (byte: number, hash: Word): Word => hash.xor(word.set(0, byte).multiply(P5)).rotate(11).multiply(P1);
const avalanche = (hash: Word): Word => hash.foldDown(33).multiply(P2).foldDown(29).multiply(P3).foldDown(32);

/** Changes the seed into the hash. */
function absorb(view: DataView, start: number, end: number, hash: Word): Word {
  let at = end - ((end - start) & 31);
  if (at > start) absorbStripes(view, start, at, hash);
  else hash.add(P5);
  hash.add(word.set(0, end - start));
  for (; at + 8 <= end; at += 8) absorbEight(view, at, hash);
  for (; at + 4 <= end; at += 4) absorbFour(view.getInt32(at, true), hash);
  for (; at < end; at++) absorbOne(view.getUint8(at), hash);
  return avalanche(hash);
}

export const xxhasherOf = (type: DataType): Hasher<Word> =>
  hasherOver(type, (length, seed) => absorb(scratch.view, 0, length, seed));

/** Takes each row's hash, low half first, as the seed for its value in the column. Strings are hashed where they lie. */
export function xxhashInto(halves: Int32Array, { dense }: Vector, type: DataType): void {
  const [{ isNull }, feed, hash] = [dense, xxhasherOf(type), new Word()];
  const storage = dense.storage instanceof Tuples ? dense.values : dense.storage;
  const view = storage instanceof Texts ? viewOf(storage.bytes) : scratch.view;
  for (let row = 0; row < storage.length; row++) {
    if (isNull?.[row]) continue;
    hash.set(halves[2 * row + 1], halves[2 * row]);
    if (storage instanceof Texts) absorb(view, storage.offsets[row], storage.offsets[row + 1], hash);
    else feed(storage[row], hash);
    halves[2 * row] = hash.low;
    halves[2 * row + 1] = hash.high;
  }
}
