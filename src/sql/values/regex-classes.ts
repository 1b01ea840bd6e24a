// What Java's named classes and anchors match, in JavaScript's notation. `flags` are the Java flags in force.

export const LINE_ENDS = '\\n\\r\\x85\\u2028\\u2029';

const UNICODE_WORD = '\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\u200c\\u200d';

/** The members of each class, and those under the flag `U` where they differ. */
const CLASSES: Record<string, [ascii: string, unicode?: string]> = {
  d: ['0-9', '\\p{Nd}'],
  s: [' \\t-\\r', '\\p{White_Space}'],
  w: ['\\w', UNICODE_WORD],
  h: ['\\t\\p{Zs}\\u180e'],
  v: [`\\v\\f${LINE_ENDS}`],
};
const POSIX_CLASSES: typeof CLASSES = {
  Lower: ['a-z', '\\p{Lowercase}'],
  Upper: ['A-Z', '\\p{Uppercase}'],
  Alpha: ['a-zA-Z', '\\p{Alphabetic}'],
  Digit: CLASSES.d,
  Alnum: ['a-zA-Z0-9', '\\p{Alphabetic}\\p{Nd}'],
  XDigit: ['0-9a-fA-F'],
  Punct: ['\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e', '\\p{P}'],
  Graph: ['\\x21-\\x7e', '[^\\p{White_Space}\\p{C}]'],
  Print: ['\\x20-\\x7e', '\\P{C}'],
  Blank: [' \\t', '\\t\\p{Zs}'],
  Space: CLASSES.s,
  Cntrl: ['\\x00-\\x1f\\x7f', '\\p{Cc}'],
  ASCII: ['\\x00-\\x7f'],
};
const PROPERTY =
  /^(?:[A-Z][a-z]?|Alphabetic|Letter|Lowercase|Uppercase|Punctuation|Control|Ideographic|White_Space|Emoji)$/;

const membersOf = ([ascii, unicode = ascii]: [string, string?], isUnicode: boolean): string =>
  isUnicode ? unicode : ascii;
const negationOf = ([, letter]: string): string => (letter === letter.toUpperCase() ? '^' : '');

/** For a token such as `\d` or `\W`. */
export function classOf(token: string, flags: string): string {
  const members = CLASSES[token.slice(1).toLowerCase()];
  if (!members) throw new SyntaxError(`${token} is not supported in Shuffleboard`);
  return `[${negationOf(token)}${membersOf(members, flags.includes('U'))}]`;
}

/** For a token such as `\p{Alpha}`, `\PL` or `\p{IsHan}`. */
export function propertyOf(token: string, flags: string): string {
  const given = token.slice(2).replace(/^\{(?:Is|script=|sc=|gc=)?|\}$/g, '');
  const name = flags.includes('i') ? given.replace(/^L[ult]$/, 'LC').replace(/^(Lower|Upper)$/, 'Alpha') : given;
  const members = Object.hasOwn(POSIX_CLASSES, name)
    ? membersOf(POSIX_CLASSES[name], flags.includes('U') || token.includes('{Is'))
    : `\\p{${PROPERTY.test(name) || name === 'LC' ? name : `Script=${name}`}}`;
  return `[${negationOf(token)}${members}]`;
}

const OUTSIDE_CRLF = '(?!(?<=\\r)\\n)';
const LAST_LINE_END = `(?=(?:\\r\\n|${OUTSIDE_CRLF}[${LINE_ENDS}])?$)`;

/** Gives nothing for a token that is no anchor. */
export function anchorOf(token: string, flags: string): string | undefined {
  // Unlike `\w`, a boundary knows the letters of every script.
  const word = flags.includes('U') ? `[${UNICODE_WORD}]` : '[\\p{L}\\p{Nd}\\p{Mn}_]';
  switch (token) {
    case '^':
      return flags.includes('m') ? `(?:(?<![^${LINE_ENDS}])${OUTSIDE_CRLF}(?!$))` : '(?:^)';
    case '$':
      return flags.includes('m') ? `(?:(?![^${LINE_ENDS}])${OUTSIDE_CRLF})` : LAST_LINE_END;
    case '\\A':
      return '(?:^)';
    case '\\z':
      return '(?:$)';
    case '\\Z':
      return LAST_LINE_END;
    case '\\b':
      return `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
    case '\\B':
      return `(?:(?<=${word})(?=${word})|(?<!${word})(?!${word}))`;
    case '\\R':
      return `(?:\\r\\n|[${CLASSES.v[0]}])`;
    default:
      return undefined;
  }
}
