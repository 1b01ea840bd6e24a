import { AnalysisException, SqlError } from '../errors.ts';
import type { FunctionCall } from '../expressions/expression.ts';
import type { Declaration, Run } from './declaration.ts';

/** The `try_` twin of a function: NULL for a value that it would refuse. */
export function orNull({ run, prepare, ...declaration }: Declaration): Declaration {
  return {
    ...declaration,
    help: `${declaration.help} Gives NULL for bad input.`,
    nullable: true,
    prepare(call: FunctionCall, partition) {
      // Outside ANSI mode most functions give NULL themselves, which is far quicker than throwing.
      const attempt = (prepare?.({ ...call, ansi: false }, partition) ?? run) as Run;
      return (...values) => {
        try {
          return attempt(...values);
        } catch (error) {
          if (error instanceof SqlError && !(error instanceof AnalysisException)) return null;
          throw error;
        }
      };
    },
  };
}
