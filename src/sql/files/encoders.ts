// From rows to the bytes of one file, and the end of its name.
import { joinBytes } from '../../engine/files/bytes.ts';
import { CODEC_NAMES, findCodecOfClass, packers, suffixOf, type Codec } from '../../engine/files/codecs.ts';
import { errors } from '../../messages/en/errors/formats.ts';
import { illegalArgument } from '../errors.ts';
import type { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import type { StructType } from '../types/data-type.ts';
import { charsetOf } from '../values/charsets.ts';
import { csvHeader, csvWriter } from './csv.ts';
import { jsonWriter } from './json.ts';
import { isSet, type Options } from './options.ts';
import { PARQUET_CODECS, writeParquet } from './parquet/write.ts';
import { encodingOf } from './text.ts';
import { xmlText } from './xml.ts';

export interface Encoder {
  suffix: string;
  /** What the executors must load. */
  packer?: keyof typeof packers;
  encode(batches: Rows, schema: StructType): Uint8Array;
}

function unknownCodec(name: string, known: string[]): Error {
  const message = errors.badCompression(name, known.join(', '));
  return illegalArgument('CODEC_NOT_AVAILABLE.WITH_AVAILABLE_CODECS_SUGGESTION', message);
}

/** Spark reads text in zstd, but does not write it. */
function textCodec({ codec = 'none', compression = codec }: Options): Codec | undefined {
  if (/^(none|uncompressed)$/i.test(compression)) return undefined;
  const known: Codec[] = CODEC_NAMES.filter((name) => name !== 'zstd');
  const found = known.find((name) => name === compression.toLowerCase()) ?? findCodecOfClass(compression);
  if (!found) throw unknownCodec(compression, ['none', ...known]);
  return found;
}

/** The parts of a file's text, where a row is a line. */
function* lineText(format: string, batches: Rows, schema: StructType, options: Options): Iterable<string> {
  const { linesep = '\n' } = options;
  if (format === 'csv' && isSet(options, 'header')) yield csvHeader(schema, options) + linesep;
  const write =
    format === 'csv'
      ? csvWriter(schema, options)
      : format === 'json'
        ? (batch: Batch) => batch.rows().map(jsonWriter(schema, options))
        : (batch: Batch) => batch.column(0) as string[];
  for (const batch of batches) for (const slice of batch.inSlices()) yield write(slice).join(linesep) + linesep;
}

function textEncoder(format: string, options: Options): Encoder {
  const [packer, { extension = 'csv' }] = [textCodec(options), options];
  const encoding = (format !== 'text' && encodingOf(options)) || 'UTF-8';
  // Lines are encoded some at a time, and only the first may bring a byte order mark.
  const [first, later] = [encoding, encoding.replace(/^UTF-16$/, 'UTF-16BE')].map((name) => charsetOf(name));
  return {
    suffix: `.${format === 'csv' ? extension : format === 'text' ? 'txt' : format}${suffixOf(packer)}`,
    packer,
    encode(batches, schema) {
      const texts = format === 'xml' ? xmlText(batches, schema, options) : lineText(format, batches, schema, options);
      const parts = Array.from(texts, (text, at) => (at === 0 ? first : later).encode(text));
      return packer ? packers[packer](joinBytes(parts)) : joinBytes(parts);
    },
  };
}

/** Throws for a codec or an encoding that there is not. */
export function encoderOf(format: string, options: Options): Encoder {
  if (format !== 'parquet') return textEncoder(format, options);
  const name = options.compression ?? options['parquet.compression'] ?? (options.parquetcodec as string);
  if (!Object.hasOwn(PARQUET_CODECS, name.toLowerCase())) throw unknownCodec(name, Object.keys(PARQUET_CODECS));
  const codec = PARQUET_CODECS[name.toLowerCase()];
  return {
    suffix: `${codec.suffix}.parquet`,
    packer: codec.packer,
    encode: (batches, schema) => writeParquet(batches, schema, codec),
  };
}
