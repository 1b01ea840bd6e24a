import type { CompressionCodec } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import { packers } from '../../../engine/files/codecs.ts';
import { SPARK_VERSION } from '../../../engine/spark-version.ts';
import { toArray } from '../../../rdd/records/column.ts';
import { Batch, BATCH_SIZE } from '../../operators/batch.ts';
import type { Rows } from '../../operators/operator.ts';
import * as T from '../../types/data-type.ts';
import { definitionOf } from '../../types/user-types.ts';
import { utf8 } from '../../values/format.ts';
import type { MapValue, Value } from '../../values/value.ts';
import { elementsOf, STORAGE } from './elements.ts';
import { SPARK_SCHEMA_KEY, toSparkJson } from './spark-schema.ts';

export interface ParquetCodec {
  stored: CompressionCodec;
  /** Comes before `.parquet` in a file's name. */
  suffix: string;
  packer?: keyof typeof packers;
}

/** By the value of the option `compression`. */
export const PARQUET_CODECS: Record<string, ParquetCodec> = {
  none: { stored: 'UNCOMPRESSED', suffix: '' },
  uncompressed: { stored: 'UNCOMPRESSED', suffix: '' },
  snappy: { stored: 'SNAPPY', suffix: '.snappy' },
  gzip: { stored: 'GZIP', suffix: '.gz', packer: 'gzip' },
  lz4: { stored: 'LZ4', suffix: '.lz4hadoop', packer: 'lz4' },
  lz4_raw: { stored: 'LZ4_RAW', suffix: '.lz4raw', packer: 'rawLz4' },
  zstd: { stored: 'ZSTD', suffix: '.zstd', packer: 'zstd' },
};

const isStoredAsBigint = ({ kind }: T.DataType): boolean => kind === 'decimal' || STORAGE[kind]?.type === 'INT64';

function toStored(value: Value, type: T.DataType): unknown {
  if (value === null) return null;
  if (type.kind === 'udt') return toStored(definitionOf(type).toSql(value), definitionOf(type).sqlType);
  if (type.kind === 'array') return (value as Value[]).map((each) => toStored(each, type.elementType));
  if (type.kind === 'struct')
    return Object.fromEntries(
      type.fields.map(({ name, dataType }, at) => [name, toStored((value as Value[])[at], dataType)]),
    );
  if (type.kind !== 'map') return isStoredAsBigint(type) ? BigInt(value as number) : value;
  const { keys, values } = value as MapValue;
  return keys.map((key, at) => ({ key: toStored(key, type.keyType), value: toStored(values[at], type.valueType) }));
}

/** Encoding ASCII all at once is several times quicker than the writer's way, a string at a time. */
function storedStrings(texts: (string | null)[]): unknown[] {
  const joined = texts.join('');
  const bytes = utf8.encoder.encode(joined);
  if (bytes.length !== joined.length) return texts;
  let end = 0;
  return texts.map((text) => (text === null ? null : bytes.subarray(end, (end += text.length))));
}

function storedColumn(values: Value[], type: T.DataType): unknown[] {
  if (type.kind === 'string') return storedStrings(values as string[]);
  return T.isNested(type) || isStoredAsBigint(type) ? values.map((value) => toStored(value, type)) : values;
}

/** Row groups are small, so that few rows are held at a time. */
export function writeParquet(batches: Rows, schema: T.StructType, { stored, packer }: ParquetCodec): Uint8Array {
  const writer = new ByteWriter();
  const kvMetadata = [
    { key: 'org.apache.spark.version', value: SPARK_VERSION },
    { key: SPARK_SCHEMA_KEY, value: JSON.stringify(toSparkJson(schema)) },
  ];
  const file = new ParquetWriter({
    writer,
    schema: elementsOf('spark_schema', schema, 'REQUIRED'),
    kvMetadata,
    codec: stored,
    compressors: packer && { [stored]: packers[packer] },
    statistics: false,
  });
  const waiting: Batch[] = [];
  const flush = (): void => {
    const rows = Batch.concat(waiting.splice(0), schema.fields.length);
    const columnData = schema.fields.map(({ name, dataType }, at) => ({
      name,
      // The writer's dictionaries take -0 for 0.
      encoding: T.containsType(dataType, (type) => T.isFloating(type) || type.kind === 'udt')
        ? ('PLAIN' as const)
        : undefined,
      data: storedColumn(toArray(rows.column(at)), dataType),
    }));
    void file.write({ columnData, rowGroupSize: 4 * BATCH_SIZE });
  };
  let count = 0;
  for (const batch of batches) {
    waiting.push(batch);
    if ((count += batch.length) < BATCH_SIZE) continue;
    flush();
    count = 0;
  }
  flush();
  void file.finish();
  return new Uint8Array(writer.getBuffer());
}
