// Functions that report on the session or a type, and those that raise errors.
import { SPARK_VERSION } from '../../engine/spark-version.ts';
import { runtimeError } from '../errors.ts';
import { literal } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { BOOLEAN, INT, STRING, VOID } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { family } from './declaration.ts';

export const MISCELLANY = family({
  current_catalog: { help: 'The catalog in use.', signature: '', rewrite: () => literal('spark_catalog', STRING) },
  current_schema: {
    help: 'The database in use.',
    signature: '',
    rewrite: (_, { database }) => literal(database, STRING),
    aliases: 'current_database',
    text: () => 'current_schema()',
  },
  version: { help: "Spark's version.", signature: '', rewrite: () => literal(SPARK_VERSION, STRING) },
  collation: {
    help: 'The order in which a string is compared, which is always that of its bytes.',
    signature: 'col',
    takes: [STRING],
    rewrite: () => literal('SYSTEM.BUILTIN.UTF8_BINARY', STRING),
  },
  current_user: {
    help: 'The name of the user, which here is always `spark`.',
    signature: '',
    aliases: 'user session_user',
    rewrite: () => literal('spark', STRING),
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
