const SCALE_UP = 4;

/**
 * The partitions of `take`'s next job, after `scanned` of `total` gave `found` of the `wanted` records.
 * Scala estimates how many more are needed and PySpark how many in all, so their rounds differ.
 */
export function nextTakeRound(
  language: 'scala' | 'python',
  { scanned, total, found, wanted }: Record<'scanned' | 'total' | 'found' | 'wanted', number>,
): number[] {
  const estimate =
    language === 'scala'
      ? Math.ceil((1.5 * (wanted - found) * scanned) / found)
      : Math.floor((1.5 * wanted * scanned) / found) - scanned;
  const count = Math.max(1, found === 0 ? scanned * SCALE_UP : Math.min(estimate, scanned * SCALE_UP));
  return Array.from({ length: Math.min(count, total - scanned) }, (_, offset) => scanned + offset);
}
