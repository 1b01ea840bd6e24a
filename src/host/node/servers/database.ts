import type { ConnectionOptions } from 'node:tls';
import type { Cell, ServerColumn } from '../../../sql/jdbc/dialect.ts';
import type { Address } from '../../../sql/jdbc/address.ts';

/** One connection. It does one thing at a time. */
export interface Database {
  run(statement: string): Promise<void>;
  /** The columns of a table, or of a query in brackets. `select` makes the statement that selects from it. */
  columnsOf(select: (what: string) => string): Promise<ServerColumn[]>;
  /** Each call of the result gives the next rows, at most so many, and none only at the end. */
  read(query: string): (count: number) => Promise<Cell[][]>;
  /** Rolls back what is not committed. */
  close(): Promise<void>;
}

export interface Driver {
  connect(address: Address, tls: ConnectionOptions | undefined, queryTimeoutMs: number): Promise<Database>;
  /** These tell its errors apart. */
  lacksTls(error: Error): boolean;
  lacksTable(error: Error): boolean;
}
