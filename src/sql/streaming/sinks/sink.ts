import type { Frame } from '../../api/frame.ts';
import type { Batch } from '../../operators/batch.ts';

/** Where a query's rows go. After a restart, the last batch may come a second time. */
export interface Sink {
  description: string;
  /** Set where `write` runs the user's function, which may itself wait for the query to stop. */
  callsUser?: boolean;
  /** Set where it writes the same, however the rows are cut into partitions. */
  ignoresPartitions?: boolean;
  /** Called when nothing can keep the query from starting any more. */
  open?(): void;
  /** Gives the rows if it brought them to the driver, or else their number if it knows it. */
  write(rows: Frame, batch: number): Promise<Batch | number | void>;
}
