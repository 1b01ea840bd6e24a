// Regular expressions, with Java's syntax.
import { javaRegex, splitByRegex } from '../../sql/values/java-regex.ts';
import { List, ScalaIterator } from './collections/index.ts';
import { raise } from './exceptions.ts';
import { None, option, Some, type Option } from './option.ts';

const MOST_KEPT = 1000;
const known = new Map<string, RegExp>();

export function compiled(pattern: string): RegExp {
  if (known.size > MOST_KEPT) known.clear();
  let regex = known.get(pattern);
  if (!regex) known.set(pattern, (regex = javaRegex(pattern)));
  regex.lastIndex = 0;
  return regex;
}

export const splitAround = (text: string, regex: RegExp, limit: number): string[] =>
  splitByRegex(text, regex, limit > 0 ? limit : -1);

export class Match {
  constructor(private readonly found: RegExpExecArray) {}

  group(which: number | string = 0): string | null {
    if (typeof which === 'number' && which >= this.found.length)
      raise('IndexOutOfBoundsException', `No group ${which}`);
    return (typeof which === 'number' ? this.found[which] : this.found.groups?.[which]) ?? null;
  }

  subgroups(): List {
    return new List(this.found.slice(1).map((group) => group ?? null));
  }

  start(): number {
    return this.found.index;
  }

  end(): number {
    return this.found.index + this.found[0].length;
  }

  /** Fills in `$1` and `${name}`. A backslash keeps the next character as it is. */
  expand(replacement: string): string {
    return replacement.replace(/\\([^])|\$(\d)|\$\{(\w+)\}|\$/g, (_, kept?: string, number?: string, name?: string) => {
      if (kept === undefined && number === undefined && name === undefined)
        raise('IllegalArgumentException', 'Illegal group reference');
      return kept ?? this.group(name ?? Number(number)) ?? '';
    });
  }

  toString(): string {
    return this.found[0];
  }
}

export class Regex {
  constructor(readonly pattern: string) {}

  /** The match of all the text, or null. */
  whole(text: string): Match | null {
    const found = compiled(this.pattern.replace(/^(\(\?[imsu]+\))?([^]*)$/, '$1\\A(?:$2)\\z')).exec(text);
    return found && new Match(found);
  }

  first(text: string): Match | null {
    const found = compiled(this.pattern).exec(text);
    return found && new Match(found);
  }

  all(text: string): ScalaIterator {
    return new ScalaIterator(text.matchAll(compiled(this.pattern))).map((found) => new Match(found as RegExpExecArray));
  }

  unapplySeq(text: string | null): Option {
    const match = text === null ? null : this.whole(text);
    return match ? new Some(match.subgroups()) : None;
  }

  findFirstIn(text: string): Option {
    return option(this.first(text)?.group());
  }

  replace(text: string, replacement: string | ((match: Match) => string), limit = Infinity): string {
    let [result, done] = ['', 0];
    for (const match of this.all(text).take(limit) as Iterable<Match>) {
      result +=
        text.slice(done, match.start()) +
        match.expand(typeof replacement === 'string' ? replacement : replacement(match));
      done = match.end();
    }
    return result + text.slice(done);
  }

  toString(): string {
    return this.pattern;
  }
}

/** Java's, which remembers its last match. */
export class Matcher {
  private last: Match | null = null;
  private rest: ScalaIterator | undefined;

  constructor(
    readonly regex: Regex,
    readonly text: string,
  ) {}

  matches(): boolean {
    return (this.last = this.regex.whole(this.text)) !== null;
  }

  find(): boolean {
    this.rest ??= this.regex.all(this.text);
    return (this.last = this.rest.hasNext() ? (this.rest.next() as Match) : null) !== null;
  }

  get match(): Match {
    return this.last ?? raise('IllegalStateException', 'No match found');
  }
}

export const matches = (text: string, pattern: string): boolean => new Regex(pattern).whole(text) !== null;
export const replaceMatches = (text: string, pattern: string, replacement: string, limit?: number): string =>
  new Regex(pattern).replace(text, replacement, limit);
