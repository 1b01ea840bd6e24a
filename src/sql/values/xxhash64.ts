// XXH64, behind the functions `xxhash64` and `approx_count_distinct`.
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

const wordAt = (at: number): Word => word.set(scratch.view.getInt32(at + 4, true), scratch.view.getInt32(at, true));
const scrambled = (value: Word): Word => value.multiply(P2).rotate(31).multiply(P1);

function absorbStripes(length: number, hash: Word): void {
  lanes.forEach((lane, index) => {
    lane.copy(hash).add(LANE_STARTS[index]);
    for (let at = 8 * index; at < length; at += 32) lane.add(wordAt(at).multiply(P2)).rotate(31).multiply(P1);
  });
  hash.set(0, 0);
  lanes.forEach((lane, index) => hash.add(word.copy(lane).rotate(LANE_ROTATIONS[index])));
  for (const lane of lanes) hash.xor(scrambled(lane)).multiply(P1).add(P4);
}

/** Changes the seed into the hash. */
function absorb(length: number, hash: Word): Word {
  let at = length - (length % 32);
  if (at > 0) absorbStripes(at, hash);
  else hash.add(P5);
  hash.add(word.set(0, length));
  for (; at + 8 <= length; at += 8)
    hash
      .xor(scrambled(wordAt(at)))
      .rotate(27)
      .multiply(P1)
      .add(P4);
  if (at + 4 <= length) {
    hash
      .xor(word.set(0, scratch.view.getInt32(at, true)).multiply(P1))
      .rotate(23)
      .multiply(P2)
      .add(P3);
    at += 4;
  }
  for (; at < length; at++) hash.xor(word.set(0, scratch.bytes[at]).multiply(P5)).rotate(11).multiply(P1);
  return hash.foldDown(33).multiply(P2).foldDown(29).multiply(P3).foldDown(32);
}

export const xxhasherOf = (type: DataType): Hasher<Word> => hasherOver(type, absorb);
