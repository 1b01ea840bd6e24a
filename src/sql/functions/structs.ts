// Making structs and arrays, and reaching into nested values.
import { errors } from '../../messages/en/errors/functions.ts';
import { tupleVector } from '../columns/vector.ts';
import { AnalysisException, ansiError } from '../errors.ts';
import { isNamed, literal, unaliased, type Expr } from '../expressions/expression.ts';
import { call, type Syntax } from '../expressions/syntax.ts';
import {
  arrayOf,
  field,
  INT,
  STRING,
  structOf,
  VOID,
  type DataType,
  type Field,
  type StructType,
} from '../types/data-type.ts';
import { comparatorOf } from '../values/compare.ts';
import type { MapValue, Value } from '../values/value.ts';
import { allAlike, constant, elementOf, family, mapTypeOf, mismatch, typeList, unified } from './declaration.ts';

/** The column name that an expression has without being given one. */
export function ownName(expr: Expr): string | undefined {
  if (isNamed(expr)) return expr.name;
  return expr.kind === 'function' && expr.name === 'get_field' ? fieldOf(expr.args).name : undefined;
}

const fieldName = (arg: Expr, at: number): string => ownName(arg) ?? `col${at + 1}`;

function fieldsIn(type: DataType): Field[] {
  const inner = type.kind === 'array' ? type.elementType : type;
  if (inner.kind === 'struct') return inner.fields;
  throw new AnalysisException('INVALID_EXTRACT_BASE_FIELD_TYPE', errors.noParts(typeList([type])));
}

function fieldIndex(type: DataType, name: string): number {
  const names = fieldsIn(type).map((each) => each.name);
  const index = names.includes(name)
    ? names.indexOf(name)
    : names.findIndex((each) => each.toLowerCase() === name.toLowerCase());
  if (index >= 0) return index;
  throw new AnalysisException(
    'FIELD_NOT_FOUND',
    `No such struct field \`${name}\` in ${names.map((each) => `\`${each}\``).join(', ')}.`,
  );
}

function fieldOf([{ type }, key]: Expr[]): Field {
  const name = constant<string>(key);
  return { ...fieldsIn(type)[fieldIndex(type, name)], name };
}

const getField = (struct: Syntax, name: string): Syntax => call('get_field', struct, literal(name, STRING));

/** Rebuilds a struct with the field at a dotted path replaced, added or, given no value, dropped. */
function withField(struct: Syntax, type: DataType, [name, ...deeper]: string[], value?: Expr): Syntax {
  const isTarget = (each: Field): boolean => each.name.toLowerCase() === name.toLowerCase();
  const fields = (type as StructType).fields;
  const parts = fields.flatMap((each): Syntax[] => {
    const [label, old] = [literal(each.name, STRING), getField(struct, each.name)];
    if (!isTarget(each)) return [label, old];
    if (deeper.length > 0) return [label, withField(old, structOf(fieldsIn(each.dataType)), deeper, value)];
    return value ? [literal(name, STRING), value] : [];
  });
  if (deeper.length > 0) fieldIndex(type, name);
  else if (value && !fields.some(isTarget)) parts.push(literal(name, STRING), value);
  return call('if', call('isnull', struct), literal(null, VOID), call('named_struct', ...parts));
}

const valuesOf = <Item>(args: Item[]): Item[] => args.filter((_, at) => at % 2 === 1);

function nameIn(given: Expr): string {
  const name = given.type.kind === 'string' ? constant<string | null>(given) : null;
  if (name !== null) return name;
  throw mismatch('CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING', 'Each name must be a constant string.');
}

export function mapLookup(keyType: DataType): (map: MapValue, key: Value) => Value {
  const compare = comparatorOf(keyType);
  return ({ keys, values }, key) => values[keys.findIndex((each) => compare(each, key) === 0)] ?? null;
}

export const STRUCTS = family({
  struct: {
    help: 'A struct of these columns.',
    signature: '...cols',
    returns: (args) => structOf(args.map((arg, at) => field(fieldName(arg, at), arg.type, arg.nullable))),
    nullable: false,
    acceptsNull: true,
    emit: (args) => `[${args.join(', ')}]`,
    onVectors: ({ args }) => (args.length > 0 ? (fields) => tupleVector(fields) : undefined),
  },
  row: {
    help: 'A struct that SQL text writes as `(a, b)`.',
    signature: '...cols',
    sqlOnly: true,
    rewrite: (args) => ({
      ...call('named_struct', ...args.flatMap((arg, at) => [literal(fieldName(arg, at), STRING), unaliased(arg)])),
      namesColumn: true,
    }),
  },
  named_struct: {
    help: 'A struct, from names and values in turn.',
    signature: '...cols',
    returns: (args) =>
      structOf(valuesOf(args).map(({ type, nullable }, at) => field(nameIn(args[2 * at]), type, nullable))),
    nullable: false,
    acceptsNull: true,
    emit: (args) => `[${valuesOf(args).join(', ')}]`,
    onVectors: ({ args }) => (args.length > 0 ? (columns) => tupleVector(valuesOf(columns)) : undefined),
  },
  array: {
    help: 'An array of these values.',
    signature: '...cols',
    takes: allAlike,
    returns: (args, semantics) =>
      arrayOf(
        unified(args, semantics),
        args.some(({ nullable }) => nullable),
      ),
    nullable: false,
    acceptsNull: true,
    emit: (args) => `[${args.join(', ')}]`,
  },
  get_field: {
    help: 'A field of a struct, or of each struct in an array.',
    signature: 'col, name: value',
    sqlOnly: true,
    returns: (args) => (args[0].type.kind === 'array' ? arrayOf(fieldOf(args).dataType) : fieldOf(args).dataType),
    nullable: (args) => args[0].nullable || fieldOf(args).nullable,
    text: ([struct, name]) => `${struct}.${name}`,
    prepare({ args: [{ type }, name] }) {
      const index = fieldIndex(type, constant(name));
      if (type.kind === 'struct') return (struct: Value[]) => struct[index];
      return (structs: (Value[] | null)[]) => structs.map((struct) => struct && struct[index]);
    },
  },
  get_item: {
    help: 'An element of an array, from 0; a value of a map; or a field of a struct.',
    signature: 'col, key: value',
    sqlOnly: true,
    takes: ([{ type }, key]) => [
      'any',
      type.kind === 'map' ? type.keyType : key.type.kind === 'string' || type.kind !== 'array' ? 'any' : INT,
    ],
    rewrite: (args) =>
      args[0].type.kind === 'map' || (args[0].type.kind === 'array' && args[1].type.kind !== 'string')
        ? undefined
        : call('get_field', ...args),
    returns: ([items]) => (items.type.kind === 'map' ? mapTypeOf(items).valueType : elementOf(items)),
    nullable: true,
    text: ([items, key]) => `${items}[${key}]`,
    prepare({ args: [{ type }], ansi }) {
      if (type.kind === 'map') return mapLookup(type.keyType);
      return (items: Value[], index: number) => {
        if (!ansi || (index >= 0 && index < items.length)) return items[index] ?? null;
        const message = `The index ${index} is out of bounds. The array has ${items.length} elements.`;
        throw ansiError('ArrayIndexOutOfBoundsException', 'INVALID_ARRAY_INDEX', message, 'get');
      };
    },
  },
  update_fields: {
    help: 'A struct with a field replaced or added, or without it if no value is given.',
    signature: 'col, name: value, value?',
    sqlOnly: true,
    takes: ['struct', STRING, 'any'],
    text: ([struct, , value]) =>
      `update_fields(${struct}, ${value === undefined ? 'dropfield()' : `WithField(${value})`})`,
    rewrite: ([struct, path, value]) => withField(struct, struct.type, constant<string>(path).split('.'), value),
  },
});
