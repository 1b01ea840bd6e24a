// From rows to the bytes of one file, and the end of its name.
import { joinBytes } from '../../engine/files/bytes.ts';
import { CODEC_NAMES, findCodecOfClass, packers, suffixOf, type Codec } from '../../engine/files/codecs.ts';
import { errors } from '../../messages/en/errors/formats.ts';
import type { Texts } from '../columns/texts.ts';
import { illegalArgument } from '../errors.ts';
import { BATCH_SIZE, type Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import { STRING, type StructType } from '../types/data-type.ts';
import { charsetOf } from '../values/charsets.ts';
import { utf8 } from '../values/format.ts';
import { csvHeader, csvWriter } from './csv.ts';
import { jsonLineWriter } from './json.ts';
import { writeLines } from './lines.ts';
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

function lineWriter(format: string, schema: StructType, options: Options, end: string): (rows: Batch) => Texts {
  if (format !== 'text') return (format === 'csv' ? csvWriter : jsonLineWriter)(schema, options, end);
  const cells = [{ type: STRING, write: String, isVerbatim: () => true }];
  return (rows) => writeLines(rows, cells, { open: '', separator: '', close: end });
}

/** The parts of a file in UTF-8, where a row is a line. */
function* lineBytes(format: string, batches: Rows, schema: StructType, options: Options): Iterable<Uint8Array> {
  const { linesep = '\n' } = options;
  if (format === 'csv' && isSet(options, 'header')) yield utf8.encoder.encode(csvHeader(schema, options) + linesep);
  const write = lineWriter(format, schema, options, linesep);
  for (const batch of batches)
    for (const slice of batch.length > BATCH_SIZE ? batch.inSlices() : [batch]) yield write(slice).bytes;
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
      const encode = (text: string, at: number): Uint8Array => (at === 0 ? first : later).encode(text);
      const recode = (bytes: Uint8Array, at: number): Uint8Array =>
        encoding === 'UTF-8' ? bytes : encode(utf8.decoder.decode(bytes), at);
      const parts =
        format === 'xml'
          ? Array.from(xmlText(batches, schema, options), encode)
          : Array.from(lineBytes(format, batches, schema, options), recode);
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
