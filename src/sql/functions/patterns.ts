// LIKE and regular expressions.
import { AnalysisException, illegalArgument } from '../errors.ts';
import type { Expr } from '../expressions/expression.ts';
import { call } from '../expressions/syntax.ts';
import { referencesOf } from '../expressions/traverse.ts';
import { arrayOf, BOOLEAN, INT, STRING } from '../types/data-type.ts';
import { characterCount, positionAt, sliceCharacters, splitAt } from '../values/characters.ts';
import { javaRegex, quoteRegex, splitByRegex } from '../values/java-regex.ts';
import type { Value } from '../values/value.ts';
import { constant, family, inCapitals, positive, type Declaration } from './declaration.ts';
import { rememberLast } from './remember-last.ts';

/** Takes each stretch between `%` signs at its first place, so that no pattern makes the search backtrack. */
function likeTest(pattern: string, escape: string): (text: string) => boolean {
  const stretches = [''];
  const characters = [...pattern];
  for (let at = 0; at < characters.length; at++) {
    const isEscaped = characters[at] === escape;
    const character = characters[isEscaped ? ++at : at];
    if (isEscaped && !['%', '_', escape].includes(character)) {
      throw new AnalysisException(
        'INVALID_FORMAT.ESC_IN_THE_MIDDLE',
        `In the pattern '${pattern}', the escape character must precede %, _ or itself.`,
      );
    }
    if (!isEscaped && character === '%') stretches.push('');
    else stretches[stretches.length - 1] += !isEscaped && character === '_' ? '.' : quoteRegex(character);
  }
  const searches = stretches.map(
    (source, at) => new RegExp(source + (at === stretches.length - 1 ? '$' : ''), at === 0 ? 'suy' : 'sug'),
  );
  return (text) => {
    let position = 0;
    for (const search of searches) {
      search.lastIndex = position;
      if (!search.test(text)) return false;
      position = search.lastIndex;
    }
    return true;
  };
}

const escapeIn = (given?: Expr): string => (given ? constant(given) : '\\');

function liking(help: string, fold: (text: string) => string): Declaration {
  return {
    help,
    signature: 'str, pattern, escapeChar?: value',
    takes: [STRING],
    returns([, pattern, escape]) {
      // A constant pattern is checked even if no row reaches it.
      if (pattern.kind === 'literal' && pattern.value !== null) likeTest(constant(pattern), escapeIn(escape));
      return BOOLEAN;
    },
    text: ([text, pattern, escape = '\\'], name) =>
      name === 'like'
        ? `${text} LIKE ${pattern}${escape === '\\' ? '' : ` ESCAPE '${escape}'`}`
        : `${name}(${text}, ${pattern})`,
    prepare({ args }) {
      const testOf = rememberLast((pattern) => likeTest(fold(pattern), escapeIn(args[2])));
      return (text: string, pattern: string) => testOf(pattern)(fold(text));
    },
  };
}

/** NOT applies to each pattern, and not to the whole. */
const likingSeveral = (connective: 'and' | 'or', isNegated: boolean): Declaration => ({
  help: `Whether the string ${isNegated ? 'fails to fit' : 'fits'} ${connective === 'and' ? 'each' : 'one'} of the patterns.`,
  signature: 'str, pattern, ...patterns',
  sqlOnly: true,
  text: ([text], name) => `${name.replaceAll(' ', '')}(${text})`,
  rewrite: ([text, ...patterns]) => ({
    ...patterns
      .map((pattern) => call('like', text, pattern))
      .map((test) => (isNegated ? call('not', test) : test))
      .reduce((left, right) => call(connective, left, right)),
    namesColumn: referencesOf(patterns).length > 0,
  }),
});

/** A function of a string, a regular expression and perhaps more. */
function matching(
  help: string,
  signature: string,
  run: (text: string, regex: RegExp, ...more: never[]) => Value,
  more: Partial<Declaration> = {},
): Declaration {
  return {
    help,
    signature,
    takes: [STRING, STRING, INT],
    prepare() {
      const regexOf = rememberLast(javaRegex);
      return (text: string, pattern: string, third: never, fourth: never) => {
        const regex = regexOf(pattern);
        regex.lastIndex = 0;
        return run(text, regex, third, fourth);
      };
    },
    ...more,
  };
}

function groupOf(match: RegExpMatchArray, group: number): string {
  if (group >= 0 && group < match.length) return match[group] ?? '';
  throw illegalArgument(
    'INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX',
    `Expects group index between 0 and ${match.length - 1}, but got ${group}.`,
  );
}

/** Java writes a group as `$1` or `${name}`, and escapes with a backslash. Gives nothing if that is done wrongly. */
function replacementFor(java: string, regex: RegExp): string | undefined {
  const openings = regex.source.match(/\((?!\?)|\(\?<[a-z]/gi) ?? [];
  let isValid = true;
  const source = java.replace(
    /\\([^]?)|\$(?:\{(\w+)\}|(\d)(\d?)|)/g,
    (_, escaped?: string, name?: string, first = '', second = '') => {
      if (escaped) return escaped === '$' ? '$$' : escaped;
      if (name && regex.source.includes(`(?<${name}>`)) return `$<${name}>`;
      const [group, rest] =
        second && Number(first + second) <= openings.length ? [first + second, ''] : [first, second];
      isValid &&= group !== '' && Number(group) <= openings.length;
      return (Number(group) === 0 ? '$&' : `$${group.padStart(2, '0')}`) + rest;
    },
  );
  return isValid ? source : undefined;
}

const replacementsOf = rememberLast((regex: RegExp) => rememberLast((java) => replacementFor(java, regex)));

function replaceMatches(text: string, regex: RegExp, java: string, position: number): string {
  if (position > 1 && position > characterCount(text)) return text;
  const kept = position > 1 ? sliceCharacters(text, 0, position - 1) : '';
  const rest = kept ? text.slice(kept.length) : text;
  const replacement = replacementsOf(regex)(java);
  if (replacement !== undefined) return kept + rest.replace(regex, replacement);
  if (!regex.test(rest)) return text;
  const message = `In the replacement '${java}', $ must name a group that exists. Write \\$ for the sign itself.`;
  throw illegalArgument('INVALID_REGEXP_REPLACE', message);
}

/** The text that a regular expression matches, if it can match nothing else. */
const plainTextOf = rememberLast(({ source }: RegExp) =>
  /^(?:[^\\^$.*+?()[\]{}|]|\\u\{[\da-f]+\})+$/.test(source)
    ? source.replace(/\\u\{(\w+)\}/g, (_, code: string) => String.fromCodePoint(Number.parseInt(code, 16)))
    : null,
);

function split(text: string, regex: RegExp, limit: number): string[] {
  const separator = limit <= 0 && plainTextOf(regex);
  if (separator) return splitAt(text, separator);
  return splitByRegex(text, regex.source === '(?:)' && text ? /(?=[^])/gu : regex, limit);
}

const TEXTS = arrayOf(STRING);

export const PATTERNS = family({
  like: liking('Whether the string fits a pattern, in which % is any text and _ any character.', (text) => text),
  ilike: liking('LIKE, ignoring case.', (text) => text.toLowerCase()),
  'like any': likingSeveral('or', false),
  'like all': likingSeveral('and', false),
  'not like any': likingSeveral('or', true),
  'not like all': likingSeveral('and', true),
  rlike: matching(
    'Whether a regular expression matches anywhere in the string.',
    'str, regexp',
    (text, regex) => regex.test(text),
    {
      aliases: 'regexp regexp_like',
      returns: BOOLEAN,
      text: inCapitals,
    },
  ),
  split: matching('The parts between the matches of a regular expression.', 'str, pattern: value, limit = -1', split, {
    returns: arrayOf(STRING, false),
  }),
  regexp_replace: matching(
    'Replaces every match. $1 in the replacement is the first group.',
    'string, pattern: value, replacement: value, position = 1',
    replaceMatches,
    {
      takes: [STRING, STRING, STRING, INT],
      returns: (args) => (positive(args[3]), STRING),
    },
  ),
  regexp_extract: matching(
    'A group of the first match, or an empty string.',
    'str, pattern: value, idx: value = 1',
    (text, regex, group: number) => {
      const match = regex.exec(text);
      return match ? groupOf(match, group) : '';
    },
  ),
  regexp_extract_all: matching(
    'A group of every match.',
    'str, regexp, idx = 1',
    (text, regex, group: number) => Array.from(text.matchAll(regex), (match) => groupOf(match, group)),
    { returns: TEXTS },
  ),
  regexp_count: matching('The number of matches.', 'str, regexp', (text, regex) => text.match(regex)?.length ?? 0, {
    returns: INT,
  }),
  regexp_substr: matching('The first match, or NULL.', 'str, regexp', (text, regex) => regex.exec(text)?.[0] || null, {
    nullable: true,
  }),
  regexp_instr: matching(
    'Where the first match starts, from 1; 0 if there is none.',
    'str, regexp, idx = 0',
    (text, regex) => positionAt(text, text.search(regex)),
    {
      returns: INT,
    },
  ),
});
