// Spark's logs and version 1 of our traces declare no traits. All that they have is the names of operations.
import type { RddInfo } from '../engine/events/schema.ts';
import { RDD_TRAITS, type RddTrait } from '../engine/events/traits.ts';

const OPERATIONS: Partial<Record<RddTrait, RegExp>> = {
  atHand: /^(?:parallelize|readRDDFromFile|makeRDD|range|emptyRDD)$/,
  mapping: /^map(?:Values)?$/,
  filtering: /^filter$/,
  limiting: /^LocalLimit$/,
  keepsKeys: /^(?:filter|mapValues|flatMapValues)$/,
  condensing: /^glom$/,
  grouping: /^groupBy(?:Key)?$/,
  dealing: /^(?:repartition|coalesce)$/,
  sorting: /^(?:sort|repartitionAndSort)/,
};

/** Only PySpark has a map side for these. */
const PACKS_FOR = /^(?:group|cogroup|subtract|intersection)|[jJ]oin$/;

export function traitsByName({ operation, role }: Pick<RddInfo, 'operation' | 'role'>): RddTrait[] {
  if (role === 'combine') return PACKS_FOR.test(operation) ? ['keepsKeys', 'packing'] : ['keepsKeys'];
  return RDD_TRAITS.filter((trait) => OPERATIONS[trait]?.test(operation));
}

/** A query's aggregate tells which half it is by the prefix of its functions. */
export function traitsByArguments(printed: string): RddTrait[] {
  if (printed.includes('functions=[partial_')) return ['combining'];
  return /functions=\[(?!merge_|\])/.test(printed) ? ['finishing'] : [];
}

/** A sort is a transformation, so a job with its name can only be its sampling. */
export const isSamplingAction = (action: string): boolean => action.startsWith('sort');
