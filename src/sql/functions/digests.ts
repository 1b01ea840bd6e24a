// Cryptographic digests. For short texts these in JavaScript are quicker than WebAssembly's, whose calls cost more.
import { md5, sha1 } from '@noble/hashes/legacy.js';
import { sha224, sha256, sha384, sha512 } from '@noble/hashes/sha2.js';
import type { CHash } from '@noble/hashes/utils.js';
import { inBuffers } from '../columns/text-functions.ts';
import { Texts } from '../columns/texts.ts';
import { Vector } from '../columns/vector.ts';
import type { Expr } from '../expressions/expression.ts';
import { BINARY, INT, STRING, type DataType } from '../types/data-type.ts';
import { toHex, writeHex } from '../values/format.ts';
import { putText, scratch } from '../values/hash-input.ts';
import { family, type Declaration, type VectorRun } from './declaration.ts';

const SHA2: Record<number, CHash | undefined> = { 0: sha256, 224: sha224, 256: sha256, 384: sha384, 512: sha512 };

/** Reuses its state and the array that it gives, which take longer to make than a short text takes to digest. */
function digester(algorithm: CHash): (bytes: Uint8Array) => Uint8Array {
  const [blank, state] = [algorithm.create(), algorithm.create()];
  const digest = new Uint8Array(new ArrayBuffer(algorithm.outputLen));
  return (bytes) => (blank._cloneInto(state).update(bytes).digestInto(digest), digest);
}

function ofValue(algorithm: CHash): (text: string | Uint8Array) => string {
  const digest = digester(algorithm);
  return (text) => {
    const length = putText(text);
    return toHex(digest(scratch.bytes.subarray(0, length)));
  };
}

function ofStrings(algorithm: CHash): VectorRun {
  const [digest, width] = [digester(algorithm), 2 * algorithm.outputLen];
  return ([column], length) => {
    const { storage, isNull } = inBuffers(column.dense);
    const [{ bytes, offsets }, hex] = [storage, new Uint8Array(width * length)];
    const { buffer, byteOffset } = bytes;
    for (let row = 0; row < length; row++)
      writeHex(
        digest(new Uint8Array(buffer, byteOffset + offsets[row], offsets[row + 1] - offsets[row])),
        hex,
        width * row,
      );
    return new Vector(
      new Texts(
        hex,
        offsets.map((_, row) => width * row),
      ),
      isNull,
    );
  };
}

const digestible = ({ type }: Expr): DataType => (type.kind === 'string' ? STRING : BINARY);

const digesting = (name: string, algorithm: CHash): Declaration => ({
  help: `The ${name} digest, in hexadecimal.`,
  signature: 'col',
  takes: ([text]) => [digestible(text)],
  returns: STRING,
  onVectors: ({ args: [{ type }] }) => (type.kind === 'string' ? ofStrings(algorithm) : undefined),
  prepare: () => ofValue(algorithm),
});

export const DIGESTS = family({
  md5: digesting('MD5', md5),
  sha1: { ...digesting('SHA-1', sha1), aliases: 'sha' },
  sha2: {
    help: 'The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal.',
    signature: 'col, numBits: value',
    takes: ([text]) => [digestible(text), INT],
    returns: STRING,
    nullable: true,
    onVectors({ args: [{ type }, bits] }) {
      const algorithm = bits.kind === 'literal' && SHA2[bits.value as number];
      return algorithm && type.kind === 'string' ? ofStrings(algorithm) : undefined;
    },
    prepare() {
      const digesters = new Map(Object.entries(SHA2).map(([bits, own]) => [Number(bits), ofValue(own as CHash)]));
      return (text: string, bits: number) => digesters.get(bits)?.(text) ?? null;
    },
  },
});
