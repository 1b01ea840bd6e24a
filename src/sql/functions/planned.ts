// Functions that stand in Spark's plans, and that users do not call.
import { fieldsOf, type Attribute, type Literal } from '../expressions/expression.ts';
import { arrayOf, BOOLEAN } from '../types/data-type.ts';
import { keyMakerOf } from '../values/compare.ts';
import type { Value } from '../values/value.ts';
import { family, folding } from './declaration.ts';

export const PLANNED = family({
  normalizenanandzero: {
    help: 'A floating-point key, with -0.0 made 0.0.',
    signature: 'col',
    sqlOnly: true,
    emit: ([value]) => `(${value} + 0)`,
  },
  atleastnnonnulls: {
    help: 'Whether at least so many of the values are neither NULL nor NaN.',
    signature: 'least, ...cols',
    sqlOnly: true,
    acceptsNull: true,
    returns: BOOLEAN,
    nullable: false,
    emit([least, ...values], _, temporary) {
      const value = temporary();
      return `(${['0', ...values.map((own) => `((${value} = ${own}) !== null && ${value} === ${value})`)].join(' + ')} >= ${least})`;
    },
  },
  replicaterows: {
    help: 'So many rows with the same values.',
    signature: 'count, ...cols',
    sqlOnly: true,
    acceptsNull: true,
    generate: {
      columns: ([, ...columns]) => fieldsOf(columns as Attribute[]),
      prepare:
        () =>
        (count: number, ...values: Value[]) =>
          new Array<Value[]>(count).fill(values),
    },
  },
  pivotfirst: {
    help: 'An array with a place for each of some constant titles, which holds the value of the row with that title.',
    signature: 'title, col, titles',
    sqlOnly: true,
    acceptsNull: true,
    returns: ([, value]) => arrayOf(value.type),
    fold({ type, args: [title, , list] }) {
      const [keyOf, titles] = [keyMakerOf(title.type), (list as Literal).value as Value[]];
      const places = new Map(titles.map((own, at) => [keyOf(own), at]));
      return folding<Value[]>({
        zero: () => titles.map(() => null),
        add(cells, own: Value, value: Value) {
          const place = places.get(keyOf(own));
          if (place !== undefined) cells[place] = value;
          return cells;
        },
        merge: (cells, other) => cells.map((cell, at) => cell ?? other[at]),
        result: (cells) => titles.map((own) => cells[places.get(keyOf(own)) as number]),
        stateType: type,
      });
    },
  },
});
