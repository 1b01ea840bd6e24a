// JSON as Spark's parser reads it: numbers stay exact, options relax the syntax, and what follows the first value is ignored.
import { LIMITS } from '../../engine/limits.ts';
import { interned } from '../columns/dictionary.ts';
import { formatDouble } from '../values/format.ts';
import { isSet, type Options } from './options.ts';

/** `text` is a part's own text, as it was written. */
export type JsonNumber = { kind: 'number'; text: string };
export type JsonArray = { kind: 'array'; text: string; values: Json[] };
export type JsonObject = { kind: 'object'; text: string; keys: string[]; values: Json[] };
export type Json = null | boolean | string | JsonNumber | JsonArray | JsonObject;

export const isNumber = (json?: Json): json is JsonNumber => typeof json === 'object' && json?.kind === 'number';
export const isArray = (json?: Json): json is JsonArray => typeof json === 'object' && json?.kind === 'array';
export const isObject = (json?: Json): json is JsonObject => typeof json === 'object' && json?.kind === 'object';

/** Of two with the same name, the last. */
export function member(json: Json | undefined, name: string): Json {
  if (isObject(json))
    for (let at = json.keys.length - 1; at >= 0; at--) if (json.keys[at] === name) return json.values[at];
  return null;
}

/** As Java prints the number once it has read it. */
const numberText = ({ text }: JsonNumber): string =>
  /^-?\d+$/.test(text) ? String(BigInt(text)) : Number.isFinite(Number(text)) ? formatDouble(Number(text)) : text;

/** JSON with no space in it. */
export function compactText(json: Json): string {
  if (isArray(json)) return `[${json.values.map(compactText)}]`;
  if (isObject(json))
    return `{${json.keys.map((key, at) => `${JSON.stringify(key)}:${compactText(json.values[at])}`)}}`;
  return isNumber(json) ? numberText(json) : JSON.stringify(json);
}

const ESCAPES: Record<string, string | undefined> = {
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  '"': '"',
  '/': '/',
  '\\': '\\',
};
const COMMENT = /\/\/.*|\/\*[^]*?\*\//y;
const BARE_NAME = /[\p{L}\d_$@#*+-]+/uy;
const WORD = /(?:true|false|null)(?!\w)/y;
const NOT_FINITE = /NaN|[+-]?Infinity|[+-]INF/y;
const [QUOTE, APOSTROPHE, COMMA, COLON, SLASH, MINUS, POINT, ZERO] = [34, 39, 44, 58, 47, 45, 46, 48];
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY, END] = [123, 125, 91, 93, -1];
const EXPONENT = /[eE][+-]?\d+/y;
const MOST_USUAL_KEYS = 1000;
/** Thrown, and never seen outside: making an Error for each bad record would cost more than parsing it. */
const MALFORMED = Symbol('malformed');

/** Never reads past the end, which would make the JIT compiler give up its quickest code. */
const codeAt = (text: string, at: number): number => (at < text.length ? text.charCodeAt(at) : END);

function endOfDigits(text: string, start: number): number {
  let at = start;
  while ((codeAt(text, at) - ZERO) >>> 0 < 10) at++;
  return at;
}

export class JsonParser {
  private text = '';
  private at = 0;
  /** The keys of the record before, in order. Records mostly repeat them, and the same string compares quickly. */
  private readonly usualKeys: string[] = [];
  private keyCount = 0;
  private readonly allows: Record<
    'leadingZeros' | 'comments' | 'bareNames' | 'singleQuotes' | 'notFinite' | 'anyEscape' | 'controls',
    boolean
  >;

  constructor(options: Options = {}) {
    this.allows = {
      leadingZeros: isSet(options, 'allownumericleadingzeros'),
      comments: isSet(options, 'allowcomments'),
      bareNames: isSet(options, 'allowunquotedfieldnames'),
      singleQuotes: isSet(options, 'allowsinglequotes', true),
      notFinite: isSet(options, 'allownonnumericnumbers', true),
      anyEscape: isSet(options, 'allowbackslashescapinganycharacter'),
      controls: isSet(options, 'allowunquotedcontrolchars'),
    };
  }

  /** What followed the value that was parsed last. */
  get rest(): string {
    return this.text.slice(this.at);
  }

  /** Whether the text has nothing but space and comments. */
  isBlank(text: string): boolean {
    this.text = text;
    this.at = this.keyCount = 0;
    return this.peek() === END;
  }

  /** Gives undefined for text that does not start with a JSON value. */
  parse(text: string): Json | undefined {
    try {
      return this.isBlank(text) ? undefined : this.value(0);
    } catch (error) {
      if (error === MALFORMED) return undefined;
      throw error;
    }
  }

  private value(depth: number): Json {
    const mark = this.peek();
    if (mark === OPEN_OBJECT || mark === OPEN_ARRAY) return this.container(mark === OPEN_OBJECT, depth + 1);
    if (this.isQuote(mark)) return this.string();
    const text = this.number() || (this.allows.notFinite && this.take(NOT_FINITE)?.replace('INF', 'Infinity'));
    if (text) return { kind: 'number', text };
    const word = this.take(WORD);
    if (!word) throw MALFORMED;
    return word === 'null' ? null : word === 'true';
  }

  /** Empty if none starts here. */
  private number(): string {
    const { text, at: start } = this;
    const first = codeAt(text, start) === MINUS ? start + 1 : start;
    let end = codeAt(text, first) === ZERO && !this.allows.leadingZeros ? first + 1 : endOfDigits(text, first);
    if (end === first) return '';
    const endOfFraction = codeAt(text, end) === POINT ? endOfDigits(text, end + 1) : end;
    if (endOfFraction > end + 1) end = endOfFraction;
    this.at = end;
    if ((codeAt(text, end) | 32) === 101) this.take(EXPONENT);
    return text.slice(start, this.at);
  }

  private container(hasKeys: boolean, depth: number): JsonArray | JsonObject {
    if (depth > LIMITS.jsonDepth) throw MALFORMED;
    const start = this.at++;
    const closer = hasKeys ? CLOSE_OBJECT : CLOSE_ARRAY;
    const keys: string[] = [];
    const values: Json[] = [];
    while (this.peek() !== closer) {
      if (values.length > 0) this.expect(COMMA);
      if (hasKeys) keys.push(this.key());
      values.push(this.value(depth));
    }
    const text = this.text.slice(start, ++this.at);
    return hasKeys ? { kind: 'object', text, keys, values } : { kind: 'array', text, values };
  }

  private key(): string {
    const mark = this.peek();
    const key =
      mark === QUOTE
        ? this.quotedKey()
        : this.isQuote(mark)
          ? this.string()
          : this.allows.bareNames && this.take(BARE_NAME);
    if (typeof key !== 'string') throw MALFORMED;
    this.expect(COLON);
    return key;
  }

  private quotedKey(): string {
    const { text, usualKeys } = this;
    const start = this.at + 1;
    const place = this.keyCount++;
    const usual = usualKeys[place] ?? '';
    let same = 0;
    while (same < usual.length && codeAt(text, start + same) === usual.charCodeAt(same)) same++;
    if (same === usual.length && codeAt(text, start + same) === QUOTE) {
      this.at = start + same + 1;
      return usual;
    }
    const key = this.string();
    // One that was written with an escape is not its own text.
    if (place < MOST_USUAL_KEYS && this.at - start - 1 === key.length) usualKeys[place] = usual ? key : interned(key);
    else if (place < MOST_USUAL_KEYS) usualKeys[place] = '';
    return key;
  }

  private string(): string {
    const { text } = this;
    const quote = text.charCodeAt(this.at);
    let value = '';
    let from = this.at + 1;
    for (let at = from; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === quote) {
        this.at = at + 1;
        return value + text.slice(from, at);
      }
      if (code < 32 && !this.allows.controls) break;
      if (code !== 92) continue;
      const escape = text.slice(at + 1, at + (text[at + 1] === 'u' ? 6 : 2));
      value += text.slice(from, at) + this.unescape(escape);
      at += escape.length;
      from = at + 1;
    }
    throw MALFORMED;
  }

  private unescape(escape: string): string {
    if (/^u[\da-fA-F]{4}/.test(escape)) return String.fromCharCode(Number.parseInt(escape.slice(1), 16));
    const character =
      ESCAPES[escape] ??
      (this.isQuote(codeAt(escape, 0)) || (this.allows.anyEscape && escape[0] !== 'u') ? escape : '');
    if (!character) throw MALFORMED;
    return character;
  }

  private isQuote(mark: number): boolean {
    return mark === QUOTE || (mark === APOSTROPHE && this.allows.singleQuotes);
  }

  /** The code of the next character that is not space or in a comment. */
  private peek(): number {
    const mark = codeAt(this.text, this.at);
    return mark > 32 && mark !== SLASH ? mark : this.skipSpace();
  }

  private skipSpace(): number {
    for (;;) {
      const mark = codeAt(this.text, this.at);
      if (mark === 32 || mark === 10 || mark === 9 || mark === 13) this.at++;
      else if (mark !== SLASH || !this.allows.comments || !this.take(COMMENT)) return mark;
    }
  }

  private expect(mark: number): void {
    if (this.peek() !== mark) throw MALFORMED;
    this.at++;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.test(this.text) ? this.text.slice(this.at, (this.at = pattern.lastIndex)) : undefined;
  }
}
