// The schema that Spark gives to Parquet files.
import type { FileMetaData, SchemaElement } from 'hyparquet';
import { AnalysisException, SqlError } from '../../errors.ts';
import * as T from '../../types/data-type.ts';
import { sqlName } from '../../types/type-text.ts';
import { isSet, nameMatcher, type Options } from '../options.ts';
import { annotationOf, describeStored } from './annotation.ts';
import { noteIn } from './footer.ts';
import { layoutIn, type StoredNode } from './layout.ts';
import { fromSparkJson, SPARK_SCHEMA_KEY } from './spark-schema.ts';

/** Files of version 1 note their schema under this key, as a `StructType`. */
const VERSION_1_KEY = 'shuffleboard.schema';

/** An unsigned integer needs the next wider type. */
const TYPES: Record<string, T.DataType | undefined> = {
  BOOLEAN: T.BOOLEAN,
  FLOAT: T.FLOAT,
  DOUBLE: T.DOUBLE,
  INT32: T.INT,
  'INT32 (INT_8)': T.BYTE,
  'INT32 (INT_16)': T.SHORT,
  'INT32 (INT_32)': T.INT,
  'INT32 (UINT_8)': T.SHORT,
  'INT32 (UINT_16)': T.INT,
  'INT32 (UINT_32)': T.LONG,
  'INT32 (DATE)': T.DATE,
  INT64: T.LONG,
  'INT64 (INT_64)': T.LONG,
  'INT64 (UINT_64)': T.decimalOf(20, 0),
  INT96: T.TIMESTAMP,
  BYTE_ARRAY: T.BINARY,
  'BYTE_ARRAY (STRING)': T.STRING,
  'BYTE_ARRAY (ENUM)': T.STRING,
  'BYTE_ARRAY (JSON)': T.STRING,
  'BYTE_ARRAY (BSON)': T.BINARY,
  FIXED_LEN_BYTE_ARRAY: T.BINARY,
};

const NANOSECONDS =
  ' Spark has no nanoseconds. Save the file with coerce_timestamps="us" in pandas, or set "spark.sql.legacy.parquet.nanosAsLong" to "true".';

function leafType(element: SchemaElement, options: Options): T.DataType {
  const [annotation, stored] = [annotationOf(element), describeStored(element)];
  if (annotation?.type === 'DECIMAL' && annotation.precision <= T.MAX_PRECISION)
    return T.decimalOf(annotation.precision, annotation.scale);
  const hasNanoseconds = stored === 'INT64 (TIMESTAMP_NANOS)';
  if (hasNanoseconds && isSet(options, 'nanosaslong')) return T.LONG;
  if (annotation?.type === 'TIMESTAMP' && !hasNanoseconds)
    return annotation.isAdjustedToUTC || !isSet(options, 'infertimestampntz', true) ? T.TIMESTAMP : T.TIMESTAMP_NTZ;
  const type = stored === 'BYTE_ARRAY' && isSet(options, 'binaryasstring') ? T.STRING : TYPES[stored];
  if (type) return type;
  throw new AnalysisException(
    'PARQUET_TYPE_ILLEGAL',
    `Illegal Parquet type: ${stored}, in the column ${element.name}.${hasNanoseconds ? NANOSECONDS : ''}`,
  );
}

function typeOf(node: StoredNode, options: Options): T.DataType {
  if (node.kind === 'leaf') return leafType(node.element, options);
  if (node.kind === 'struct')
    return T.structOf(node.fields.map((each) => T.field(each.name, typeOf(each.node, options))));
  const [first, second] = node.inner.map((inner) => typeOf(inner, options));
  return node.kind === 'array' ? T.arrayOf(first) : T.mapOf(first, second);
}

export function schemaIn(footer: FileMetaData, options: Options): T.StructType {
  const [sparks, older] = [SPARK_SCHEMA_KEY, VERSION_1_KEY].map((key) => noteIn(footer, key));
  if (older) return T.asNullable(JSON.parse(older) as T.StructType);
  return (sparks ? fromSparkJson(JSON.parse(sparks)) : typeOf(layoutIn(footer), options)) as T.StructType;
}

/** For `mergeSchema`: the fields of both, at any depth. Of other types, only a decimal's precision may differ. */
export function mergeSchemas(first: T.StructType, second: T.StructType, path: string, options: Options): T.StructType {
  const isSame = nameMatcher(options);
  function merge(a: T.DataType, b: T.DataType, column: string): T.DataType {
    if (a.kind === 'array' && b.kind === 'array') return T.arrayOf(merge(a.elementType, b.elementType, column));
    if (a.kind === 'map' && b.kind === 'map')
      return T.mapOf(merge(a.keyType, b.keyType, column), merge(a.valueType, b.valueType, column));
    if (a.kind === 'struct' && b.kind === 'struct') {
      const kept = a.fields.map((own) => {
        const other = b.fields.find(({ name }) => isSame(name, own.name));
        return other ? { ...own, dataType: merge(own.dataType, other.dataType, own.name) } : own;
      });
      return T.structOf([...kept, ...b.fields.filter((other) => !kept.some(({ name }) => isSame(name, other.name)))]);
    }
    if (a.kind === 'decimal' && b.kind === 'decimal' && a.scale === b.scale) return a.precision > b.precision ? a : b;
    if (T.sameType(a, b)) return a;
    throw new SqlError(
      'SparkException',
      'CANNOT_MERGE_SCHEMAS',
      `The column ${column} is ${sqlName(b)} in ${path}, but ${sqlName(a)} in an earlier file.`,
    );
  }
  return merge(first, second, '') as T.StructType;
}
