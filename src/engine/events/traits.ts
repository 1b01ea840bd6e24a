// What an RDD says of itself where it is defined, so that no view has to know an operation by its name.

export const RDD_TRAITS = [
  /** It is a library's or Spark's own, so the user cannot change it. */
  'internal',
  /** A source whose records are at hand, so reading it again costs nothing. */
  'atHand',
  /** It makes one record from each, with a function of the user's. */
  'mapping',
  /** It only drops records. */
  'filtering',
  /** It keeps only each partition's first records, for an action that wants few. */
  'limiting',
  /** It cannot change a key. */
  'keepsKeys',
  /** Its function sees a whole partition, so a record's parents are only those read since the last output. */
  'opaque',
  /** It makes a whole partition into one record. */
  'condensing',
  /** It aggregates within each partition, ahead of a shuffle. */
  'combining',
  /** It makes such partial aggregates into their results. */
  'finishing',
  /** It gathers all of each key's values. */
  'grouping',
  /** It puts each key's values in one list for a shuffle, as PySpark does. The shuffle counts the values. */
  'packing',
  /** Its shuffle deals records out, whatever their values. */
  'dealing',
  /** It sorts, after a shuffle that no earlier partitioning can spare. */
  'sorting',
] as const;

export type RddTrait = (typeof RDD_TRAITS)[number];

export function hasTrait(rdd: { traits?: readonly RddTrait[] } | undefined, trait: RddTrait): boolean {
  return rdd?.traits?.includes(trait) ?? false;
}
