// Writes a Parquet file straight from vectors.
import { parquetSchema, type CompressionCodec, type FileMetaData, type RowGroup, type SchemaTree } from 'hyparquet';
import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { packSnappy } from '../../../codecs/snappy.ts';
import { packers } from '../../../engine/files/codecs.ts';
import { SPARK_VERSION } from '../../../engine/spark-version.ts';
import { Batch } from '../../operators/batch.ts';
import type { Rows } from '../../operators/operator.ts';
import type { StructType } from '../../types/data-type.ts';
import { utf8 } from '../../values/format.ts';
import { elementsOf } from './elements.ts';
import { layoutIn } from './layout.ts';
import { shred } from './shred.ts';
import { SPARK_SCHEMA_KEY, toSparkJson } from './spark-schema.ts';
import { writeChunk, type Packing } from './write-chunk.ts';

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

const MAGIC = utf8.encoder.encode('PAR1');

/** Row groups are far smaller than Spark's, so that few rows are held at a time and a filter can skip some. */
const GROUP_ROWS = 100_000;
const GROUP_CELLS = 2_000_000;

function* inGroups(batches: Rows, width: number): Iterable<Batch> {
  const waiting: Batch[] = [];
  let rows = 0;
  for (const batch of batches) {
    waiting.push(batch);
    rows += batch.length;
    if (rows < GROUP_ROWS && rows * width < GROUP_CELLS) continue;
    yield Batch.concat(waiting.splice(0), width);
    rows = 0;
  }
  if (rows > 0) yield Batch.concat(waiting, width);
}

const leafPaths = ({ children, path }: SchemaTree): string[][] =>
  children.length > 0 ? children.flatMap(leafPaths) : [path];

const packingOf = ({ stored, packer }: ParquetCodec): Packing => ({
  codec: stored,
  pack: packer ? packers[packer] : stored === 'SNAPPY' ? packSnappy : (bytes) => bytes,
});

export function writeParquet(batches: Rows, schema: StructType, codec: ParquetCodec): Uint8Array {
  const footer: FileMetaData = {
    version: 1,
    created_by: 'shuffleboard version 1.0.0',
    schema: elementsOf('spark_schema', schema, 'REQUIRED'),
    key_value_metadata: [
      { key: 'org.apache.spark.version', value: SPARK_VERSION },
      { key: SPARK_SCHEMA_KEY, value: JSON.stringify(toSparkJson(schema)) },
    ],
    num_rows: 0n,
    row_groups: [],
    metadata_length: 0,
  };
  const [file, { fields }, paths] = [new ByteWriter(), layoutIn(footer), leafPaths(parquetSchema(footer))];
  function writeGroup({ slots, length }: Batch): RowGroup {
    const columns = schema.fields.flatMap(({ dataType }, at) =>
      shred(slots[at], fields[at].node, dataType).map((column) =>
        writeChunk(file, column, paths[column.leaf.chunk], packingOf(codec)),
      ),
    );
    const size = columns.reduce((sum, { meta_data }) => sum + (meta_data?.total_uncompressed_size ?? 0n), 0n);
    return { columns, total_byte_size: size, num_rows: BigInt(length) };
  }
  file.appendBytes(MAGIC);
  for (const rows of inGroups(batches, fields.length)) {
    footer.row_groups.push(writeGroup(rows));
    footer.num_rows += BigInt(rows.length);
  }
  writeMetadata(file, footer as Parameters<typeof writeMetadata>[1]);
  file.appendBytes(MAGIC);
  return new Uint8Array(file.getBuffer());
}
