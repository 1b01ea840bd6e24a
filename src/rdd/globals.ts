// The names that every program starts with, declared for the editor.
import type { SparkContext } from './context.ts';

declare global {
  /** What `spark` offers. Libraries add to it. */
  interface ReadyMadeSession {
    readonly sparkContext: SparkContext;
  }

  /** The ready-made SparkContext, as in spark-shell. */
  const sc: SparkContext;
  /** The ready-made SparkSession, as in spark-shell. */
  const spark: ReadyMadeSession;
  /** The program's arguments. */
  const args: string[];
  /** Shows each value in its richest form. A DataFrame is a table, for which a job runs. */
  function display(...values: unknown[]): Promise<void>;
}
