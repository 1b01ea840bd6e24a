// What the length of a CHAR or a VARCHAR column does to the values that are stored, read and compared.
import { shippable } from '../../engine/serialization/index.ts';
import { evaluateIfConstant } from '../codegen/evaluate.ts';
import { runtimeError } from '../errors.ts';
import { typedCall } from '../expressions/build.ts';
import { textOf } from '../expressions/expression-text.ts';
import { alias, literal, type Attribute, type Expr, type Named, type UserFunction } from '../expressions/expression.ts';
import { declaredTypeOf } from '../parser/types.ts';
import {
  containsType,
  innerTypes,
  INT,
  STRING,
  type DataType,
  type Field,
  type SizedType,
} from '../types/data-type.ts';
import { withoutLengths } from '../types/text-lengths.ts';
import { sqlName } from '../types/type-text.ts';
import { characterCount, sliceCharacters } from '../values/characters.ts';
import type { MapValue, Value } from '../values/value.ts';

const COMPARISONS = new Set(['=', '==', '!=', '<>', '<=>', '<', '<=', '>', '>=', 'in']);

const isPadded = (type?: DataType): type is SizedType => type !== undefined && 'isPadded' in type && type.isPadded;

/** Only spaces may be cut off. Without a `column` to blame, a longer text stays. */
function fitText(text: string, type: SizedType, column: string | null): string {
  const missing = type.length - characterCount(text);
  if (missing >= 0) return type.isPadded ? text + ' '.repeat(missing) : text;
  if (column === null) return text;
  if (/^ *$/.test(sliceCharacters(text, type.length))) return sliceCharacters(text, 0, type.length);
  const message = `'${text.slice(0, 100)}' is too long for the ${sqlName(type)} of the column \`${column}\`.`;
  throw runtimeError('EXCEED_LIMIT_LENGTH', message);
}

function fitValue(value: Value, type: DataType, column: string | null): Value {
  if (value === null) return null;
  if ('length' in type) return fitText(value as string, type, column);
  const inner = innerTypes(type);
  const each = (items: Value[], own?: DataType): Value[] =>
    items.map((item, at) => fitValue(item, own ?? inner[at], column));
  if (type.kind === 'struct') return each(value as Value[]);
  if (type.kind === 'array') return each(value as Value[], inner[0]);
  if (type.kind !== 'map') return value;
  return { keys: each((value as MapValue).keys, inner[0]), values: each((value as MapValue).values, inner[1]) };
}

const fitter = shippable('sql.fitLength', (type: DataType, column: string | null): UserFunction => ({
  name: column === null ? 'readSidePadding' : 'writeSideCheck',
  returns: withoutLengths(type),
  perRow: () => (value) => fitValue(value, type, column),
}));

function fitting(value: Expr, type: DataType, column: string | null): Expr {
  const constant = evaluateIfConstant(value);
  if (constant) return literal(fitValue(constant.value, type, column), value.type);
  return { kind: 'udf', udf: fitter(type, column), args: [value], type: value.type, nullable: value.nullable };
}

/** A value of the column's type, as the column stores it. */
export function storedIn(column: Field, value: Expr): Expr {
  const declared = declaredTypeOf(column);
  return declared ? fitting(value, declared, column.name) : value;
}

/** For files that others may have written. */
export function paddedOnRead(column: Attribute): Named {
  const declared = declaredTypeOf(column);
  if (!declared || !containsType(declared, isPadded)) return column;
  return alias(fitting(column, declared, null), column.name, column.metadata);
}

/** A CHAR column is compared with constants, and with other such columns, at the length of the longest. */
export function paddedForComparison(name: string, args: Expr[]): Expr[] {
  // Spark leaves BETWEEN out, so the comparisons that it becomes must not see a CHAR column.
  if (name === 'between') return args.map((arg) => (arg.kind === 'attribute' ? { ...arg, metadata: undefined } : arg));
  if (!COMPARISONS.has(name)) return args;
  const declared = args.map((arg) => (arg.kind === 'attribute' ? declaredTypeOf(arg) : undefined));
  if (!declared.some(isPadded) || args.some(({ type }) => type.kind !== 'string')) return args;
  const lengths = args.map((arg, at) => {
    const [type, constant] = [declared[at], evaluateIfConstant(arg)];
    return isPadded(type) ? type.length : constant ? characterCount(String(constant.value ?? '')) : NaN;
  });
  const longest = lengths.reduce((a, b) => Math.max(a, b));
  const pad = (arg: Expr): Expr => ({
    ...typedCall('rpad', STRING, [arg, literal(longest, INT), literal(' ', STRING)]),
    label: textOf(arg),
  });
  return args.map((arg, at) => (lengths[at] < longest ? pad(arg) : arg));
}
