// The module 'scala/sequence-files': Hadoop's SequenceFiles of strings, numbers and booleans, not compressed.
import { saveParts } from '../../engine/files/save-parts.ts';
import { splitFiles, type FileSplit } from '../../engine/files/splits.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { RDD, SparkContext } from '../../rdd/index.ts';
import { defineFiles } from '../../rdd/plan/sources.ts';
import { Deferred } from '../../rdd/plan/deferred.ts';
import { computation } from '../../rdd/records/format.ts';
import { Records } from '../../rdd/records/records.ts';
import { action } from '../../rdd/tasks/actions.ts';
import { utf8 } from '../../sql/values/format.ts';
import { toLong } from '../../sql/values/long.ts';
import { double, float } from '../library/numbers.ts';

interface Writable {
  className: string;
  write(value: never): number[];
  read(view: DataView, at: number): unknown;
}

function fixed(
  name: string,
  size: number,
  put: (view: DataView, value: never) => void,
  read: Writable['read'],
): Writable {
  const view = new DataView(new ArrayBuffer(size));
  const write = (value: never): number[] => (put(view, value), [...new Uint8Array(view.buffer)]);
  return { className: `org.apache.hadoop.io.${name}Writable`, write, read };
}

const INT = fixed(
  'Int',
  4,
  (view, value) => view.setInt32(0, value),
  (view, at) => view.getInt32(at),
);

/** A length below 128 is one byte. Otherwise the first byte says how many follow. */
function writeText(text: string): number[] {
  const bytes = utf8.encoder.encode(text);
  const digits = INT.write(bytes.length as never).slice(Math.clz32(bytes.length) >> 3);
  return [...(bytes.length < 128 ? [bytes.length] : [-112 - digits.length, ...digits]), ...bytes];
}

function readText(view: DataView, at: number): [text: string, end: number] {
  const first = view.getInt8(at);
  const start = at + 1 + (first < 0 ? -112 - first : 0);
  let length = Math.max(first, 0);
  for (let digit = at + 1; digit < start; digit++) length = 256 * length + view.getUint8(digit);
  return [utf8.decoder.decode(new Uint8Array(view.buffer, view.byteOffset + start, length)), start + length];
}

const WRITABLES: Record<string, Writable | undefined> = {
  String: { className: 'org.apache.hadoop.io.Text', write: writeText, read: (view, at) => readText(view, at)[0] },
  Int: INT,
  Long: fixed(
    'Long',
    8,
    (view, value) => view.setBigInt64(0, BigInt(value)),
    (view, at) => toLong(view.getBigInt64(at)),
  ),
  Float: fixed(
    'Float',
    4,
    (view, value) => view.setFloat32(0, Number(value)),
    (view, at) => float(view.getFloat32(at)),
  ),
  Double: fixed(
    'Double',
    8,
    (view, value) => view.setFloat64(0, Number(value)),
    (view, at) => double(view.getFloat64(at)),
  ),
  Boolean: fixed(
    'Boolean',
    1,
    (view, value) => view.setInt8(0, Number(value)),
    (view, at) => view.getInt8(at) !== 0,
  ),
};

function writableOf(type: string): Writable {
  const writable = WRITABLES[type];
  if (writable) return writable;
  throw new SparkError(`A SequenceFile of ${type} is not supported. Use ${Object.keys(WRITABLES).join(', ')}.`);
}

const MAGIC = [...'SEQ\x06'].map((letter) => letter.charCodeAt(0));
/** Stands between records now and then, so that a split can find the start of one. */
const MARKER_BYTES = 16;
const MARKER_INTERVAL = 102_400;

const encode = action('scala.encodeSequenceFile', (records, types: string[]) => {
  const [keys, values] = types.map(writableOf);
  const marker = [...crypto.getRandomValues(new Uint8Array(MARKER_BYTES))];
  const whole = (number: number): number[] => INT.write(number as never);
  const bytes = [...MAGIC, ...writeText(keys.className), ...writeText(values.className), 0, 0, ...whole(0), ...marker];
  let marked = 0;
  for (const pair of records.iterator() as Iterable<[never, never]>) {
    const [key, value] = [keys.write(pair[0]), values.write(pair[1])];
    if (bytes.length >= marked + MARKER_INTERVAL) marked = bytes.push(...whole(-1), ...marker);
    for (const byte of [...whole(key.length + value.length), ...whole(key.length), ...key, ...value]) bytes.push(byte);
  }
  return Uint8Array.from(bytes);
});

/** Checks the header, and gives where the records start. */
function readHeader(view: DataView, path: string, wanted: Writable[]): number {
  if (view.byteLength < MAGIC.length || MAGIC.some((byte, at) => view.getUint8(at) !== byte))
    throw new SparkError(`${path} is not a SequenceFile.`);
  let at = MAGIC.length;
  for (const { className } of wanted) {
    const [found, end] = readText(view, at);
    if (found !== className) throw new SparkError(`${path} holds ${found}, which cannot be cast to ${className}.`);
    at = end;
  }
  if (view.getUint16(at) !== 0) throw new SparkError(`${path} is a compressed SequenceFile, which is not supported.`);
  let texts = 2 * view.getInt32(at + 2);
  for (at += 6; texts > 0; texts--) [, at] = readText(view, at);
  return at + MARKER_BYTES;
}

/** A split has the records that follow the markers inside it. */
function* pairsIn(bytes: Uint8Array, { path, start, end }: FileSplit, [keys, values]: Writable[]): Iterable<unknown[]> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = readHeader(view, path, [keys, values]), marked = 0; at < bytes.length && marked < end;) {
    const length = view.getInt32(at);
    if (length < 0) marked = at;
    else if (marked >= start) yield [keys.read(view, at + 8), values.read(view, at + 8 + view.getInt32(at + 4))];
    at += length < 0 ? 4 + MARKER_BYTES : 8 + length;
  }
}

const read = computation('scala.readSequenceFile', ({ split, task, tap }, types: string[]) =>
  Records.ofIterable(
    pairsIn(task.host.files.read((split as FileSplit).path), split as FileSplit, types.map(writableOf)),
    tap,
  ),
);

export function saveSequenceFile(rdd: RDD<unknown>, path: string, types: string[]): Promise<void> {
  types.forEach(writableOf);
  return rdd.act('saveAsSequenceFile', (call, node) =>
    saveParts(call.application, node, { path, encode: encode(types) }, call.jobLabel),
  );
}

export function sequenceFile(sc: SparkContext, path: string, given: number | undefined, types: string[]): RDD<unknown> {
  types.forEach(writableOf);
  const [call, least] = [sc.begin('sequenceFile'), given ?? sc.defaultMinPartitions];
  return sc.wrap(
    Deferred.define(call, [], () => defineFiles(call, path, read(types), (files) => splitFiles(files, least))),
  );
}
