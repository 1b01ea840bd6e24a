// Spark's regular expressions are Java's. This rewrites them for JavaScript, with the flag `v`. Java's flags can change
// within a pattern and fold case by other rules, so they are applied here to each part.
import { errors } from '../../messages/en/errors/sql.ts';
import { illegalArgument } from '../errors.ts';
import { anchorOf, classOf, LINE_ENDS, propertyOf } from './regex-classes.ts';

const TOKEN =
  /\\Q[^]*?(?:\\E|$)|\\[pP](?:\{[^}]*\}|\w)|\\x(?:\{\w+\}|\w\w)|\\u\w{4}|\\0[0-3]?[0-7]{1,2}|\\c[^]|\\k<\w+>|\\[^]|[^]/uy;
const GROUP = /\?(?:[:=!>]|<[=!]|<[a-zA-Z][a-zA-Z\d]*>)|/y;
const FLAGS = /\?([idmsuxU]*)(?:-([idmsuxU]*))?([:)])/y;
const QUANTIFIER = /([*+?]|\{\d+(?:,\d*)?\})([?+]?)/y;
const IGNORED = /(?:[ \t-\r]|#.*)*/y;
const CONTROLS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f', a: '\x07', e: '\x1b' };
/** Starts the name of a group that only serves to stop backtracking. */
const HIDDEN = '$';

/** Matches exactly this text, inside a class or outside. */
export const quoteRegex = (text: string): string =>
  text.replace(/[^\w]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);

/** The same, for a regular expression without the flag `u`. */
export const escapePattern = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');

/** The one character that a token stands for, if it does. */
function characterOf(token: string): string | undefined {
  const [, letter, ...rest] = token;
  if (!token.startsWith('\\')) return token;
  if (letter === undefined) throw new SyntaxError(errors.lastBackslash());
  if (!/[a-z\d]/i.test(letter)) return letter;
  if (rest.length === 0 || !/[xu0c]/.test(letter)) return CONTROLS[letter];
  if (letter === 'c') return String.fromCharCode(token.charCodeAt(2) ^ 64);
  return String.fromCodePoint(Number.parseInt(rest.join('').replace('{', ''), letter === '0' ? 8 : 16));
}

class Translator {
  /** A reference to a group cannot fold case in any other way than by JavaScript's own flag. */
  needsFolding = false;
  private at = 0;
  private flags = '';
  private atomicGroups = 0;

  constructor(private readonly pattern: string) {}

  whole(): string {
    const source = this.alternatives();
    if (this.at < this.pattern.length) throw new SyntaxError(errors.strayParenthesis());
    return source;
  }

  private read(form: RegExp): string[] | null {
    form.lastIndex = this.at;
    const match = form.exec(this.pattern);
    if (match) this.at = form.lastIndex;
    return match;
  }

  private accept(text: string): boolean {
    if (this.flags.includes('x')) this.read(IGNORED);
    const isHere = this.pattern.startsWith(text, this.at);
    if (isHere) this.at += text.length;
    return isHere;
  }

  private token(): string {
    const [token] = this.read(TOKEN) ?? [];
    if (token === undefined) throw new SyntaxError(errors.openBracket());
    return token;
  }

  private alternatives(): string {
    let source = '';
    for (;;) {
      if (this.accept('|')) source += '|';
      else if (this.at === this.pattern.length || this.pattern[this.at] === ')') return source;
      else source += this.repeated(this.atom());
    }
  }

  private repeated(atom: string): string {
    if (this.flags.includes('x')) this.read(IGNORED);
    const [, count, manner] = this.read(QUANTIFIER) ?? [];
    if (!count) return atom;
    // JavaScript cannot repeat a bare assertion.
    const repeatable = /^\(\?<?[=!]/.test(atom) ? `(?:${atom})` : atom;
    return manner === '+' ? this.atomic(repeatable + count) : repeatable + count + manner;
  }

  /** A lookahead never gives back what it matched, and a reference then passes over it. */
  private atomic(source: string): string {
    const name = HIDDEN + this.atomicGroups++;
    return `(?:(?=(?<${name}>${source}))\\k<${name}>)`;
  }

  private atom(): string {
    const token = this.token();
    if (token === '(') return this.group();
    if (token === '[') return this.characterClass();
    if (token === '.') return this.flags.includes('s') ? '[\\s\\S]' : `[^${LINE_ENDS}]`;
    if (/^[*+?{]$/.test(token)) throw new SyntaxError(errors.nothingToRepeat(token));
    if (!/^\\[1-9k]/.test(token)) return anchorOf(token, this.flags) ?? this.member(token, false);
    this.needsFolding ||= this.flags.includes('i');
    return `(?:${token})`;
  }

  private group(): string {
    const outside = this.flags;
    const [, added, removed = '', end] = this.read(FLAGS) ?? [];
    if (end) this.flags = [...(outside + added.replace('U', 'Uu'))].filter((flag) => !removed.includes(flag)).join('');
    if (end === ')') return '';
    const [kind] = end ? ['?:'] : (this.read(GROUP) as string[]);
    const body = this.alternatives();
    this.token();
    this.flags = outside;
    return kind === '?>' ? this.atomic(body) : `(${kind}${body})`;
  }

  private characterClass(): string {
    const negation = this.accept('^') ? '^' : '';
    const unions = [''];
    for (let isFirst = true; isFirst || !this.accept(']'); isFirst = false) {
      if (this.accept('&&')) unions.push('');
      else unions[unions.length - 1] += this.accept('[') ? this.characterClass() : this.member(this.token(), true);
    }
    return `[${negation}${unions.length === 1 ? unions[0] : unions.map((union) => `[${union}]`).join('&&')}]`;
  }

  /** A character, a range of them or a named class. */
  private member(token: string, isInClass: boolean): string {
    if (token.startsWith('\\Q'))
      return Array.from(token.slice(2).replace(/\\E$/, ''), (each) => this.range(each, each)).join('');
    if (/^\\p/i.test(token)) return propertyOf(token, this.flags);
    const first = characterOf(token);
    if (first === undefined) return classOf(token, this.flags);
    const isRange = isInClass && this.read(/-(?![[\]]|\\[dswhvDSWHVpP])/y);
    return this.range(first, (isRange && characterOf(this.token())) || first);
  }

  private range(first: string, last: string): string {
    const own = first === last ? quoteRegex(first) : `${quoteRegex(first)}-${quoteRegex(last)}`;
    if (!this.flags.includes('i')) return own;
    const [from, to] = [first, last].map((each) => each.codePointAt(0) as number);
    const others = new Set<string>();
    for (let code = from; code <= Math.min(to, this.flags.includes('u') ? 0xffff : 0x7f); code++) {
      const character = String.fromCharCode(code);
      for (const other of [character.toLowerCase(), character.toUpperCase()])
        if (other.length === 1 && (other < first || other > last)) others.add(other);
    }
    return others.size === 0 ? own : `[${own}${quoteRegex([...others].join(''))}]`;
  }
}

/** Keeps the hidden groups out of matches, so that the others have the numbers that the user gave them. */
function hidingGroups(source: string, flags: string): RegExp {
  const openings = source.match(/\((?!\?)|\(\?<[^=!]/g) ?? [];
  const shown = [0, ...openings.flatMap((opening, at) => (opening.endsWith(HIDDEN) ? [] : [at + 1]))];
  class Hiding extends RegExp {
    override exec(text: string): RegExpExecArray | null {
      const match = super.exec(text);
      match?.splice(0, match.length, ...shown.map((group) => match[group]));
      return match;
    }
  }
  return new Hiding(
    source.replace(/\\(\d)/g, (_, group: string) => `\\${shown[Number(group)]}`),
    flags,
  );
}

/** The result is global. */
export function javaRegex(pattern: string): RegExp {
  try {
    const translator = new Translator(pattern);
    const [source, flags] = [translator.whole(), translator.needsFolding ? 'giv' : 'gv'];
    return source.includes(`(?<${HIDDEN}`) ? hidingGroups(source, flags) : new RegExp(source, flags);
  } catch (error) {
    const cause = (error as Error).message.split(': ').at(-1);
    throw illegalArgument('INVALID_PARAMETER_VALUE.PATTERN', errors.badRegex(pattern, cause));
  }
}

/** As Java's `split`: a positive limit bounds the parts, and an empty match at the start makes none. */
export function splitByRegex(text: string, regex: RegExp, limit = -1): string[] {
  const parts: string[] = [];
  let start = 0;
  regex.lastIndex = 0;
  // `matchAll` would copy the regular expression for each text.
  for (let match; parts.length !== limit - 1 && (match = regex.exec(text));) {
    const { index, 0: separator } = match;
    if (!separator) regex.lastIndex = index + ((text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1);
    if (index === 0 && !separator) continue;
    parts.push(text.slice(start, index));
    start = index + separator.length;
  }
  regex.lastIndex = 0;
  parts.push(text.slice(start));
  return parts;
}
