// Hashes and checksums.
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import type { CHash } from '@noble/hashes/utils.js';
import type { Expr } from '../expressions/expression.ts';
import { BINARY, containsType, INT, LONG, STRING, type DataType } from '../types/data-type.ts';
import { toHex } from '../values/format.ts';
import { putText, scratch, type Hasher } from '../values/hash-input.ts';
import { HASH_SEED, hasherOf } from '../values/hash.ts';
import type { Value } from '../values/value.ts';
import { Word } from '../values/word.ts';
import { xxhasherOf } from '../values/xxhash64.ts';
import { family, mismatch, typesOf, type Declaration } from './declaration.ts';

const SHA2: Record<number, CHash> = { 0: sha256, 224: sha224, 256: sha256, 384: sha384, 512: sha512 };

/** Reuses its state and its arrays, which take longer to make than a short text takes to digest. */
function digester(algorithm: CHash): (text: string | Uint8Array) => string {
  const [blank, state] = [algorithm.create(), algorithm.create()];
  const digest = new Uint8Array(new ArrayBuffer(algorithm.outputLen));
  return (text) => {
    const length = putText(text);
    blank._cloneInto(state).update(scratch.bytes.subarray(0, length)).digestInto(digest);
    return toHex(digest);
  };
}

const digestible = ({ type }: Expr): DataType => (type.kind === 'string' ? STRING : BINARY);

const digesting = (name: string, algorithm: CHash): Declaration => ({
  help: `The ${name} digest, in hexadecimal.`,
  signature: 'col',
  takes: ([text]) => [digestible(text)],
  returns: STRING,
  prepare: () => digester(algorithm),
});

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
    prepare({ args }) {
      const hashers = typesOf(args).map(hasherOf);
      return (...values: Value[]) => hashAll(hashers, values, HASH_SEED);
    },
  },
  xxhash64: {
    ...OF_COLUMNS,
    help: 'The 64-bit xxHash of the values.',
    returns: LONG,
    prepare({ args }) {
      const [hashers, hash] = [typesOf(args).map(xxhasherOf), new Word()];
      return (...values: Value[]) => hashAll(hashers, values, hash.set(0, HASH_SEED)).toLong();
    },
  },
  crc32: { help: 'The CRC-32 checksum.', signature: 'col', takes: [BINARY], returns: LONG, run: crc32 },
  md5: digesting('MD5', md5),
  sha1: { ...digesting('SHA-1', sha1), aliases: 'sha' },
  sha2: {
    help: 'The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal.',
    signature: 'col, numBits: value',
    takes: ([text]) => [digestible(text), INT],
    returns: STRING,
    nullable: true,
    prepare() {
      const digesters = new Map(Object.entries(SHA2).map(([bits, algorithm]) => [Number(bits), digester(algorithm)]));
      return (text: string, bits: number) => digesters.get(bits)?.(text) ?? null;
    },
  },
});
