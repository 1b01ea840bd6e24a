import type { Attribute, Expr } from '../expressions/expression.ts';
import type { Physical, Stagehand } from '../planner/physical.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import type { Plan } from './plan.ts';

export interface ScanRequest {
  /** Which of the source's columns to give. */
  ordinals: number[];
  columns: Attribute[];
  /** The conditions on the rows. It must apply those that `pushDown` takes, and may skip rows by the others. */
  filters: Expr[];
  /** Conditions on its folders that are known only when the query runs, as they are printed. */
  laterFilters?: string[];
  /** Whether to make a partition of each bucket, if it has buckets. */
  byBucket?: boolean;
}

export interface PushedScan {
  /** How it is printed, and how its rows are placed. */
  operator: Partial<Physical>;
  /** The filters that its rows must still pass. */
  remaining: Expr[];
  /** Whether folders' names give the value of an expression. */
  isInFolders?(expr: Expr): boolean;
  /** One of those by which it could have skipped data, had it been simpler. */
  missed?: Expr;
}

/** Where a plan's rows come from: a list, a range, an RDD, files or the cache. */
export interface Source {
  /** The operator that reads it. */
  name: string;
  detail: string;
  /** Its size in bytes, or Infinity if that is not known. */
  bytes: number;
  rows?: number;
  /** Equal for sources that hold the same rows. Without it, a source equals only itself. */
  key?: string;
  /** Its rows are on the driver. */
  isLocal?: boolean;
  /** Set where its first column is distinct and sorted, across the partitions too. */
  ranges?: { partitions: number; ascending: boolean };
  /** It can give its columns in the order that they are asked for. */
  givesAnyOrder?: boolean;
  files?: string[];
  /** It is known to have no rows. */
  isEmpty?: boolean;
  /** The part of a running query that it has replaced, because that has no rows. */
  standsFor?: Plan;
  /** It need not give a column for the sake of a filter that it takes, as a database need not. */
  filtersUnreadColumns?: boolean;
  /** Its line in a logical plan. */
  relation?(columns: Attribute[]): string;
  /** Set where it takes filters, and reads only the columns that are asked for. */
  pushDown?(request: ScanRequest): PushedScan;
  define(stagehand: Stagehand, request: ScanRequest): RddNode | Promise<RddNode>;
  /** Set on a stream, which cannot be read or cached as a table. */
  refuseBatch?(): never;
}

export const readsChosenColumns = (source: Source): boolean => Boolean(source.isLocal || source.pushDown);
