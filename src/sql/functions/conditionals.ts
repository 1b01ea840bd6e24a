// Functions that choose among their arguments. Those that emit code evaluate only what they need.
import { errors } from '../../messages/en/errors/functions.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { BOOLEAN, DOUBLE, VOID } from '../types/data-type.ts';
import { comparatorOf } from '../values/compare.ts';
import type { Value } from '../values/value.ts';
import { allAlike, family, mismatch, typeList, typesOf, unified, unify, type Declaration } from './declaration.ts';
import { checkOrderable } from './predicates.ts';

const NULL = literal(null, VOID);

/** CASE's arguments are conditions and results in turn, and then perhaps the ELSE result. */
const isResult = (at: number, { length }: unknown[]): boolean => at % 2 === 1 || at === length - 1;
const resultsOf = (args: Expr[]): Expr[] => args.filter((_, at) => isResult(at, args));
const anyResultNullable = (args: Expr[]): boolean => resultsOf(args).some(({ nullable }) => nullable);

/** IF takes a bare NULL for a condition, and CASE does not. */
const choosing =
  (conditionKinds: string[]): Declaration['takes'] =>
  (args, semantics) => {
    const stray = args.find(({ type }, at) => !isResult(at, args) && !conditionKinds.includes(type.kind));
    if (stray) throw mismatch('UNEXPECTED_INPUT_TYPE', errors.needsCondition(typeList([stray.type])));
    const type = unified(resultsOf(args), semantics);
    return args.map((_, at) => (isResult(at, args) ? type : BOOLEAN));
  };

const CASE: Declaration = {
  help: 'The result of the first condition that holds.',
  signature: 'condition, value, ...more',
  sqlOnly: true,
  takes: choosing(['boolean']),
  returns: (args, semantics) => unified(resultsOf(args), semantics),
  nullable(args) {
    const certain = args.findIndex((arg, at) => !isResult(at, args) && arg.kind === 'literal' && arg.value === true);
    return certain < 0
      ? args.length % 2 === 0 || anyResultNullable(args)
      : anyResultNullable(args.slice(0, certain + 2));
  },
  acceptsNull: true,
  text: (args) =>
    `CASE ${args.map((arg, at) => `${at % 2 ? 'THEN' : isResult(at, args) ? 'ELSE' : 'WHEN'} ${arg}`).join(' ')} END`,
  emit: (args) =>
    `(${args.map((arg, at) => (at % 2 ? `${arg} : ` : isResult(at, args) ? arg : `${arg} ? `)).join('')}${args.length % 2 ? '' : 'null'})`,
};

const allNullable = (args: Expr[]): boolean => args.every(({ nullable }) => nullable);

function extreme(help: string, sign: number): Declaration {
  return {
    help,
    signature: 'first, second, ...cols',
    takes: (args, semantics) => [checkOrderable(unify(typesOf(args), semantics, 'decimals'))],
    returns: unified,
    nullable: allNullable,
    acceptsNull: true,
    prepare({ type }) {
      const compare = comparatorOf(type);
      return (...values: Value[]) =>
        values.reduce((best, each) =>
          each !== null && (best === null || sign * compare(each, best) > 0) ? each : best,
        );
    },
  };
}

export const CONDITIONALS = family({
  'decode cases': {
    help: 'The result paired with the first search that equals the value, or else the last argument if it has no pair.',
    signature: 'col, search, result, ...more',
    sqlOnly: true,
    text: (args) => `decode(${args.join(', ')})`,
    rewrite: ([value, ...rest]) =>
      call('case', ...rest.map((arg, at) => (at % 2 === 0 && at + 1 < rest.length ? call('<=>', value, arg) : arg))),
  },
  'with value': {
    help: 'Gives a value to a function, which may use it many times.',
    signature: 'value, f',
    sqlOnly: true,
    acceptsNull: true,
    emit: ([value, lambda]) => `${lambda}(${value})`,
  },
  case: CASE,
  if: {
    ...CASE,
    help: 'One of two values, by a condition.',
    signature: 'condition, then, otherwise',
    takes: choosing(['boolean', 'void']),
    nullable: anyResultNullable,
    text: (args) => `(IF(${args.join(', ')}))`,
  },
  coalesce: {
    help: 'The first value that is not NULL.',
    signature: 'first, ...cols',
    takes: allAlike,
    returns: unified,
    nullable: allNullable,
    acceptsNull: true,
    emit: (args) => `(${args.join(' ?? ')})`,
  },
  nvl: {
    help: 'The first value, or the second if that is NULL.',
    signature: 'col1, col2',
    aliases: 'ifnull',
    rewrite: (args) => call('coalesce', ...args),
  },
  nvl2: {
    help: 'The second value if the first is not NULL, and otherwise the third.',
    signature: 'col1, col2, col3',
    rewrite: ([test, present, absent]) => call('if', call('isnotnull', test), present, absent),
  },
  nullif: {
    help: 'NULL if the two are equal, and otherwise the first.',
    signature: 'col1, col2',
    rewrite: ([a, b]) => call('if', call('=', a, b), NULL, a),
  },
  nanvl: {
    help: 'The first value, or the second if that is NaN.',
    signature: 'col1, col2',
    takes: (args) => [args.every(({ type }) => type.kind === 'float') ? args[0].type : DOUBLE],
    acceptsNull: true,
    emit([first, second], _, temporary) {
      const value = temporary();
      return `(Number.isNaN(${value} = ${first}) ? ${second} : ${value})`;
    },
  },
  greatest: extreme('The largest of the values, skipping NULL.', 1),
  least: extreme('The smallest of the values, skipping NULL.', -1),
});
