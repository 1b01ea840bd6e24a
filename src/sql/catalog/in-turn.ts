import { Backlog } from '../../rdd/plan/backlog.ts';
import type { Engine } from '../planner/execution.ts';

/**
 * `spark.sql` returns at once in TypeScript. So a statement changes the catalog at once, for the next one to see, and
 * does its work on files after that of earlier statements. If the work fails, `undo` takes the change back.
 */
export function inTurn({ application }: Engine, work: () => void | Promise<void>, undo?: () => void): void {
  const fail = (error: unknown): never => {
    undo?.();
    throw error;
  };
  Backlog.of(application).add(() => {
    try {
      return work()?.catch(fail);
    } catch (error) {
      return fail(error);
    }
  });
}

/** For a write that the program awaits. It starts after the work of earlier statements. */
export const afterStatements = ({ application }: Engine, work: () => Promise<void>): Promise<void> =>
  application.driver.track(Backlog.of(application).start(work));
