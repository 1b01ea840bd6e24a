// The methods of strings that JavaScript lacks, or has with another meaning.
import { compareKeys } from '../../rdd/keys/ordering.ts';
import { piecesOf } from '../../sql/functions/formatting.ts';
import { DOUBLE, INT, LONG, STRING, type DataType } from '../../sql/types/data-type.ts';
import { BigDecimal, BigInteger } from './big-numbers.ts';
import { Range, ScalaIterator, Seq, Sequence, type Collection } from './collections/index.ts';
import { raise } from './exceptions.ts';
import { hasPrimitiveType, unmark, WholeDouble } from './numbers.ts';
import { Some } from './option.ts';
import { compiled, splitAround } from './regex.ts';
import { CaseClass, show } from './values.ts';

const outside = (message: string): never => raise('StringIndexOutOfBoundsException', message);

export const charAt = (text: string, index: number): string =>
  text[index] ?? outside(`Index ${index} out of bounds for length ${text.length}`);

export function substring(text: string, start: number, end = text.length): string {
  return start < 0 || start > end || end > text.length
    ? outside(`begin ${start}, end ${end}, length ${text.length}`)
    : text.slice(start, end);
}

/** With a limit of 0, as by default, empty parts at the end are dropped. */
function arrayOfParts(parts: string[], limit: number): Seq {
  if (limit === 0 && parts.length > 1) while (parts.at(-1) === '') parts.pop();
  return new Seq('Array', parts);
}

const SPECIAL = '.$|()[]{}^?*+\\';

export function split(text: string, pattern: string, limit = 0): Seq {
  const isPlain = pattern.length === 1 && limit <= 0 && (pattern === ' ' || !SPECIAL.includes(pattern));
  return arrayOfParts(isPlain ? text.split(pattern) : splitAround(text, compiled(pattern), limit), limit);
}

export function splitAtAny(text: string, separators: Iterable<string>): Seq {
  const [first, ...others] = separators;
  return arrayOfParts(others.reduce((all, other) => all.replaceAll(other, first), text).split(first), 0);
}

export function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (end > start && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}

export function compareStrings(a: string, b: string): number {
  for (let at = 0; at < a.length && at < b.length; at++)
    if (a[at] !== b[at]) return a.charCodeAt(at) - b.charCodeAt(at);
  return a.length - b.length;
}

export const replace = (text: string, old: string, replacement: string): string =>
  text.replaceAll(old, () => replacement);
export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const stripPrefix = (text: string, prefix: string): string =>
  text.startsWith(prefix) ? text.slice(prefix.length) : text;
export const stripSuffix = (text: string, suffix: string): string =>
  suffix && text.endsWith(suffix) ? text.slice(0, -suffix.length) : text;
export const linesOf = (text: string): ScalaIterator =>
  new ScalaIterator(text ? text.replace(/(\r\n|\n|\r)$/, '').split(/\r\n|\n|\r/) : []);

export const stripMargin = (text: string, margin = '|'): string =>
  text
    .split('\n')
    .map((line) => (line.trimStart().startsWith(margin) ? line.trimStart().slice(1) : line))
    .join('\n');

export const readBoolean = (text: string): boolean | undefined =>
  /^(true|false)$/i.test(text) ? text.length === 4 : undefined;
export const parseBoolean = (text: string): boolean =>
  readBoolean(text) ?? raise('IllegalArgumentException', `For input string: "${text}"`);

const CHARACTER_CLASSES: Record<string, RegExp> = {
  isDigit: /\p{Nd}/u,
  isLetter: /\p{L}/u,
  isLetterOrDigit: /[\p{L}\p{Nd}]/u,
  isUpper: /\p{Uppercase}/u,
  isLower: /\p{Lowercase}/u,
  isWhitespace: /[^\S\u00a0\u2007\u202f\ufeff]/,
  isSpaceChar: /\p{Z}/u,
};

export const isOfClass = (character: string, name: string): boolean =>
  CHARACTER_CLASSES[name.replace(/Case$/, '')].test(character);
export const digitOf = (character: string): number =>
  /[\da-z]/i.test(character) ? Number.parseInt(character, 36) : -1;
/** A letter such as ß, whose other case is two letters, stays as it is. */
export const inCase = (character: string, method: 'toUpperCase' | 'toLowerCase'): string =>
  character[method]().length === 1 ? character[method]() : character;

/** A value as SQL's `printf` takes it, which follows the same rules. */
function formatArgument(given: unknown): [DataType, unknown] {
  const value = unmark(given);
  if (value === null || typeof value === 'boolean') return [{ kind: 'boolean' }, value];
  if (value instanceof BigInteger) return [LONG, value.value];
  if (value instanceof BigDecimal) return [{ kind: 'decimal', precision: 38, scale: value.scale }, value.unscaled];
  if (value instanceof WholeDouble || hasPrimitiveType(value, 'Double'))
    return [
      value?.constructor === WholeDouble || typeof value === 'number' ? DOUBLE : { kind: 'float' },
      Number(value),
    ];
  if (typeof value === 'number' || typeof value === 'bigint')
    return [hasPrimitiveType(given, 'Int') ? INT : LONG, value];
  return [STRING, show(value)];
}

export function format(pattern: string, args: unknown[]): string {
  const typed = args.map(formatArgument);
  const values = typed.map(([, value]) => value);
  // A Char is a string here.
  const pieces = piecesOf(
    pattern.replace(/%%|(%[-\d$]*)c/g, (all, start?: string) => (start ? `${start}s` : all)),
    typed.map(([type]) => type),
    'UTC',
  );
  return pieces.map((piece) => piece(values)).join('');
}

export class StringBuilder {
  constructor(public text = '') {}

  append(value: unknown): this {
    this.text += show(value);
    return this;
  }

  splice(start: number, count: number, value: unknown = ''): this {
    this.text = substring(this.text, 0, start) + show(value) + this.text.slice(start + count);
    return this;
  }

  toString(): string {
    return this.text;
  }
}

const LONGEST_REPLY = 800;

/** As the shell shows a value: arrays by their items. */
function replyText(value: unknown): string {
  if (Array.isArray(value)) return `(${value.map(replyText).join(',')})`;
  if (value instanceof Some) return `Some(${replyText(value.value)})`;
  if (value instanceof Sequence && (value.kind === 'Array' || show(value).startsWith(`${value.kind}(`)))
    return `${value.kind}(${(value as Collection).items.slice(0, LONGEST_REPLY).map(replyText).join(', ')})`;
  return value === '' ? '""' : show(value);
}

export function shellText(value: unknown): string {
  const text = replyText(value);
  return text.length > LONGEST_REPLY ? `${text.slice(0, LONGEST_REPLY)}...` : text;
}

export function charRange(first: string, end: string, isInclusive: boolean): Collection {
  return new Range(first.charCodeAt(0), end.charCodeAt(0), 1, isInclusive).map((code) =>
    String.fromCharCode(code as number),
  );
}

export class ScalaSymbol extends CaseClass {
  constructor(readonly name: string) {
    super();
  }

  get productPrefix(): string {
    return 'Symbol';
  }
}

export const compareComparables = (a: unknown, b: unknown): number =>
  typeof a === 'string' ? compareStrings(a, b as string) : compareKeys(a, b);
