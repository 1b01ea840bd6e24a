import { AnalysisException, SqlError } from '../errors.ts';
import type { Declaration, Run } from './declaration.ts';

/** Gives NULL for a value that `run` refuses. */
export function catching(run: Run): Run {
  return (...values) => {
    try {
      return run(...values);
    } catch (error) {
      if (error instanceof SqlError && !(error instanceof AnalysisException)) return null;
      throw error;
    }
  };
}

/** The `try_` twin of a function. */
export function orNull({ run, prepare, ...declaration }: Declaration): Declaration {
  return {
    ...declaration,
    help: `${declaration.help} Gives NULL for bad input.`,
    nullable: true,
    // Outside ANSI mode most functions give NULL themselves, which is far quicker than throwing.
    prepare: (call, partition) => catching((prepare?.({ ...call, ansi: false }, partition) ?? run) as Run),
  };
}
