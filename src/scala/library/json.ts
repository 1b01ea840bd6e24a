// `scala.util.parsing.json`, which Scala had up to 2.12. Every number is a Double, and only an object or an array is a text.
import { mapOf, seqOf } from './collections/index.ts';
import { double } from './numbers.ts';
import { None, Some, type Option } from './option.ts';

/** JavaScript puts names that are numbers first, so each name is given a letter to keep the order. */
const withLetteredNames = (text: string): string =>
  text.replace(/"(?:\\.|[^"\\])*"(\s*:)?/g, (string, colon) => (colon ? `"n${string.slice(1)}` : string));

function toScala(_: string, value: unknown): unknown {
  if (typeof value === 'number') return double(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return seqOf('List', value);
  return mapOf(
    'Map',
    Object.entries(value).map(([name, member]) => [name.slice(1), member]),
  );
}

export function parseJson(text: string): Option {
  if (!/^\s*[[{]/.test(text)) return None;
  try {
    return new Some(JSON.parse(withLetteredNames(text), toScala));
  } catch {
    return None;
  }
}
