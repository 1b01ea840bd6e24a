// Spark's logs and version 1 of our traces declare no traits. All that they have is the names of operations.
import type { RddInfo } from '../engine/events/schema.ts';
import { RDD_TRAITS, type RddTrait } from '../engine/events/traits.ts';

const OPERATIONS: Partial<Record<RddTrait, RegExp>> = {
  atHand: /^(?:parallelize|makeRDD|range|emptyRDD)$/,
  mapping: /^map(?:Values)?$/,
  filtering: /^filter$/,
  limiting: /^LocalLimit$/,
  keepsKeys: /^(?:filter|mapValues|flatMapValues)$/,
  condensing: /^glom$/,
  grouping: /^groupBy(?:Key)?$/,
  dealing: /^(?:repartition|coalesce)$/,
  sorting: /^(?:sort|repartitionAndSort)/,
};

export function traitsByName({ operation, role }: Pick<RddInfo, 'operation' | 'role'>): RddTrait[] {
  return role === 'combine' ? ['keepsKeys'] : RDD_TRAITS.filter((trait) => OPERATIONS[trait]?.test(operation));
}

/** A sort is a transformation, so a job with its name can only be its sampling. */
export const isSamplingAction = (action: string): boolean => action.startsWith('sort');
