// Walks the pages of one column of one row group.
import type { ColumnMetaData, CompressionCodec, Encoding, PageHeader } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { unpackLz4 } from '../../../codecs/lz4.ts';
import { inflateAll, unpackFramedLz4, unpackSnappy, unpackZstd } from '../../../codecs/unpackers.ts';
import { viewOf } from '../../../engine/files/bytes.ts';
import { concatenate, pick, type RecordColumn } from '../../../rdd/records/column.ts';
import { decodeRuns, decodeValues } from './encodings.ts';
import type { StoredLeaf } from './layout.ts';
import type { Converter } from './values.ts';

/** The values that are not NULL, and the levels of all. Levels that can only be 0 are left empty. */
export interface LeafData {
  values: RecordColumn;
  definitions: Int32Array;
  repetitions: Int32Array;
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
  decodeRuns(bytes, 32 - Math.clz32(most), most > 0 ? count : 0);

function countOf(level: number, levels: Int32Array): number {
  let count = 0;
  for (let at = 0; at < levels.length; at++) if (levels[at] === level) count++;
  return count;
}

/** A dictionary is converted once, so rows share its strings. */
export function readPages(bytes: Uint8Array, chunk: ColumnMetaData, leaf: StoredLeaf, convert: Converter): LeafData {
  const reader = { view: viewOf(bytes), offset: 0 };
  const decode = (body: Uint8Array, encoding: Encoding, count: number): RecordColumn =>
    convert(decodeValues(body, encoding, leaf.element, count));
  const pages: LeafData[] = [];
  let dictionary: RecordColumn = [];
  for (let left = Number(chunk.num_values); left > 0;) {
    const header = parquetHeader(reader);
    const page = bytes.subarray(reader.offset, (reader.offset += header.compressed_page_size));
    if (header.dictionary_page_header) {
      const { num_values: count } = header.dictionary_page_header;
      if (count > 0) dictionary = decode(unpack(page, chunk.codec, header.uncompressed_page_size), 'PLAIN', count);
      continue;
    }
    const { count, encoding, body, ...levels } = openDataPage(header, page, chunk.codec, leaf);
    const definitions = decodeLevels(levels.definitions, leaf.definition, count);
    const present = leaf.definition > 0 ? countOf(leaf.definition, definitions) : count;
    const values =
      present === 0
        ? new Int32Array()
        : encoding.endsWith('DICTIONARY')
          ? pick(dictionary, decodeRuns(body.subarray(1), body[0], present))
          : decode(body, encoding, present);
    pages.push({ values, definitions, repetitions: decodeLevels(levels.repetitions, leaf.repetition, count) });
    left -= count;
  }
  const joined = (part: keyof LeafData): RecordColumn => concatenate(pages.map((page) => page[part]));
  return {
    values: joined('values'),
    definitions: joined('definitions') as Int32Array,
    repetitions: joined('repetitions') as Int32Array,
  };
}
