// Walks the pages of one column of one row group.
import type { ColumnMetaData, CompressionCodec, Encoding, PageHeader } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { unpackLz4 } from '../../../codecs/lz4.ts';
import { unpackSnappy } from '../../../codecs/snappy.ts';
import { inflateAll, unpackFramedLz4, unpackZstd } from '../../../codecs/unpackers.ts';
import { viewOf } from '../../../engine/files/bytes.ts';
import { interned, MOST_INTERNED } from '../../columns/dictionary.ts';
import { Selection } from '../../columns/selection.ts';
import { Texts } from '../../columns/texts.ts';
import { Vector } from '../../columns/vector.ts';
import { decodeValues } from './encodings.ts';
import type { StoredLeaf } from './layout.ts';
import { areAllAt, decodeRuns } from './runs.ts';
import type { Converter } from './values.ts';

export interface Page {
  count: number;
  /** Those that are not NULL. */
  values: Vector;
  /** The levels of all. Those that can only be 0 are left empty. */
  definitions(): Int32Array;
  repetitions(): Int32Array;
}

const UNPACKERS: Partial<Record<CompressionCodec, (bytes: Uint8Array, length: number) => Uint8Array>> = {
  UNCOMPRESSED: (bytes) => bytes,
  SNAPPY: unpackSnappy,
  GZIP: inflateAll,
  ZSTD: unpackZstd,
  LZ4: unpackFramedLz4,
  LZ4_RAW: (bytes, length) => unpackLz4(bytes, new Uint8Array(length)),
};

function unpack(bytes: Uint8Array, codec: CompressionCodec, length: number): Uint8Array {
  const unpacked = length === 0 ? new Uint8Array() : UNPACKERS[codec]?.(bytes, length);
  if (!unpacked) throw new Error(`Spark has no codec for ${codec}`);
  if (unpacked.length !== length) throw new Error('a page is not as long as it says');
  return unpacked;
}

interface DataPage {
  count: number;
  encoding: Encoding;
  repetitions: Uint8Array;
  definitions: Uint8Array;
  body: Uint8Array;
}

/** The first form of page packs its levels with its values, each after its length. The second leaves them in front. */
function openDataPage(header: PageHeader, bytes: Uint8Array, codec: CompressionCodec, leaf: StoredLeaf): DataPage {
  const { data_page_header: first, data_page_header_v2: second, uncompressed_page_size: size } = header;
  let rest = second ? bytes : unpack(bytes, codec, size);
  const take = (length: number): Uint8Array => {
    const taken = rest.subarray(0, length);
    rest = rest.subarray(length);
    return taken;
  };
  if (second) {
    const [repetitions, definitions] = [second.repetition_levels_byte_length, second.definition_levels_byte_length].map(
      take,
    );
    const body = second.is_compressed ? unpack(rest, codec, size - repetitions.length - definitions.length) : rest;
    return { count: second.num_values, encoding: second.encoding, repetitions, definitions, body };
  }
  if (!first) throw new Error(`it has a page of the kind ${header.type}`);
  if (leaf.definition > 0 && first.definition_level_encoding !== 'RLE')
    throw new Error(`levels in the encoding ${first.definition_level_encoding} are not supported`);
  const [repetitions, definitions] = [leaf.repetition, leaf.definition].map((most) =>
    take(most > 0 ? viewOf(take(4)).getUint32(0, true) : 0),
  );
  return { count: first.num_values, encoding: first.encoding, repetitions, definitions, body: rest };
}

const decodeLevels = (bytes: Uint8Array, most: number, count: number): Int32Array =>
  decodeRuns(bytes, 32 - Math.clz32(most), most > 0 ? count : 0, most + 1);

export function countOf(level: number, levels: Int32Array): number {
  let count = 0;
  for (let at = 0; at < levels.length; at++) if (levels[at] === level) count++;
  return count;
}

const placesIn = (dictionary: Vector, body: Uint8Array, count: number): Vector =>
  dictionary.pick(new Selection(decodeRuns(body.subarray(1), body[0], count, dictionary.length)));

/** Rows that come from a dictionary stay places in it. */
export function* readPages(
  bytes: Uint8Array,
  chunk: ColumnMetaData,
  leaf: StoredLeaf,
  convert: Converter,
): Iterable<Page> {
  const reader = { view: viewOf(bytes), offset: 0 };
  const decode = (body: Uint8Array, encoding: Encoding, count: number): Vector =>
    new Vector(count > 0 ? convert(decodeValues(body, encoding, leaf.element, count)) : new Int32Array());
  let dictionary = new Vector([]);
  for (let left = Number(chunk.num_values); left > 0;) {
    const header = parquetHeader(reader);
    const page = bytes.subarray(reader.offset, (reader.offset += header.compressed_page_size));
    if (header.dictionary_page_header) {
      const { num_values: count } = header.dictionary_page_header;
      dictionary = decode(unpack(page, chunk.codec, header.uncompressed_page_size), 'PLAIN', count);
      if (dictionary.storage instanceof Texts && count <= MOST_INTERNED)
        dictionary = new Vector(dictionary.storage.strings().map(interned));
      continue;
    }
    const { count, encoding, body, ...levels } = openDataPage(header, page, chunk.codec, leaf);
    let decoded: Int32Array | undefined;
    const definitions = (): Int32Array => (decoded ??= decodeLevels(levels.definitions, leaf.definition, count));
    const isFull = leaf.definition === 0 || areAllAt(leaf.definition, levels.definitions, count);
    const present = isFull ? count : countOf(leaf.definition, definitions());
    const isInDictionary = present > 0 && encoding.endsWith('DICTIONARY');
    const values = isInDictionary ? placesIn(dictionary, body, present) : decode(body, encoding, present);
    yield { count, values, definitions, repetitions: () => decodeLevels(levels.repetitions, leaf.repetition, count) };
    left -= count;
  }
}
