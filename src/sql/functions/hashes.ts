// Hashes and checksums.
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { BINARY, INT, LONG, STRING } from '../types/data-type.ts';
import { HASH_SEED, hasherOf } from '../values/hash.ts';
import { wrapToBits } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { xxhashValue } from '../values/xxhash64.ts';
import { family, typesOf, type Declaration } from './declaration.ts';

type Digest = (bytes: Uint8Array) => Uint8Array;

const SHA2: Partial<Record<number, Digest>> = { 0: sha256, 224: sha224, 256: sha256, 384: sha384, 512: sha512 };

const digesting = (name: string, digest: Digest): Declaration => ({
  help: `The ${name} digest, in hexadecimal.`,
  signature: 'col',
  takes: [BINARY],
  returns: STRING,
  run: (bytes: Uint8Array) => bytesToHex(digest(bytes)),
});

function crc32(bytes: Uint8Array): number {
  let remainder = -1;
  for (const byte of bytes) {
    remainder ^= byte;
    for (let bit = 0; bit < 8; bit++) remainder = (remainder >>> 1) ^ (0xedb88320 & -(remainder & 1));
  }
  return ~remainder >>> 0;
}

const OF_COLUMNS = { signature: 'col, ...cols', nullable: false, acceptsNull: true };

export const HASHES = family({
  hash: {
    ...OF_COLUMNS,
    help: 'The Murmur3 hash by which Spark places rows in partitions.',
    returns: INT,
    prepare({ args }) {
      const hashers = typesOf(args).map(hasherOf);
      return (...values: Value[]) => hashers.reduce((hash, next, at) => next(values[at], hash), HASH_SEED);
    },
  },
  xxhash64: {
    ...OF_COLUMNS,
    help: 'The 64-bit xxHash of the values.',
    returns: LONG,
    prepare:
      ({ args }) =>
      (...values: Value[]) =>
        wrapToBits(
          args.reduce((hash, { type }, at) => xxhashValue(values[at], type, hash), BigInt(HASH_SEED)),
          64,
        ),
  },
  crc32: { help: 'The CRC-32 checksum.', signature: 'col', takes: [BINARY], returns: LONG, run: crc32 },
  md5: digesting('MD5', md5),
  sha1: { ...digesting('SHA-1', sha1), aliases: 'sha' },
  sha2: {
    help: 'The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal.',
    signature: 'col, numBits: value',
    takes: [BINARY, INT],
    returns: STRING,
    nullable: true,
    run(bytes: Uint8Array, bits: number) {
      const digest = SHA2[bits];
      return digest ? bytesToHex(digest(bytes)) : null;
    },
  },
});
