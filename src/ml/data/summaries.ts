// A model's inner blocks are packed numbers, which say nothing as records. The picture gets a summary of each.
import { plural } from '../../messages/quantities.ts';
import { addSummary } from '../../rdd/records/preview.ts';

const isPacked = (value: unknown): value is Float64Array => ArrayBuffer.isView(value);

/** How many packed numbers a value holds, in itself or in its fields and lists. */
function packedIn(value: unknown, depth = 2): number {
  if (isPacked(value)) return value.length;
  if (depth === 0 || !Array.isArray(value)) return 0;
  return value.slice(0, 100).reduce((sum: number, each) => sum + packedIn(each, depth - 1), 0);
}

function summarise(value: object): string | undefined {
  if (isPacked(value)) return plural(value.length, 'number');
  const fields: Record<string, unknown> = Object.fromEntries(
    Object.entries(Object.getOwnPropertyDescriptors(value)).map(([name, field]) => [name, field.value]),
  );
  const packed = Object.keys(fields).filter((name) => packedIn(fields[name]) > 0);
  if (packed.length === 0) return undefined;
  const { rows, size, ratings, owners, side } = fields;
  const whose = isPacked(owners) && plural(owners.length, side === 1 ? 'item' : 'user');
  if (isPacked(ratings)) return plural(ratings.length, 'rating') + (whose ? ` of ${whose}` : '');
  if (whose) return `factors of ${whose}`;
  if (typeof rows === 'number')
    return plural(rows, 'row') + (typeof size === 'number' ? ` of ${plural(size, 'feature')}` : '');
  const numbers = packed.reduce((sum, name) => sum + packedIn(fields[name]), 0);
  return `${packed.slice(0, 3).join(', ')}: ${plural(numbers, 'number')}`;
}

addSummary(summarise);
