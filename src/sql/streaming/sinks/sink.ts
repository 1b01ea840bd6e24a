import type { Frame } from '../../api/frame.ts';

/** Where a query's rows go. After a restart, the last batch may come a second time. */
export interface Sink {
  description: string;
  /** Set where `write` runs the user's function, which may itself wait for the query to stop. */
  callsUser?: boolean;
  /** Called when nothing can keep the query from starting any more. */
  open?(): void;
  /** Gives the number of rows, if it knows it. */
  write(rows: Frame, batch: number): Promise<number | void>;
}
