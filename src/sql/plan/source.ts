import type { Attribute, Expr } from '../expressions/expression.ts';
import type { Stagehand } from '../planner/physical.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';

export interface ScanRequest {
  /** Which of the source's columns to give. */
  ordinals: number[];
  columns: Attribute[];
  /** Conditions that the rows will be filtered by anyway. */
  filters: Expr[];
}

/** Where a plan's rows come from: a list, a range, an RDD, files or the cache. */
export interface Source {
  /** The operator that reads it. */
  name: string;
  detail: string;
  /** Its size in bytes, or Infinity if that is not known. */
  bytes: number;
  /** Equal for sources that hold the same rows. Without it, a source equals only itself. */
  key?: string;
  /** Its rows are on the driver. */
  isLocal?: boolean;
  /** Set where its first column is distinct and sorted, across the partitions too. */
  ranges?: { partitions: number; ascending: boolean };
  files?: string[];
  define(stagehand: Stagehand, request: ScanRequest): RddNode | Promise<RddNode>;
}
