import { findFullWidth } from '../../engine/full-width.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { ParseException } from '../errors.ts';
import type { Place } from '../expressions/syntax.ts';

export interface Token {
  kind: 'word' | 'quotedName' | 'string' | 'number' | 'symbol' | 'end';
  /** Without quotes and escapes. */
  text: string;
  /** A word in capitals or a symbol, as the parser looks for it; empty for the rest. */
  key: string;
  position: number;
  /** A string with its escapes. */
  asWritten?: string;
}

const TOKEN = new RegExp(
  [
    /(?<space>\s+|--.*|\/\*(?!\+)[^]*?\*\/)/,
    /(?<raw>[rR]'[^']*'|[rR]"[^"]*")/,
    /(?<string>'(?:[^'\\]|\\[^]|'')*'|"(?:[^"\\]|\\[^]|"")*")/,
    /(?<quotedName>`(?:[^`]|``)*`)/,
    /(?<number>(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?:[bB][dD]|[lLsSyYdDfF])?(?![\p{L}\d_]))/u,
    /(?<word>[\p{L}\d_]+)/u,
    /(?<symbol>\/\*\+|\*\/|<=>|<>|<=|>=|!=|==|\|[|>]|->|=>|::|[-+*/%=<>(),.;[\]&|^~!:?])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'uy',
);
/** Comments, strings, quoted names and spaces. */
const FREE_TEXT = /--.*|\/\*[^]*?\*\/|'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|`[^`]*`|\s/;
const ESCAPES: Record<string, string> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};
/** Deeper nesting than any real query has, and well within the stack. */
const DEEPEST = 200;

function unescape(quoted: string): string {
  const escape = new RegExp(
    `\\\\(u[\\da-fA-F]{4}|U00(?:0[\\da-fA-F]|10)[\\da-fA-F]{4}|[01][0-7]{2}|[^])|${quoted[0]}{2}`,
    'g',
  );
  return quoted.slice(1, -1).replace(escape, (_, escaped?: string) => {
    if (escaped === undefined) return quoted[0];
    if (escaped.length === 1) return ESCAPES[escaped] ?? escaped;
    return String.fromCodePoint(
      escaped.length === 3 ? Number.parseInt(escaped, 8) : Number.parseInt(escaped.slice(1), 16),
    );
  });
}

function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (let position = 0; position < source.length; position = TOKEN.lastIndex) {
    TOKEN.lastIndex = position;
    const groups = TOKEN.exec(source)?.groups;
    if (!groups) {
      const fullWidth = findFullWidth(source, FREE_TEXT);
      if (fullWidth) throw new ParseException(`Syntax error: ${fullWidth.message}`, source, fullWidth.offset);
      const cause = /['"`]/.test(source[position]) ? errors.openQuote() : `'${source[position]}'`;
      throw new ParseException(`Syntax error at or near ${cause}.`, source, position);
    }
    const { raw, string, quotedName, number, word, symbol } = groups;
    const add = (kind: Token['kind'], text: string, key = ''): unknown => tokens.push({ kind, text, key, position });
    if (raw) add('string', raw.slice(2, -1));
    else if (string)
      tokens.push({ kind: 'string', text: unescape(string), key: '', position, asWritten: string.slice(1, -1) });
    else if (quotedName) add('quotedName', quotedName.slice(1, -1).replaceAll('``', '`'));
    else if (number) add('number', number);
    else if (word) add('word', word, word.toUpperCase());
    else if (symbol) add('symbol', symbol, symbol);
  }
  return [...tokens, { kind: 'end', text: '', key: '', position: source.length }];
}

/** A cursor over the tokens of one SQL text. A phrase is one or more keys, separated by spaces. */
export class Tokens {
  readonly source: string;
  private readonly tokens: Token[];
  private index = 0;
  private depth = 0;

  constructor(source: string) {
    this.source = source;
    this.tokens = tokenize(source);
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    this.index++;
    return token;
  }

  get place(): Place {
    return { text: this.source, position: this.peek().position };
  }

  at(...phrases: string[]): boolean {
    return phrases.some((phrase) => phrase.split(' ').every((key, ahead) => this.peek(ahead).key === key));
  }

  /** Passes the first of these phrases that comes next, and gives it. */
  accept<Phrase extends string>(...phrases: Phrase[]): Phrase | undefined {
    const found = phrases.find((phrase) => this.at(phrase));
    if (found) this.index += found.split(' ').length;
    return found;
  }

  expect<Phrase extends string>(...phrases: Phrase[]): Phrase {
    return this.accept(...phrases) ?? this.fail(`expected ${phrases.map((phrase) => `'${phrase}'`).join(' or ')}`);
  }

  atName(ahead = 0): boolean {
    return this.peek(ahead).kind === 'word' || this.peek(ahead).kind === 'quotedName';
  }

  name(): string {
    return this.atName() ? this.next().text : this.fail(errors.expectedName());
  }

  take(kind: 'string' | 'number'): string {
    return this.peek().kind === kind ? this.next().text : this.fail(`expected a ${kind}`);
  }

  list<Item>(item: () => Item, separator = ','): Item[] {
    const items = [item()];
    while (this.accept(separator)) items.push(item());
    return items;
  }

  inParentheses<Result>(inside: () => Result): Result {
    this.expect('(');
    const result = inside();
    this.expect(')');
    return result;
  }

  /** A list in parentheses, which may be empty. */
  group<Item>(item: () => Item): Item[] {
    return this.inParentheses(() => (this.at(')') ? [] : this.list(item)));
  }

  /** Wraps each rule that can contain itself. */
  nested<Result>(rule: () => Result): Result {
    if (++this.depth > DEEPEST) this.fail(`the limit is ${DEEPEST} levels of nesting`);
    const result = rule();
    this.depth--;
    return result;
  }

  /** Passes `<<`, `>>` or `>>>`. They are not tokens, since `>>` also closes two types. */
  acceptShift(): string | undefined {
    const [shift] = /^(?:<<|>>>?)/.exec(this.source.slice(this.peek().position, this.peek().position + 3)) ?? [];
    this.index += shift?.length ?? 0;
    return shift;
  }

  /** Checks that the text ends here. */
  finish<Result>(result: Result): Result {
    while (this.accept(';'));
    return this.peek().kind === 'end' ? result : this.fail('extra input');
  }

  refuse(subject: string): never {
    const message = errors.unsupported(subject);
    throw new ParseException(message, this.source, this.peek().position, 'UNSUPPORTED_FEATURE');
  }

  fail(hint: string): never {
    const { kind, text, position } = this.peek();
    const near = kind === 'end' ? 'end of input' : `'${text}'`;
    throw new ParseException(`Syntax error at or near ${near}: ${hint}.`, this.source, position);
  }
}
