import { hasTrait } from '../../engine/events/traits.ts';
import { recordCount } from '../line-notes.ts';
import type { Application } from '../model/application.ts';
import type { Shuffle } from '../model/jobs.ts';
import { LATEST } from '../model/moment.ts';
import { sumOf } from '../tallies.ts';

/**
 * PySpark groups and joins by packing each map task's values into one list a key, so that a count of the records in
 * such a shuffle says little. This is the number of values in them, or null for any other shuffle.
 */
export function packedValues({ rdds }: Application, shuffle: Shuffle): number | null {
  const writer = rdds.get(shuffle.writer);
  if (!writer || !hasTrait(writer, 'packing')) return null;
  const inputs = writer.parents.flatMap(({ rdd }) => rdds.get(rdd) ?? []);
  return sumOf(inputs, (input) => recordCount(input, LATEST) ?? 0);
}
