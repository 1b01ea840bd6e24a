// Measuring, cutting, joining and searching strings.
import { runtimeError } from '../errors.ts';
import { literal, type Expr } from '../expressions/expression.ts';
import { call, convert } from '../expressions/syntax.ts';
import { arrayOf, BINARY, BOOLEAN, INT, LONG, STRING, type DataType } from '../types/data-type.ts';
import { characterCount, positionAt, sliceCharacters, splitAt } from '../values/characters.ts';
import { editDistance } from '../values/edit-distance.ts';
import { floorMod, type Long } from '../values/long.ts';
import { itemAt } from './arrays.ts';
import { constant, exactly, family, mismatch, type Declaration, type Run } from './declaration.ts';
import { characterCounts, inOneGo, overTexts } from './text-vectors.ts';

type Text = string | Uint8Array;

export const textOrBytes = ({ type }: Expr): DataType => (type.kind === 'binary' ? BINARY : STRING);

const lengthOf = (text: Text): number => (typeof text === 'string' ? characterCount(text) : text.length);

function substring(text: Text, position: number, length = Infinity): Text {
  const start = position < 0 ? lengthOf(text) + position : Math.max(0, position - 1);
  const from = Math.max(0, start);
  const to = Math.max(0, start + length);
  return typeof text === 'string' ? sliceCharacters(text, from, to) : text.slice(from, to);
}

function substringIndex(text: string, delimiter: string, count: number): string {
  if (!delimiter || count === 0) return '';
  const parts = splitAt(text, delimiter);
  return (count > 0 ? parts.slice(0, count) : parts.slice(count)).join(delimiter);
}

function locate(sought: string, text: string, start = 1): number {
  if (start < 1 || !sought) return Number(start >= 1);
  return positionAt(text, text.indexOf(sought, sliceCharacters(text, 0, start - 1).length));
}

/** As `replaceAll`, which is slower and gives `$` a meaning. */
function replaced(text: string, sought: string, patch: string): string {
  let done = '';
  let start = 0;
  for (let end; (end = text.indexOf(sought, start)) >= 0; start = end + sought.length)
    done += text.slice(start, end) + patch;
  return done + text.slice(start);
}

type Part = string | null | Part[];

/** Null if no part is present. A loop is several times quicker than `flat`, `filter` and `join`. */
function joinPresent(parts: Part[], separator: string): string | null {
  let joined: string | null = null;
  for (const part of parts) {
    const text = Array.isArray(part) ? joinPresent(part, separator) : part;
    if (text !== null) joined = joined === null ? text : joined + separator + text;
  }
  return joined;
}

function capitalised(word: string): string {
  const code = word.charCodeAt(0);
  if (code < 128)
    return String.fromCharCode(code >= 97 && code <= 122 ? code - 32 : code) + word.toLowerCase().slice(1);
  const first = word.slice(0, (word.codePointAt(0) ?? 0) > 0xffff ? 2 : 1);
  // One letter can have several for its capital, as ß has.
  const upper = first.toUpperCase();
  return (
    upper.slice(0, first.length) +
    upper.slice(first.length).toLowerCase() +
    word.toLowerCase().slice(first.toLowerCase().length)
  );
}

const ofText = (help: string, run: Run, more: Partial<Declaration> = {}): Declaration => ({
  help,
  signature: 'col',
  takes: [STRING],
  run,
  ...more,
});

const changingCase = (help: string, aliases: string, change: (text: string) => string): Declaration =>
  ofText(help, change, { aliases, onVectors: () => overTexts(change, inOneGo(change)) });

const testing = (help: string, signature: string, run: (text: string, part: string) => boolean): Declaration =>
  ofText(help, run, { signature, returns: BOOLEAN });

const widthAt = (text: string, at: number): number => (at >= 0 && (text.codePointAt(at) as number) > 0xffff ? 2 : 1);

const isAmong = (characters: string, text: string, at: number): boolean =>
  characters.length === 1
    ? text.codePointAt(at) === characters.charCodeAt(0)
    : characters.includes(text.slice(at, at + widthAt(text, at)));

function trimming(side: 'BOTH' | 'LEADING' | 'TRAILING', where: string): Declaration {
  const trim = (text: string, unwanted = ' '): string => {
    let start = 0;
    let end = text.length;
    if (side !== 'TRAILING') while (start < end && isAmong(unwanted, text, start)) start += widthAt(text, start);
    if (side !== 'LEADING')
      while (start < end && isAmong(unwanted, text, end - widthAt(text, end - 2))) end -= widthAt(text, end - 2);
    return text.slice(start, end);
  };
  return ofText(`Removes spaces, or the given characters, from ${where}.`, trim, {
    signature: 'col, trim?',
    text: ([text, unwanted], name) =>
      unwanted === undefined ? `${name}(${text})` : `TRIM(${side} ${unwanted} FROM ${text})`,
  });
}

/** Bytes as a string with a character for each, so that what works on strings works on them. */
const spelt = (bytes: Uint8Array): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

/** A function of strings that also takes bytes, and then gives bytes. */
const orBytes = (run: (...values: never[]) => string): Run => {
  const ofBytes = (...values: unknown[]): Uint8Array => {
    const result = run(...(values.map((value) => (value instanceof Uint8Array ? spelt(value) : value)) as never[]));
    return Uint8Array.from(result, (character) => character.charCodeAt(0));
  };
  return (text: never, ...others: never[]) =>
    typeof text === 'string' ? run(text, ...others) : ofBytes(text, ...others);
};

/** Bytes only if all these arguments are. */
const commonText = (...args: (Expr | undefined)[]): DataType =>
  args.every((arg) => !arg || arg.type.kind === 'binary') ? BINARY : STRING;

function padding(name: 'lpad' | 'rpad', where: string, join: (text: string, filling: string) => string): Declaration {
  const pad = (text: string, length: number, filler: string): string => {
    const missing = length - characterCount(text);
    if (missing <= 0 || !filler) return sliceCharacters(text, 0, Math.max(0, length));
    if (filler.length === 1) return join(text, filler.repeat(missing));
    return join(text, sliceCharacters(filler.repeat(Math.ceil(missing / characterCount(filler))), 0, missing));
  };
  return ofText(`Pads on the ${where}, or cuts, to a length.`, orBytes(pad), {
    signature: 'col, len: value, pad?: value',
    returns([{ type }, length]) {
      if (type.kind === 'binary' && length.kind === 'literal' && Number(length.value) < 0)
        throw mismatch('VALUE_OUT_OF_RANGE', 'Bytes cannot have a negative length.');
      return type;
    },
    takes: ([text, , filler]) => [commonText(text, filler), INT, commonText(text, filler)],
    rewrite: ([text, length, filler]) =>
      filler
        ? undefined
        : {
            ...call(name, text, length, literal(text.type.kind === 'binary' ? Uint8Array.of(0) : ' ', text.type)),
            namesColumn: true,
          },
  });
}

function translate(text: string, from: string, to: string): string {
  const [sources, targets] = [[...from], [...to]];
  return Array.from(text, (character) =>
    sources.includes(character) ? (targets[sources.indexOf(character)] ?? '') : character,
  ).join('');
}

/** The digit of each letter from A. H and W, marked with a dash, do not part two letters of one sound. */
const SOUNDS = '0123012-02245501262301-202';

function soundex(text: string): string {
  if (!/^[a-z]/i.test(text)) return text;
  const upper = text.toUpperCase();
  const [first, ...rest] = Array.from(upper, (letter) => SOUNDS[letter.charCodeAt(0) - 65] ?? '0');
  const digits = (first + rest.join('').replaceAll('-', '')).replace(/(.)\1+/g, '$1').slice(1);
  return (upper[0] + digits.replaceAll('0', '')).slice(0, 4).padEnd(4, '0');
}

function mask(
  text: string | null,
  upper: string | null,
  lower: string | null,
  digit: string | null,
  other: string | null,
): string | null {
  const masked = (each: string): string | null =>
    /\p{Lu}/u.test(each) ? upper : /\p{Ll}/u.test(each) ? lower : /\p{Nd}/u.test(each) ? digit : other;
  return text && Array.from(text, (each) => masked(each) ?? each).join('');
}

function checkOneCharacter(arg: Expr): void {
  const text = constant<string | null>(arg);
  if (text !== null && characterCount(text) !== 1)
    throw mismatch('INPUT_SIZE_NOT_ONE', `'${text}' is given where one character is needed.`);
}

const CUT = { signature: 'str, len', takes: [STRING, INT] };

export const STRINGS = family({
  length: {
    help: 'The number of characters, or of bytes in binary data.',
    signature: 'col',
    aliases: 'char_length character_length',
    sqlAliases: 'len',
    takes: ([text]) => [textOrBytes(text)],
    returns: INT,
    onVectors: () => overTexts(lengthOf, characterCounts),
    run: lengthOf,
  },
  octet_length: {
    help: 'The number of bytes.',
    signature: 'col',
    takes: ([text]) => [textOrBytes(text)],
    rewrite: ([text]) => call('length', convert(text, BINARY)),
  },
  bit_length: {
    help: 'The number of bits.',
    signature: 'col',
    rewrite: ([text]) => call('*', call('octet_length', text), literal(8, INT)),
  },
  upper: changingCase('In capitals.', 'ucase', (text) => text.toUpperCase()),
  lower: changingCase('In small letters.', 'lcase', (text) => text.toLowerCase()),
  initcap: ofText('With a capital at the start of each word, and only there.', (text: string) =>
    text.includes(' ') ? joinPresent(splitAt(text, ' ').map(capitalised), ' ') : capitalised(text),
  ),
  trim: trimming('BOTH', 'both ends'),
  btrim: { ...trimming('BOTH', 'both ends'), signature: 'str, trim?', text: undefined },
  ltrim: trimming('LEADING', 'the start'),
  rtrim: trimming('TRAILING', 'the end'),
  lpad: padding('lpad', 'left', (text, filling) => filling + text),
  rpad: padding('rpad', 'right', (text, filling) => text + filling),
  substring: {
    help: 'The part from a position, counted from 1 or, if negative, from the end.',
    signature: 'str, pos, len = 2147483647',
    aliases: 'substr',
    takes: ([text]) => [textOrBytes(text), INT],
    run: substring,
  },
  left: ofText('The first characters.', (text: Text, count: number) => substring(text, 1, count), {
    ...CUT,
    takes: ([text]) => [textOrBytes(text), INT],
  }),
  right: ofText('The last characters.', (text: string, count: number) => (count > 0 ? substring(text, -count) : ''), {
    ...CUT,
    nullable: true,
  }),
  substring_index: ofText(
    'What is before so many delimiters or, if negative, after so many from the end.',
    substringIndex,
    {
      signature: 'str, delim: value, count: value',
      takes: [STRING, STRING, INT],
    },
  ),
  split_part: ofText(
    'One of the parts between delimiters, counted from 1 or, if negative, from the end.',
    (text: string, delimiter: string, position: number) =>
      itemAt(delimiter ? splitAt(text, delimiter) : [text], position) ?? '',
    { signature: 'src, delimiter, partNum', takes: [STRING, STRING, INT], nullable: true },
  ),
  overlay: ofText(
    'Writes over the string from a position.',
    orBytes(
      (text: string, patch: string, position: number, length: number) =>
        `${substring(text, 1, position - 1)}${patch}${substring(text, position + (length < 0 ? characterCount(patch) : length))}`,
    ),
    {
      signature: 'src, replace, pos, len = -1',
      takes: ([text, patch]) => [commonText(text, patch), commonText(text, patch), INT],
    },
  ),
  replace: ofText(
    'Replaces every occurrence of some text.',
    (text: string, sought: string, patch: string) => (sought ? replaced(text, sought, patch) : text),
    {
      signature: 'src, search, replace = ""',
    },
  ),
  translate: ofText('Replaces each of some characters by its counterpart, or drops it if it has none.', translate, {
    signature: 'srcCol, matching: value, replace: value',
  }),
  repeat: ofText('The string so many times.', (text: string, times: number) => text.repeat(Math.max(0, times)), {
    signature: 'col, n',
    takes: [STRING, INT],
  }),
  space: {
    help: 'So many spaces.',
    signature: 'n',
    sqlOnly: true,
    rewrite: ([count]) => call('repeat', literal(' ', STRING), count),
  },
  concat_ws: {
    help: 'Joins strings, and arrays of them, with a separator, skipping NULL.',
    signature: 'sep: value, ...cols',
    takes: (args) => args.map(({ type }, at) => (type.kind === 'array' && at > 0 ? arrayOf(STRING) : STRING)),
    nullable: ([separator]) => separator.nullable,
    acceptsNull: true,
    run: (separator: string | null, ...parts: Part[]) =>
      separator === null ? null : (joinPresent(parts, separator) ?? ''),
  },
  elt: {
    help: 'The nth of the other arguments.',
    signature: 'n, input, ...inputs',
    takes: [INT, STRING],
    returns: STRING,
    nullable: true,
    acceptsNull: true,
    prepare:
      ({ ansi }) =>
      (position: number | null, ...texts: string[]) => {
        if (position === null || !ansi || (position >= 1 && position <= texts.length))
          return texts[Number(position) - 1] ?? null;
        throw runtimeError(
          'INVALID_ARRAY_INDEX',
          `The index ${position} is out of bounds. There are ${texts.length} inputs.`,
        );
      },
  },
  contains: testing('Whether the first string holds the second.', 'left, right', (text, part) => text.includes(part)),
  startswith: testing('Whether the first string starts with the second.', 'str, prefix', (text, part) =>
    text.startsWith(part),
  ),
  endswith: testing('Whether the first string ends with the second.', 'str, suffix', (text, part) =>
    text.endsWith(part),
  ),
  instr: ofText(
    'Where some text first occurs, from 1; 0 if nowhere.',
    (text: string, sought: string) => locate(sought, text),
    { signature: 'str, substr: value', returns: INT },
  ),
  locate: ofText('Where some text first occurs at or after a position; 0 if nowhere.', locate, {
    signature: 'substr: value, str, pos: value = 1',
    takes: [STRING, STRING, INT],
    returns: INT,
  }),
  position: {
    help: 'Where some text first occurs at or after a position; 0 if nowhere.',
    signature: 'substr, str, start = 1',
    rewrite: (args) => call('locate', ...args),
  },
  find_in_set: ofText(
    'The position of a string in a list with commas; 0 if it is not there.',
    (sought: string, list: string) => list.split(',').indexOf(sought) + 1,
    {
      signature: 'str, str_array',
      returns: INT,
    },
  ),
  levenshtein: ofText(
    'The edit distance, or -1 if it is over the threshold.',
    (from: string, to: string, threshold = Infinity) => {
      const distance = editDistance(from, to);
      return distance > threshold ? -1 : distance;
    },
    { signature: 'left, right, threshold?: value', takes: [STRING, STRING, INT], returns: INT },
  ),
  soundex: ofText('The Soundex code, which is the same for names that sound alike.', soundex, {
    takes: ([text]) => [exactly(text, STRING)],
  }),
  ascii: ofText('The code of the first character.', (text: string) => text.codePointAt(0) ?? 0, { returns: INT }),
  char: ofText(
    'The character whose code is the number, modulo 256.',
    (code: Long) => (code < 0 ? '' : String.fromCharCode(floorMod(code, 256))),
    {
      aliases: 'chr',
      takes: [LONG],
      returns: STRING,
    },
  ),
  quote: ofText('In single quotes, with those inside escaped.', (text: string) => `'${text.replaceAll("'", "\\'")}'`, {
    nullable: true,
  }),
  mask: ofText('Hides letters and digits.', mask, {
    signature: 'col, upperChar = "X", lowerChar = "x", digitChar = "n", otherChar = null',
    sqlParameters: 'str upperChar lowerChar digitChar otherChar',
    takes: (args) => args.map((arg) => exactly(arg, STRING)),
    returns: ([, ...replacements]) => (replacements.forEach(checkOneCharacter), STRING),
    nullable: true,
    acceptsNull: true,
  }),
});
