// How the values of a Dataset become rows and come back. The typer builds an encoder from the static type.
import { errors } from '../../../messages/en/errors/scala.ts';
import { AnalysisException } from '../../../sql/errors.ts';
import * as T from '../../../sql/types/data-type.ts';
import { sqlName } from '../../../sql/types/type-text.ts';
import { casterOf } from '../../../sql/values/cast.ts';
import { localTime } from '../../../sql/values/calendar.ts';
import type { MapValue, Value } from '../../../sql/values/value.ts';
import { BigInteger, type BigDecimal } from '../../library/big-numbers.ts';
import { mapOf, seqOf, setOf } from '../../library/collections/index.ts';
import { raise } from '../../library/exceptions.ts';
import { LocalDate } from '../../library/java/time.ts';
import { option, type Fn } from '../../library/option.ts';
import { fromSql, toSql } from './row.ts';

/** Plain data and the program's own functions, so that it can be sent to tasks. */
export interface Encoder {
  /** A leaf's class, `Option`, `Tuple`, `Product`, `Set`, `Map`, or a kind of sequence. */
  name: string;
  type: T.DataType;
  nullable: boolean;
  parts: Encoder[];
  /** A case class's constructor. */
  make?: Fn;
}

const PRIMITIVES: Record<string, T.DataType> = {
  Boolean: T.BOOLEAN,
  Byte: T.BYTE,
  Short: T.SHORT,
  Int: T.INT,
  Long: T.LONG,
  Float: T.FLOAT,
  Double: T.DOUBLE,
};
const REFERENCES: Record<string, T.DataType> = {
  String: T.STRING,
  Integer: T.INT,
  'java.lang.Long': T.LONG,
  'java.lang.Double': T.DOUBLE,
  'java.lang.Float': T.FLOAT,
  'java.lang.Boolean': T.BOOLEAN,
  Null: T.VOID,
  BigDecimal: T.decimalOf(38, 18),
  BigInt: T.decimalOf(38, 0),
  Date: T.DATE,
  LocalDate: T.DATE,
  Timestamp: T.TIMESTAMP,
  LocalDateTime: T.TIMESTAMP_NTZ,
  Row: T.VOID,
  Vector: { kind: 'udt', name: 'vector' },
};

export const leafEncoder = (name: string): Encoder => ({
  name,
  type: PRIMITIVES[name] ?? REFERENCES[name],
  nullable: name in REFERENCES,
  parts: [],
});
export const rowEncoder = (type: T.StructType): Encoder => ({ ...leafEncoder('Row'), type });
export const optionEncoder = (item: Encoder): Encoder => ({
  name: 'Option',
  type: item.type,
  nullable: true,
  parts: [item],
});
export const seqEncoder = (name: string, item: Encoder): Encoder => ({
  name,
  type: T.arrayOf(item.type, item.nullable),
  nullable: true,
  parts: [item],
});
export const mapEncoder = (key: Encoder, value: Encoder): Encoder => ({
  name: 'Map',
  type: T.mapOf(key.type, value.type, value.nullable),
  nullable: true,
  parts: [key, value],
});

export function productEncoder(names: string[], parts: Encoder[], make?: Fn): Encoder {
  const type = T.structOf(parts.map((part, at) => T.field(names[at], part.type, part.nullable)));
  return { name: make ? 'Product' : 'Tuple', type, nullable: true, parts, make };
}

export const tupleEncoder = (parts: Encoder[]): Encoder =>
  productEncoder(
    parts.map((_, at) => `_${at + 1}`),
    parts,
  );

/** Whether a value fills all the columns of a row, and not just one. */
const isWholeRow = ({ name }: Encoder): boolean => ['Row', 'Tuple', 'Product'].includes(name);

export function schemaOf(encoder: Encoder, name = 'value'): T.StructType {
  if (encoder.name === 'Row' && encoder.type.kind !== 'struct')
    raise('UnsupportedOperationException', errors.rowEncoder());
  return isWholeRow(encoder)
    ? (encoder.type as T.StructType)
    : T.structOf([T.field(name, encoder.type, encoder.nullable)]);
}

export function rowWriter(encoder: Encoder): (value: unknown) => Value[] {
  return isWholeRow(encoder)
    ? (value) => toSql(value, encoder.type) as Value[]
    : (value) => [toSql(value, encoder.type)];
}

const WIDTHS = ['byte', 'short', 'integer', 'long', 'float', 'double'];

function canUpCast(from: T.DataType, to: T.DataType): boolean {
  if (from.kind === to.kind || from.kind === 'void' || (to.kind === 'string' && !T.isNested(from))) return true;
  if (to.kind === 'decimal') return T.isIntegral(from);
  return WIDTHS.includes(from.kind)
    ? WIDTHS.indexOf(from.kind) < WIDTHS.indexOf(to.kind)
    : from.kind === 'date' && T.isTimestamp(to);
}

type Reader = (value: Value) => unknown;

function leafReader({ name, type }: Encoder, actual: T.DataType, path: string): Reader {
  if (name === 'Row') return (value) => fromSql(value, actual);
  if (!canUpCast(actual, type))
    throw new AnalysisException(
      'CANNOT_UP_CAST_DATATYPE',
      `Cannot up cast ${path} from "${sqlName(actual)}" to "${sqlName(type)}".`,
    );
  const cast = actual.kind === type.kind ? (value: Value) => value : casterOf(actual, type, 'ansi', 'UTC');
  const read: Reader = (value) => fromSql(cast(value), actual.kind === type.kind ? actual : type);
  if (name === 'LocalDate') return (days) => new LocalDate(localTime(days as number));
  return name === 'BigInt' ? (value) => new BigInteger((read(value) as BigDecimal).setScale(0, 'DOWN').unscaled) : read;
}

/** A case class finds its fields by name, and a tuple by position. */
function productReader({ type, parts, make }: Encoder, { fields }: T.StructType): Reader {
  if (!make && fields.length !== parts.length)
    throw new AnalysisException(
      'UNSUPPORTED_DESERIALIZER.FIELD_NUMBER_MISMATCH',
      `Cannot map ${fields.length} columns to Tuple${parts.length}.`,
    );
  const readers = (type as T.StructType).fields.map(({ name }, position) => {
    const at = make ? fields.findIndex((field) => field.name.toLowerCase() === name.toLowerCase()) : position;
    if (at < 0)
      throw new AnalysisException(
        'UNRESOLVED_COLUMN.WITH_SUGGESTION',
        errors.noColumn(name, fields.map((field) => field.name).join(', ')),
      );
    const read = readerOf(parts[position], fields[at].dataType, name);
    return (row: Value[]) => read(row[at]);
  });
  return (row) => {
    const values = readers.map((read) => read(row as Value[]));
    return make ? make(...values) : values;
  };
}

function presentReader(encoder: Encoder, actual: T.DataType, path: string): Reader {
  const { name, type, parts } = encoder;
  if (parts.length === 0 || actual.kind !== type.kind) return leafReader(encoder, actual, path);
  if (actual.kind === 'struct') return productReader(encoder, actual);
  const [first, second] = T.innerTypes(actual).map((inner, at) => readerOf(parts[at], inner, path));
  if (name === 'Map')
    return (value) =>
      mapOf(
        'Map',
        (value as MapValue).keys.map((key, at) => [first(key), second((value as MapValue).values[at])]),
      );
  return (value) =>
    (name === 'Set' ? setOf : seqOf)(
      name,
      (value as Value[]).map((each) => first(each)),
    );
}

/** Reads values of the type that a column has. Throws if the encoder cannot hold them all. */
export function readerOf(encoder: Encoder, actual: T.DataType, path: string): Reader {
  if (encoder.name === 'Option') {
    const read = readerOf(encoder.parts[0], actual, path);
    return (value) => option(value, read);
  }
  const read = presentReader(encoder, actual, path);
  const onNull = (): null => (encoder.nullable ? null : raise('RuntimeException', errors.nullInField(path)));
  return (value) => (value === null ? onNull() : read(value));
}

export function rowReader(encoder: Encoder, schema: T.StructType): (row: Value[]) => unknown {
  const isOneStruct =
    encoder.name !== 'Row' &&
    schema.fields.length === 1 &&
    schema.fields[0].dataType.kind === 'struct' &&
    encoder.parts.length > 1;
  if (isWholeRow(encoder) && !isOneStruct) return readerOf(encoder, schema, 'value');
  const read = productReader(tupleEncoder([encoder]), schema);
  return (row) => (read(row) as unknown[])[0];
}
