// Aggregates written with WITHIN GROUP (ORDER BY key). The parser puts the key first, then whether it ascends, then
// whether NULL comes first, and then the call's own arguments.
import { literal } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { BOOLEAN, DOUBLE, STRING, VOID } from '../types/data-type.ts';
import { directedComparator } from '../values/compare.ts';
import type { Value } from '../values/value.ts';
import { gathering } from './aggregates.ts';
import { constant, family, type Declaration } from './declaration.ts';
import { commonest, interpolable, tallying } from './distributions.ts';

const ORDER = 'key, ascending, nullsFirst';

const PERCENTILE: Omit<Declaration, 'help'> = {
  signature: `${ORDER}, percentage`,
  sqlOnly: true,
  hasOwnOrder: true,
  takes: ([key]) => [interpolable(key), BOOLEAN, BOOLEAN, DOUBLE],
  text: ([key, ascending, , share], name) =>
    `${name.split(' ')[0]}(${share}) WITHIN GROUP (ORDER BY ${key}${ascending === 'true' ? '' : ' DESC'})`,
};

const LISTAGG: Declaration = {
  help: 'Joins the strings in an order, with a delimiter.',
  signature: `${ORDER}, col, delimiter = null`,
  sqlOnly: true,
  takes: ['orderable', BOOLEAN, BOOLEAN, STRING],
  returns: STRING,
  acceptsNull: true,
  text: ([key, ascending, nullsFirst, ...args]) =>
    `listagg(${args.join(', ')}) WITHIN GROUP (ORDER BY ${key} ${ascending === 'true' ? 'ASC' : 'DESC'} NULLS ${nullsFirst === 'true' ? 'FIRST' : 'LAST'})`,
  fold({ args: [key, ascending, nullsFirst, , delimiter] }) {
    const compare = directedComparator(key.type, { ascending: constant(ascending), nullsFirst: constant(nullsFirst) });
    const pairs = gathering<[key: Value, text: string]>(VOID, (rows) => {
      const texts = rows.toSorted(([a], [b]) => compare(a, b)).map(([, text]) => text);
      return texts.length === 0 ? null : texts.join(constant<string | null>(delimiter) ?? '');
    });
    return {
      ...pairs,
      stateType: undefined,
      add: (state, order, _ascending, _nullsFirst, text) =>
        text === null ? state : pairs.add(state, [order, text] as never),
    };
  },
};

export const ORDERED_SETS = family({
  'percentile_cont within group': {
    ...PERCENTILE,
    help: 'The exact percentile, interpolating between values.',
    rewrite: ([key, ascending, , share]) =>
      call('percentile', key, constant(ascending) ? share : call('-', literal(1, DOUBLE), share)),
  },
  'percentile_disc within group': {
    ...PERCENTILE,
    help: 'The first value at or past a share of the values.',
    rewrite: ([key, ascending, , share]) =>
      constant(ascending)
        ? call('percentile_approx', key, share)
        : call('negative', call('percentile_approx', call('negative', key), share)),
  },
  'mode within group': {
    help: 'The commonest value. Of several, it is the first in the order.',
    signature: ORDER,
    sqlOnly: true,
    takes: ['orderable', BOOLEAN],
    // Spark's name for the column has the direction the wrong way round.
    text: ([key, ascending]) => `mode() WITHIN GROUP (ORDER BY ${key}${ascending === 'true' ? ' DESC' : ''})`,
    fold: ({ type, args }) =>
      tallying(type, (tallies) => commonest(constant(args[1]) ? tallies : tallies.toReversed())),
  },
  'listagg within group': LISTAGG,
  'string_agg within group': LISTAGG,
});
