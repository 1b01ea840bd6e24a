// Writes one leaf of one row group: its dictionary if values repeat, its pages, and its statistics.
import type { ColumnChunk, CompressionCodec } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeRleBitPackedHybrid } from 'hyparquet-writer/src/encoding.js';
import { Selection } from '../../columns/selection.ts';
import type { Vector } from '../../columns/vector.ts';
import { BATCH_SIZE } from '../../operators/batch.ts';
import { firstRows, KeyTable } from '../../operators/key-table.ts';
import { isFloating, type DataType } from '../../types/data-type.ts';
import { countOf } from './pages.ts';
import { boundsOf, encodePlain } from './plain.ts';
import type { Shredded } from './shred.ts';

type PageHeader = Parameters<typeof writePageHeader>[1];

export interface Packing {
  codec: CompressionCodec;
  pack(bytes: Uint8Array): Uint8Array;
}

/** The places in a dictionary must fit the bits that the library packs at a time. */
const MOST_ENTRIES = 2 ** 20;

/** If nearly all of so many values differ, no more are looked at. */
const TRIED_AT_ONCE = 10_000;

const widthOf = (most: number): number => 32 - Math.clz32(most);

function hasNegativeZero(values: ArrayLike<unknown>): boolean {
  for (let row = 0; row < values.length; row++) if (Object.is(values[row], -0)) return true;
  return false;
}

/** The distinct values and each row's place among them, if most rows repeat one. */
function dictionaryOf(values: Vector, type: DataType): { entries: Vector; places: Int32Array } | undefined {
  if (values.length === 0 || type.kind === 'boolean' || type.kind === 'binary') return undefined;
  // A table of keys takes -0 for 0.
  if (isFloating(type) && hasNegativeZero(values.values)) return undefined;
  const [table, places] = [new KeyTable([type]), new Int32Array(values.length)];
  for (let start = 0; start < values.length; start += TRIED_AT_ONCE) {
    const part = values.slice(start, Math.min(values.length, start + TRIED_AT_ONCE));
    places.set(table.numberRows([part], part.length, true), start);
    if (table.size > Math.min(MOST_ENTRIES, 0.9 * (start + part.length))) return undefined;
  }
  return { entries: values.pick(new Selection(firstRows(places, 0, table.size))), places };
}

/** Levels that can only be 0 are left out. */
function appendLevels(page: ByteWriter, levels: Int32Array, most: number): void {
  if (most === 0) return;
  const start = page.offset;
  page.appendUint32(0);
  const length = writeRleBitPackedHybrid(page, levels, widthOf(most));
  page.view.setUint32(start, length, true);
}

/** Cuts the entries into pages of whole rows, and gives each one's entries and values. */
function* pageRanges({ leaf, values, definitions, repetitions }: Shredded): Iterable<[number, number, number, number]> {
  for (let start = 0, first = 0; start < definitions.length;) {
    let end = Math.min(definitions.length, start + BATCH_SIZE);
    while (end < definitions.length && repetitions[end] > 0) end++;
    const isFull = values.length === definitions.length;
    const last = isFull ? end : first + countOf(leaf.definition, definitions.subarray(start, end));
    yield [start, end, first, last];
    [start, first] = [end, last];
  }
}

export function writeChunk(file: ByteWriter, column: Shredded, path: string[], { codec, pack }: Packing): ColumnChunk {
  const { leaf, type, values, definitions, repetitions } = column;
  const [dictionary, chunkStart] = [dictionaryOf(values, type), file.offset];
  const encoding = dictionary ? 'RLE_DICTIONARY' : 'PLAIN';
  let saved = 0;
  function writePage(header: Omit<PageHeader, `${string}_size`>, bytes: Uint8Array): void {
    const packed = pack(bytes);
    writePageHeader(file, { ...header, uncompressed_page_size: bytes.length, compressed_page_size: packed.length });
    file.appendBytes(packed);
    saved += bytes.length - packed.length;
  }

  if (dictionary)
    writePage(
      { type: 'DICTIONARY_PAGE', dictionary_page_header: { num_values: dictionary.entries.length, encoding: 'PLAIN' } },
      encodePlain(dictionary.entries, leaf.element),
    );
  const dataStart = file.offset;
  for (const [start, end, first, last] of pageRanges(column)) {
    const page = new ByteWriter();
    appendLevels(page, repetitions.subarray(start, end), leaf.repetition);
    appendLevels(page, definitions.subarray(start, end), leaf.definition);
    if (dictionary) {
      const width = widthOf(dictionary.entries.length - 1);
      page.appendUint8(width);
      writeRleBitPackedHybrid(page, dictionary.places.subarray(first, last), width);
    } else page.appendBytes(encodePlain(values.slice(first, last), leaf.element));
    const levels = { definition_level_encoding: 'RLE', repetition_level_encoding: 'RLE' } as const;
    writePage(
      { type: 'DATA_PAGE', data_page_header: { num_values: end - start, encoding, ...levels } },
      page.getBytes(),
    );
  }

  const [least, most] = boundsOf(dictionary?.entries ?? values, leaf.element);
  const nans = isFloating(type) && least !== undefined ? { nan_count: 0n } : {};
  return {
    file_offset: BigInt(chunkStart),
    meta_data: {
      type: leaf.element.type ?? 'BYTE_ARRAY',
      encodings: dictionary ? ['RLE', 'PLAIN', encoding] : ['RLE', encoding],
      path_in_schema: path,
      codec,
      num_values: BigInt(definitions.length),
      total_compressed_size: BigInt(file.offset - chunkStart),
      total_uncompressed_size: BigInt(file.offset - chunkStart + saved),
      dictionary_page_offset: dictionary && BigInt(chunkStart),
      data_page_offset: BigInt(dataStart),
      statistics: {
        min_value: least,
        max_value: most,
        null_count: BigInt(definitions.length - values.length),
        ...nans,
      },
    },
  };
}
