// Parquet is decoded by hyparquet. Its whole-file reader is asynchronous and tasks are not, so this walks the columns.
import { parquetMetadata, parquetSchema, type ColumnMetaData, type FileMetaData, type SchemaTree } from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { readColumn } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { getSchemaPath, isFlatColumn } from 'hyparquet/src/schema.js';
import type { FileSystem } from '../../engine/files/file-system.ts';
import type { InputFile } from '../../engine/files/input-files.ts';
import type { FileSplit } from '../../engine/files/splits.ts';
import { ColumnBuilder, type Column } from '../../rdd/records/column.ts';
import { AnalysisException } from '../errors.ts';
import { Batch } from '../operators/batch.ts';
import type { Rows } from '../operators/operator.ts';
import * as T from '../types/data-type.ts';
import { definitionOf } from '../types/user-types.ts';
import { casterOf } from '../values/cast.ts';
import { toHex } from '../values/format.ts';
import { toLong } from '../values/long.ts';
import type { Value } from '../values/value.ts';
import { schemaIn } from './parquet-schema.ts';

const PARSERS = {
  ...DEFAULT_PARSERS,
  timestampFromMilliseconds: (millis: bigint) => millis * 1000n,
  timestampFromMicroseconds: (micros: bigint) => micros,
  timestampFromNanoseconds: (nanos: bigint) => nanos / 1000n,
  dateFromDays: (days: number) => days,
};

/** A file ends with its metadata, the length of that, and four letters. */
function metadataOf(files: FileSystem, { path, size }: InputFile): FileMetaData {
  const tail = (length: number): ArrayBuffer => new Uint8Array(files.read(path, Math.max(0, size - length))).buffer;
  try {
    return parquetMetadata(tail(new DataView(tail(8)).getUint32(0, true) + 8));
  } catch {
    throw new AnalysisException(
      'CANNOT_READ_FILE_FOOTER',
      `${path} is not a Parquet file. Name its format, as in spark.read.csv or spark.read.json.`,
    );
  }
}

export const parquetSchemaOf = (files: FileSystem, file: InputFile): T.StructType => schemaIn(metadataOf(files, file));

function fromStored(stored: unknown, type: T.DataType): Value {
  if (stored == null) return null;
  switch (type.kind) {
    case 'udt':
      return definitionOf(type).fromSql(fromStored(stored, definitionOf(type).sqlType) as never);
    case 'decimal':
      return stored instanceof Uint8Array
        ? BigInt.asIntN(8 * stored.length, BigInt(`0x0${toHex(stored)}`))
        : BigInt(stored as number);
    case 'array':
      return Array.from(stored as unknown[], (each) => fromStored(each, type.elementType));
    case 'struct':
      return type.fields.map(({ name, dataType }) => fromStored(Reflect.get(stored, name), dataType));
    case 'map':
      return {
        keys: Object.keys(stored).map(casterOf(T.STRING, type.keyType, 'try', 'UTC')),
        values: Object.values(stored).map((each) => fromStored(each, type.valueType)),
      };
    default:
      return typeof stored === 'bigint' ? toLong(stored) : stored;
  }
}

const startOf = (chunk: ColumnMetaData): number => Number(chunk.dictionary_page_offset || chunk.data_page_offset);

function toValues(pages: ArrayLike<unknown>[], stored: T.DataType, wanted: T.DataType): Column {
  const [cast, column] = [casterOf(stored, wanted, 'ansi', 'UTC'), new ColumnBuilder()];
  for (const page of pages) {
    for (let row = 0; row < page.length; row++)
      column.push(page[row] == null ? null : cast(fromStored(page[row], stored)));
  }
  return column.finish();
}

/** Reads the row groups that start in a split. A field that the file lacks is NULL. */
export function* readParquet(files: FileSystem, split: FileSplit & InputFile, fields: T.Field[]): Rows {
  const metadata = metadataOf(files, split);
  const stored = schemaIn(metadata).fields;
  // Without their annotation, decimals arrive as their exact digits and not as doubles.
  const schema = metadata.schema.map((each) =>
    each.converted_type === 'DECIMAL' ? { ...each, converted_type: undefined, logical_type: undefined } : each,
  );
  const root = parquetSchema({ ...metadata, schema });
  const readChunk = (chunk: ColumnMetaData, length: number): ReturnType<typeof readColumn> => {
    const bytes = files.read(split.path, startOf(chunk), startOf(chunk) + Number(chunk.total_compressed_size));
    const [pathInSchema, schemaPath] = [chunk.path_in_schema, getSchemaPath(schema, chunk.path_in_schema)];
    const { element } = schemaPath[schemaPath.length - 1];
    return readColumn(
      { view: new DataView(new Uint8Array(bytes).buffer), offset: 0 },
      { groupStart: 0, groupRows: length, selectStart: 0, selectEnd: length },
      { ...chunk, pathInSchema, schemaPath, element, parsers: PARSERS, utf8: false },
    );
  };
  const pagesOf = (field: SchemaTree, chunks: ColumnMetaData[], length: number): ArrayLike<unknown>[] => {
    const leaves = chunks.filter((chunk) => chunk.path_in_schema[0] === field.element.name);
    if (isFlatColumn([root, field])) return readChunk(leaves[0], length).data;
    const read = new Map(leaves.map((leaf) => [leaf.path_in_schema.join('.'), readChunk(leaf, length)]));
    return [assembleColumn(field, read, PARSERS, 0, length)];
  };
  for (const group of metadata.row_groups) {
    const [chunks, length] = [group.columns.flatMap((column) => column.meta_data ?? []), Number(group.num_rows)];
    const start = chunks.length > 0 ? startOf(chunks[0]) : 0;
    if (start < split.start || start >= split.end) continue;
    const columns = fields.map(({ name, dataType }) => {
      const exact = stored.findIndex((own) => own.name === name);
      const at = exact >= 0 ? exact : stored.findIndex((own) => own.name.toLowerCase() === name.toLowerCase());
      if (at < 0) return new Array<Value>(length).fill(null);
      return toValues(pagesOf(root.children[at], chunks, length), stored[at].dataType, dataType);
    });
    yield* new Batch(length, columns).inSlices();
  }
}
