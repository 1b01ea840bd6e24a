// Estimates of a plan's size in bytes, as rough as Spark's without statistics: a filter is assumed to keep every row.
import { givesLeftOnly, outputOf, type Plan } from '../plan/plan.ts';
import { innerTypes, INTEGRAL_BITS, isNested, type DataType } from '../types/data-type.ts';
import type { Physical } from './physical.ts';

/** What a running query has found out about a part of its plan. */
export interface Measure {
  bytes: number;
  isEmpty?: boolean;
  /** The written shuffle that holds its rows, and whether most partitions of that are empty. */
  shuffle?: Physical;
  isSparse?: boolean;
  /** Its rows have been broadcast. */
  isSent?: boolean;
}

export type Measures = ReadonlyMap<Plan, Measure>;

const WIDTHS: Partial<Record<DataType['kind'], number>> = { boolean: 1, float: 4, date: 4, string: 20, binary: 100 };
const ROW_OVERHEAD = 8;

function widthOf(type: DataType): number {
  if (isNested(type)) return innerTypes(type).reduce((sum, inner) => sum + widthOf(inner), 0) || 100;
  return WIDTHS[type.kind] ?? (INTEGRAL_BITS[type.kind] ?? 64) / 8;
}

export const variesInSize = ({ type }: { type: DataType }): boolean =>
  isNested(type) || type.kind === 'string' || type.kind === 'binary';

export const rowWidth = (columns: readonly { type: DataType }[]): number =>
  columns.reduce((sum, { type }) => sum + widthOf(type), ROW_OVERHEAD);

export function estimateSize(plan: Plan, measures?: Measures): number {
  const measured = measures?.get(plan);
  if (measured) return measured.bytes;
  const width = rowWidth(outputOf(plan));
  if (plan.kind === 'scan') return (plan.source.bytes * width) / rowWidth(plan.whole ?? plan.produces);
  if (plan.kind === 'aggregate' && plan.keyCount === 0) return width;
  const sizes = plan.children.map((child) => estimateSize(child, measures));
  switch (plan.kind) {
    case 'limit':
      return plan.isLocal ? sizes[0] : Math.min(sizes[0], plan.limit * width);
    case 'join':
      return givesLeftOnly(plan.type) ? sizes[0] : Math.max(1, sizes[0]) * Math.max(1, sizes[1]);
    case 'union':
      return sizes.reduce((sum, size) => sum + size);
    case 'recursion':
      return Infinity;
    default:
      return (sizes[0] * width) / rowWidth(outputOf(plan.children[0]));
  }
}
