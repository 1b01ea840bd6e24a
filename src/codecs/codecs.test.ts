import fc from 'fast-check';
import { deflateSync, gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { CODEC_NAMES, packers, suffixOf } from '../engine/files/codecs.ts';
import { readSplit, readWholeFile } from '../engine/files/read-bytes.ts';
import { fuzzing } from '../engine/fuzzing.arbitrary.ts';
import './packers.ts';
import './unpackers.ts';
import { loadZstdPacker } from './zstd-packer.ts';

beforeAll(loadZstdPacker);

const holding = (bytes) => ({ read: (_, start, end) => bytes.subarray(start, end) });
const unpacked = (bytes, codec) => Buffer.from(readWholeFile(holding(bytes), `/a${suffixOf(codec)}`));
const runs = fc
  .array(fc.tuple(fc.uint8Array({ maxLength: 5 }), fc.nat(300)))
  .map((parts) => Buffer.concat(parts.flatMap(([bytes, times]) => Array(times).fill(bytes))));

test.each(CODEC_NAMES)('files packed with %s and joined are read back', (codec) => {
  const property = fc.property(fc.array(runs, { maxLength: 3 }), (contents) => {
    const joined = Buffer.concat(contents.map((content) => packers[codec](content)));
    expect(unpacked(joined, codec).equals(Buffer.concat(contents))).toBe(true);
  });
  fc.assert(property, fuzzing(25));
});

test.each(CODEC_NAMES)('a %s file that is cut short is refused', (codec) => {
  const packed = packers[codec](Buffer.from('one line\n'.repeat(50)));
  expect(() => unpacked(packed.subarray(0, -3), codec)).toThrow(`not a valid ${codec} file`);
});

test("zlib's own files are read, and a wrong checksum is refused", () => {
  expect(String(unpacked(Buffer.concat([deflateSync('a'), deflateSync('b')]), 'deflate'))).toBe('ab');
  expect(() => unpacked(gzipSync('a').fill(1, 13, 15), 'gzip')).toThrow('data check');
});

test('however a bzip2 file is split, each line is read once', () => {
  const block = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r'), minLength: 1 });
  const property = fc.property(fc.array(block, { minLength: 1 }), fc.integer({ min: 10, max: 120 }), (blocks, step) => {
    const file = Buffer.concat(blocks.map((text) => packers.bzip2(Buffer.from(text))));
    const parts = [];
    for (let start = 0; start < file.length; start += step)
      parts.push(readSplit(holding(file), { path: '/a.bz2', size: file.length, start, end: start + step }));
    expect(String(Buffer.concat(parts))).toBe(blocks.join(''));
  });
  fc.assert(property, fuzzing(30));
});

test.each([
  [gzipSync('a'), 'End its name with .gz'],
  [Buffer.from('PK\x03\x04'), 'zip file'],
  [Buffer.from('PAR1\x15'), 'spark.read.parquet'],
])('a packed file with a plain name is not read as text', (bytes, advice) => {
  expect(() => unpacked(bytes)).toThrow(advice);
});
