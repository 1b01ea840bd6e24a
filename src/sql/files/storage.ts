import type { Options } from './options.ts';

/** Each task's rows are dealt to `count` files by the hash of `columns`, and are in order within each. */
export interface Buckets {
  count: number;
  columns: string[];
  sortBy: string[];
}

/** How rows are laid out as files. */
export interface Storage {
  format: string;
  partitionBy: string[];
  options: Options;
  buckets?: Buckets;
}
