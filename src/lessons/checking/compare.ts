// Compares a student's answer with the solution's, and says how they differ.
import { checks as words } from '../../messages/en/checks.ts';
import type { AnswerValue } from '../../session/answer.ts';
import { groupBy } from '../../trace/tallies.ts';
import { shorten } from '../../trace/wording.ts';
import type { Likeness } from '../format/rules.ts';

type Plain = string | number | boolean | null | Plain[];

/** Sums of doubles differ by about this share with the order in which they are added. */
const NOISE = 1e-9;
/** Pairing each item with each other is tried only for so few. */
const MOST_UNPAIRED = 1000;

const hasOrder = (value: AnswerValue): boolean => value === null || typeof value !== 'object' || Array.isArray(value);

const show = (value: Plain): string =>
  Array.isArray(value) ? `[${value.slice(0, 20).map(show).join(', ')}]` : keyOf(value);
const brief = (value: Plain): string => shorten(show(value), 80);

const keyOf = (value: Plain): string =>
  JSON.stringify(value, (_, each: unknown) =>
    typeof each === 'number' && !Number.isInteger(each) ? Number(each.toPrecision(9)) : each,
  );

function sorted(items: Plain[]): Plain[] {
  const keyed = items.map((item) => ({ item, key: keyOf(item) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ item }) => item);
}

const itemsOf = (value: AnswerValue | undefined): AnswerValue[] | undefined =>
  Array.isArray(value) ? value : typeof value === 'object' ? value?.unordered : undefined;

/**
 * What is inside an answer is sorted where it has no order, or where its place in the solution's has none. The answer
 * itself keeps its order, which a rule may ask about.
 */
function plain(value: AnswerValue, model: AnswerValue | undefined, isInner = false): Plain {
  const own = itemsOf(value);
  if (!own) return value as Plain;
  const [models = [], isPlaced] = [itemsOf(model), hasOrder(model ?? null)];
  const items = own.map((item, at) => plain(item, models[isPlaced ? at : 0] ?? models[0], true));
  return isInner && !(isPlaced && hasOrder(value)) ? sorted(items) : items;
}

function isAlike(a: Plain, b: Plain, decimals?: number): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => isAlike(item, b[at], decimals));
  if (typeof a !== 'number' || typeof b !== 'number') return a === b;
  if (decimals === undefined && Number.isInteger(a) && Number.isInteger(b)) return a === b;
  return (
    Math.abs(a - b) <=
    NOISE * Math.max(Math.abs(a), Math.abs(b), 1e-3) + (decimals === undefined ? 0 : 0.5 / 10 ** decimals)
  );
}

/** The items of each that the other lacks. Equal ones are paired by their text, and the rest by trying each. */
function unpaired(actual: Plain[], expected: Plain[], decimals?: number): { extra: Plain[]; missing: Plain[] } {
  if (isAlike(sorted(actual), sorted(expected), decimals)) return { extra: [], missing: [] };
  const waiting = groupBy(actual, (item) => JSON.stringify(item));
  const rest = expected.filter((item) => waiting.get(JSON.stringify(item))?.pop() === undefined);
  const extra = [...waiting.values()].flat();
  if (rest.length > MOST_UNPAIRED) return { extra, missing: rest };
  const missing: Plain[] = [];
  for (const item of rest) {
    const at = extra.findIndex((other) => isAlike(other, item, decimals));
    if (at < 0) missing.push(item);
    else extra.splice(at, 1);
  }
  return { extra, missing };
}

/** Undefined where they are the same. */
export function differenceOf(answer: AnswerValue, solution: AnswerValue, likeness: Likeness): string | undefined {
  const { isOrdered = hasOrder(solution), decimals, first } = likeness;
  const [actual, expected] = [answer, solution]
    .map((value) => plain(value, solution))
    .map((value) => (Array.isArray(value) ? value.slice(0, first) : value));
  if (isAlike(actual, expected, decimals)) return undefined;
  if (!Array.isArray(actual) || !Array.isArray(expected)) return words.insteadOf(brief(actual), brief(expected));
  const { extra, missing } = unpaired(actual, expected, decimals);
  if (extra.length + missing.length === 0)
    return isOrdered ? words.wrongOrder(brief(actual), brief(expected)) : undefined;
  const count = actual.length === expected.length ? '' : words.itemCount(actual.length, expected.length);
  if (missing.length === 0) return count + words.extra(brief(extra[0]));
  if (extra.length === 0) return count + words.missing(brief(missing[0]));
  // The pair with the same key shows the mistake best.
  const [wanted] = missing;
  const near = extra.find((item) => Array.isArray(item) && Array.isArray(wanted) && isAlike(item[0], wanted[0]));
  return count + words.insteadOf(brief(near ?? extra[0]), brief(wanted));
}

/** Its words and numbers. Brackets, quotes, commas and the names of collections differ between right answers. */
function tokensOf(line: string): Plain[] {
  const bare = line.replace(/\b(List|Vector|ArraySeq|Seq|Array|Row)(?=\()/g, '');
  const tokens =
    bare.match(/-?\d+(\.\d+)?(e[-+]?\d+)?(?![\p{L}\p{N}])|[\p{L}\p{N}_]+|[^\s\p{L}\p{N}()[\]{}'",:|+=-]/giu) ?? [];
  return tokens.map((token) => (Number.isFinite(Number(token)) ? Number(token) : token));
}

/** Where lines end does not count, unless they may come in any order. */
export function printedDifferenceOf(output: string, solution: string, likeness: Likeness): string | undefined {
  const { isOrdered = true, decimals, first } = likeness;
  const [actual, expected] = [output, solution].map((text) =>
    text
      .split('\n')
      .map(tokensOf)
      .filter(({ length }) => length > 0)
      .slice(0, first),
  );
  if (!isOrdered) return differenceOf(actual, expected, likeness);
  const [left, right] = [actual.flat(), expected.flat()];
  if (isAlike(left, right, decimals)) return undefined;
  const at = left.findIndex((token, place) => !isAlike(token, right[place] ?? null, decimals));
  const start = Math.max(0, (at < 0 ? left.length : at) - 4);
  const [found, wanted] = [left, right].map(
    (tokens) => `“${start > 0 ? '… ' : ''}${shorten(tokens.slice(start, start + 12).join(' '), 60)}”`,
  );
  return words.printedInstead(found, wanted);
}
