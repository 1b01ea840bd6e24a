// JSON for saved models and for Python. What plain JSON cannot hold is an object whose `$` says what it is.
import { SparkError } from '../../engine/spark-error.ts';
import { DenseMatrix } from '../linalg/matrix.ts';
import { DenseVector, SparseVector } from '../linalg/vector.ts';

export interface Tagged {
  $: string;
  [field: string]: unknown;
}

/** Handles more kinds of object. Each gives undefined for what is not its own. */
export interface Dialect {
  encode(value: object, inner: (part: unknown) => unknown): Tagged | undefined;
  decode(tagged: Tagged): unknown;
}

const mapFields = (fields: object, f: (value: unknown) => unknown): object =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, f(value)]));

export function encode(value: unknown, dialect: Dialect): unknown {
  const inner = (part: unknown): unknown => encode(part, dialect);
  if (typeof value === 'number') return Number.isFinite(value) ? value : { $: 'number', text: `${value}` };
  if (typeof value === 'bigint') return { $: 'bigint', text: `${value}` };
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(inner);
  if (value instanceof Int32Array) return { $: 'ints', values: Array.from(value) };
  if (value instanceof Float32Array) return { $: 'floats', values: Array.from(value, inner) };
  if (value instanceof Map) return { $: 'map', entries: inner([...value]) };
  if (value instanceof DenseVector) return { $: 'dense', ...mapFields(value, inner) };
  if (value instanceof SparseVector) return { $: 'sparse', ...mapFields(value, inner) };
  if (value instanceof DenseMatrix) return { $: 'matrix', ...mapFields(value, inner) };
  return dialect.encode(value, inner) ?? mapFields(value, inner);
}

const DECODERS: Record<string, (fields: Record<string, never>) => unknown> = {
  number: ({ text }) => Number(text),
  bigint: ({ text }) => BigInt(text),
  ints: ({ values }) => Int32Array.from(values),
  floats: ({ values }) => Float32Array.from(values),
  map: ({ entries }) => new Map(entries),
  dense: ({ values }) => new DenseVector(values),
  sparse: ({ size, indices, values }) => new SparseVector(size, indices, values),
  matrix: ({ numRows, numCols, values }) => new DenseMatrix(numRows, numCols, values),
};

/** An instance of a class is passed as it is. */
export function decode(json: unknown, decodeOther: Dialect['decode']): unknown {
  const inner = (part: unknown): unknown => decode(part, decodeOther);
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) return json.map(inner);
  if (Object.getPrototypeOf(json) !== Object.prototype) return json;
  const fields = mapFields(json, inner);
  if (!('$' in fields)) return fields;
  const tagged = fields as Tagged;
  const value = Object.hasOwn(DECODERS, tagged.$) ? DECODERS[tagged.$](tagged as never) : decodeOther(tagged);
  if (value === undefined) throw new SparkError(`A value of the unknown kind '${tagged.$}' cannot be read.`);
  return value;
}
