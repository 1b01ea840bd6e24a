// Functions that report on the session or a type, and those that raise errors.
import { runtimeError } from '../errors.ts';
import { literal } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { BOOLEAN, INT, STRING, VOID } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { family, type Declaration } from './declaration.ts';

const always = (help: string, text: string): Declaration => ({
  help,
  signature: '',
  rewrite: () => literal(text, STRING),
});

export const MISCELLANY = family({
  current_catalog: always('The catalog in use.', 'spark_catalog'),
  current_schema: {
    ...always('The database in use.', 'default'),
    aliases: 'current_database',
    text: () => 'current_schema()',
  },
  typeof: {
    help: 'The name of the type.',
    signature: 'col',
    rewrite: ([{ type }]) => literal(simpleString(type), STRING),
  },
  nullifzero: {
    help: 'The value, or NULL for 0.',
    signature: 'col',
    rewrite: ([value]) => call('nullif', value, literal(0, INT)),
  },
  raise_error: {
    help: 'Fails the query with a message.',
    signature: 'errMsg: value',
    takes: [STRING],
    returns: VOID,
    nullable: true,
    acceptsNull: true,
    volatile: true,
    run(message: string | null) {
      throw runtimeError('USER_RAISED_EXCEPTION', String(message));
    },
  },
  assert_true: {
    help: 'NULL if the condition holds, and otherwise an error.',
    signature: 'col, errMsg?: value',
    takes: [BOOLEAN, STRING],
    text: ([condition, message = `'${condition}' is not true!`]) => `assert_true(${condition}, ${message})`,
    rewrite: ([condition, message = literal('The condition of assert_true does not hold.', STRING)]) =>
      call('if', condition, literal(null, VOID), call('raise_error', message)),
  },
});
