// Functions that turn one row into any number of rows.
import type { Expr } from '../expressions/expression.ts';
import {
  asNullable,
  type ArrayType,
  field,
  identicalType,
  INT,
  VOID,
  type DataType,
  type Field,
  type StructType,
} from '../types/data-type.ts';
import type { MapValue, Value } from '../values/value.ts';
import { family, mismatch, positive, typeList, typesOf, type Declaration } from './declaration.ts';

function itemColumns({ type }: Expr): Field[] {
  if (type.kind === 'array') return [field('col', type.elementType, type.containsNull)];
  return type.kind === 'map'
    ? [field('key', type.keyType, false), field('value', type.valueType, type.valueContainsNull)]
    : [];
}

function itemRows(items: Value[] | MapValue): Value[][] {
  return Array.isArray(items) ? items.map((item) => [item]) : items.keys.map((key, at) => [key, items.values[at]]);
}

const OUTER_HELP = ' An empty or NULL input gives one row of NULL.';

function exploding(numbers: boolean, outer: boolean): Declaration {
  return {
    help: `A row for each element of an array or entry of a map${numbers ? ', with its position' : ''}.${outer ? OUTER_HELP : ''}`,
    signature: 'col',
    sqlParameters: 'collection',
    takes: ([{ type }]) => [type.kind === 'map' ? 'map' : 'array'],
    generate: {
      outer,
      unnests: !numbers,
      columns: ([items]) => [...(numbers ? [field('pos', INT, false)] : []), ...itemColumns(items)],
      prepare: () => (numbers ? (items: Value[]) => itemRows(items).map((row, at) => [at, ...row]) : itemRows),
    },
  };
}

function inlining(outer: boolean): Declaration {
  const columns = ([{ type }]: Expr[]): Field[] => {
    const { elementType, containsNull } = type as ArrayType;
    return ((containsNull ? asNullable(elementType) : elementType) as StructType).fields;
  };
  return {
    help: `A row for each struct in an array, with a column for each field.${outer ? OUTER_HELP : ''}`,
    signature: 'col',
    sqlParameters: 'input',
    takes: ([{ type }]) => [
      type.kind === 'void' || (type.kind === 'array' && type.elementType.kind !== 'struct') ? 'struct' : 'array',
    ],
    generate: {
      outer,
      columns,
      prepare:
        ({ args }) =>
        (structs: (Value[] | null)[]) =>
          structs.map((struct) => struct ?? columns(args).map(() => null)),
    },
  };
}

function oneType(types: DataType[]): DataType {
  const [first = VOID, ...others] = types.filter(({ kind }) => kind !== 'void');
  if (others.every((type) => identicalType(type, first))) return first;
  throw mismatch(
    'STACK_COLUMN_DIFF_TYPES',
    `The values of a column must be of one type, down to where it allows NULL, but are ${typeList(types)}. Add a cast.`,
  );
}

const stackWidth = ([rows, ...values]: Expr[]): number => Math.ceil(values.length / positive(rows));

export const GENERATORS = family({
  explode: exploding(false, false),
  explode_outer: exploding(false, true),
  posexplode: exploding(true, false),
  posexplode_outer: exploding(true, true),
  inline: inlining(false),
  inline_outer: inlining(true),
  stack: {
    help: 'Deals the values into n rows.',
    signature: 'n, value, ...cols',
    acceptsNull: true,
    takes(args) {
      const [width, types] = [stackWidth(args), typesOf(args.slice(1))];
      return [INT, ...types.map((_, at) => oneType(types.filter((_, other) => other % width === at % width)))];
    },
    generate: {
      columns: (args) => args.slice(1, 1 + stackWidth(args)).map(({ type }, at) => field(`col${at}`, type)),
      prepare({ args }) {
        const length = stackWidth(args);
        return (rows: number, ...values: Value[]) =>
          Array.from({ length: rows }, (_, row) =>
            Array.from({ length }, (_, at) => values[row * length + at] ?? null),
          );
      },
    },
  },
});
