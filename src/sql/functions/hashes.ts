// Hashes and checksums.
import { Vector } from '../columns/vector.ts';
import type { Expr } from '../expressions/expression.ts';
import { BINARY, containsType, INT, LONG, type DataType } from '../types/data-type.ts';
import type { Hasher } from '../values/hash-input.ts';
import { HASH_SEED, hasherOf, hashInto } from '../values/hash.ts';
import { toLong, type Long } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { Word } from '../values/word.ts';
import { xxhasherOf, xxhashInto } from '../values/xxhash64.ts';
import { family, mismatch, typesOf } from './declaration.ts';
import { DIGESTS } from './digests.ts';

function hashAll<Hash>(hashers: Hasher<Hash>[], values: Value[], seed: Hash): Hash {
  let hash = seed;
  for (let at = 0; at < hashers.length; at++) hash = hashers[at](values[at], hash);
  return hash;
}

function crc32(bytes: Uint8Array): number {
  let remainder = -1;
  for (const byte of bytes) {
    remainder ^= byte;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (0xedb88320 & -(remainder & 1));
  }
  return ~remainder >>> 0;
}

function hashable({ type }: Expr): DataType {
  if (containsType(type, ({ kind }) => kind === 'map'))
    throw mismatch('HASH_MAP_TYPE', 'Equal maps can have different hashes. Hash the sorted `map_entries` instead.');
  return type;
}

const OF_COLUMNS = {
  signature: 'col, ...cols',
  takes: (args: Expr[]) => args.map(hashable),
  nullable: false,
  acceptsNull: true,
};

export const HASHES = family({
  hash: {
    ...OF_COLUMNS,
    help: 'The Murmur3 hash by which Spark places rows in partitions.',
    returns: INT,
    onVectors:
      ({ args }) =>
      (columns, length) => {
        const hashes = new Int32Array(length).fill(HASH_SEED);
        columns.forEach((column, at) => hashInto(hashes, column, args[at].type));
        return new Vector(hashes);
      },
    prepare({ args }) {
      const hashers = typesOf(args).map(hasherOf);
      return (...values: Value[]) => hashAll(hashers, values, HASH_SEED);
    },
  },
  xxhash64: {
    ...OF_COLUMNS,
    help: 'The 64-bit xxHash of the values.',
    returns: LONG,
    onVectors:
      ({ args }) =>
      (columns, length) => {
        const halves = new Int32Array(2 * length);
        for (let row = 0; row < length; row++) halves[2 * row] = HASH_SEED;
        columns.forEach((column, at) => xxhashInto(halves, column, args[at].type));
        const [wholes, hashes] = [new BigInt64Array(halves.buffer), new Array<Long>(length)];
        // The high half tells that nearly every hash must stay a bigint.
        for (let row = 0; row < length; row++)
          hashes[row] = Math.abs(halves[2 * row + 1]) > 2 ** 22 ? wholes[row] : toLong(wholes[row]);
        return new Vector(hashes);
      },
    prepare({ args }) {
      const [hashers, hash] = [typesOf(args).map(xxhasherOf), new Word()];
      return (...values: Value[]) => hashAll(hashers, values, hash.set(0, HASH_SEED)).toLong();
    },
  },
  crc32: { help: 'The CRC-32 checksum.', signature: 'col', takes: [BINARY], returns: LONG, run: crc32 },
  ...DIGESTS,
});
