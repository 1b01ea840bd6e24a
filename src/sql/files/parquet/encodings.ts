// From a page's bytes to its values as Parquet stores them, in typed arrays.
import type { Encoding, SchemaElement } from 'hyparquet';
import { deltaBinaryUnpack, deltaByteArray, deltaLengthByteArray } from 'hyparquet/src/delta.js';
import { byteStreamSplit } from 'hyparquet/src/encoding.js';
import { readPlain } from 'hyparquet/src/plain.js';
import { joinBytes, viewOf } from '../../../engine/files/bytes.ts';
import { copyBytes } from '../../columns/texts.ts';
import { decodeRuns } from './runs.ts';

/** Strings of bytes in one buffer. Each lies from its own offset to the next. */
export interface ByteStrings {
  bytes: Uint8Array;
  offsets: Int32Array;
}

export type StoredValues = Int32Array | BigInt64Array | Float32Array | Float64Array | boolean[] | ByteStrings;

const INT96_BYTES = 12;

export function joinStrings(strings: Uint8Array[]): ByteStrings {
  const offsets = new Int32Array(strings.length + 1);
  for (let at = 0; at < strings.length; at++) offsets[at + 1] = offsets[at] + strings[at].length;
  return { bytes: joinBytes(strings), offsets };
}

function evenStrings(bytes: Uint8Array, count: number, width: number): ByteStrings {
  const offsets = new Int32Array(count + 1);
  for (let at = 1; at <= count; at++) offsets[at] = at * width;
  return { bytes: bytes.subarray(0, count * width), offsets };
}

/** Each string follows its length. The lengths are squeezed out, so that all can be decoded in one call. */
function measuredStrings(page: Uint8Array, count: number): ByteStrings {
  const [view, bytes, offsets] = [viewOf(page), new Uint8Array(page.length), new Int32Array(count + 1)];
  const target = viewOf(bytes);
  let [from, filled] = [0, 0];
  for (let at = 1; at <= count; at++) {
    const end = from + 4 + view.getUint32(from, true);
    if (end > page.length) throw new Error('a string runs past the end of its page');
    copyBytes(view, from + 4, end, target, filled);
    offsets[at] = filled += end - from - 4;
    from = end;
  }
  return { bytes: bytes.subarray(0, filled), offsets };
}

export function decodeValues(
  bytes: Uint8Array,
  encoding: Encoding,
  element: SchemaElement,
  count: number,
): StoredValues {
  const { type = 'BYTE_ARRAY', type_length: width = 0 } = element;
  const reader = { view: viewOf(bytes), offset: 0 };
  switch (encoding) {
    case 'PLAIN':
    case 'PLAIN_DICTIONARY':
      if (type === 'BYTE_ARRAY') return measuredStrings(bytes, count);
      if (type === 'INT96' || type === 'FIXED_LEN_BYTE_ARRAY')
        return evenStrings(bytes, count, type === 'INT96' ? INT96_BYTES : width);
      return readPlain(reader, type, count, undefined) as StoredValues;
    case 'RLE':
      return Array.from(decodeRuns(bytes.subarray(4), 1, count, 2), Boolean);
    case 'DELTA_BINARY_PACKED': {
      const numbers = type === 'INT32' ? new Int32Array(count) : new BigInt64Array(count);
      deltaBinaryUnpack(reader, count, numbers);
      return numbers;
    }
    case 'DELTA_BYTE_ARRAY':
    case 'DELTA_LENGTH_BYTE_ARRAY': {
      const strings = new Array<Uint8Array>(count);
      (encoding === 'DELTA_BYTE_ARRAY' ? deltaByteArray : deltaLengthByteArray)(reader, count, strings);
      return joinStrings(strings);
    }
    case 'BYTE_STREAM_SPLIT': {
      const values = byteStreamSplit(reader, count, type, width);
      return Array.isArray(values) ? joinStrings(values) : (values as StoredValues);
    }
    default:
      throw new Error(`the encoding ${encoding} is not supported`);
  }
}
