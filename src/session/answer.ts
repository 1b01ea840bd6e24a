// A TypeScript or Scala value as an answer to an exercise. pyspark/_runtime/answers.py does the same for Python.

/** Tuples, rows and lists are arrays. An RDD, a DataFrame, a set and a map's pairs have no order. */
export type AnswerValue = string | number | boolean | null | AnswerValue[] | { unordered: AnswerValue[] };

/** Turns a language's own class into arrays, sets, maps and primitives. Anything else it returns as it is. */
export type Simplify = (value: object) => unknown;

interface Distributed {
  collect(): Promise<unknown[]>;
}

function plainOf(given: unknown, simplify: Simplify): AnswerValue {
  const value = typeof given === 'object' && given !== null ? simplify(given) : given;
  const all = (items: Iterable<unknown>): AnswerValue[] => Array.from(items, (item) => plainOf(item, simplify));
  if (value === null || value === undefined) return null;
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' || typeof value === 'bigint')
    return Number.isFinite(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return value.toJSON();
  if (value instanceof Set || value instanceof Map) return { unordered: all(value) };
  if (Symbol.iterator in value) return all(value as Iterable<unknown>);
  return value.toString === Object.prototype.toString ? { unordered: all(Object.entries(value)) } : String(value);
}

/** A row counts by the places of its columns, and not by their names. */
async function collected(value: Distributed): Promise<unknown[]> {
  const items = await value.collect();
  return 'schema' in value ? items.map((row) => Object.values(row as object)) : items;
}

/** As JSON. An RDD or a DataFrame is collected. */
export async function encodeAnswer(given: unknown, simplify: Simplify = (same) => same): Promise<string> {
  const value = await given;
  const isDistributed = typeof value === 'object' && value !== null && 'collect' in value && 'persist' in value;
  const answer = isDistributed
    ? { unordered: (await collected(value as Distributed)).map((item) => plainOf(item, simplify)) }
    : plainOf(value, simplify);
  return JSON.stringify(answer);
}
