// The character sets that Spark knows, as Java reads and writes them.
import { illegalArgument, runtimeError } from '../errors.ts';
import { utf8 } from './format.ts';

/** A character that the set lacks is an error if `isStrict`, and is otherwise replaced. */
export interface Charset {
  encode(text: string, isStrict?: boolean): Uint8Array;
  decode(bytes: Uint8Array, isStrict?: boolean): string;
}

const codesOf = (text: string): number[] => Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));

function singleByte(lacking: RegExp): Charset {
  const fitted = (text: string, replacement: string, isStrict = false): string => {
    if (!isStrict || text.search(lacking) < 0) return text.replace(lacking, replacement);
    throw runtimeError('MALFORMED_CHARACTER_CODING', 'The value has a character that the character set lacks.');
  };
  return {
    encode: (text, isStrict) => Uint8Array.from(codesOf(fitted(text, '?', isStrict))),
    // What TextDecoder calls Latin-1 is Windows-1252, so each byte is widened instead.
    decode: (bytes, isStrict) => fitted(new TextDecoder('utf-16le').decode(new Uint16Array(bytes)), '\uFFFD', isStrict),
  };
}

function decoded(encoding: string, bytes: Uint8Array, fatal = false): string {
  try {
    return new TextDecoder(encoding, { fatal, ignoreBOM: encoding === 'utf-8' }).decode(bytes);
  } catch {
    throw runtimeError('MALFORMED_CHARACTER_CODING', `The bytes are not ${encoding.toUpperCase()}.`);
  }
}

const UTF_32: Charset = {
  encode: (text) =>
    Uint8Array.from([...text].flatMap((each) => [24, 16, 8, 0].map((bits) => Number(each.codePointAt(0)) >> bits))),
  decode(bytes, isStrict) {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const codes = Array.from({ length: Math.ceil(bytes.length / 4) }, (_, at) =>
      4 * at + 4 > bytes.length ? Infinity : view.getUint32(4 * at),
    );
    if (isStrict && codes.some((code) => code > 0x10ffff))
      throw runtimeError('MALFORMED_CHARACTER_CODING', 'The bytes are not UTF-32.');
    return codes.map((code) => String.fromCodePoint(code > 0x10ffff ? 0xfffd : code)).join('');
  },
};

function utf16(isBigEndian: boolean, mark = ''): Charset {
  return {
    encode: (text) =>
      Uint8Array.from(
        codesOf(text && mark + text).flatMap((code) => (isBigEndian ? [code >> 8, code] : [code, code >> 8])),
      ),
    decode: (bytes, isStrict) =>
      decoded(isBigEndian && !(mark && bytes[0] === 0xff) ? 'utf-16be' : 'utf-16le', bytes, isStrict),
  };
}

export const LATIN_1 = singleByte(/[\u0100-\u{10FFFF}]/gu);

export const CHARSETS = new Map<string, Charset>([
  [
    'UTF-8',
    {
      encode: (text) => utf8.encoder.encode(text),
      decode: (bytes, isStrict) => (isStrict ? decoded('utf-8', bytes, true) : utf8.decoder.decode(bytes)),
    },
  ],
  ['US-ASCII', singleByte(/[\u0080-\u{10FFFF}]/gu)],
  ['ISO-8859-1', LATIN_1],
  ['UTF-16', utf16(true, '\uFEFF')],
  ['UTF-16BE', utf16(true)],
  ['UTF-16LE', utf16(false)],
  ['UTF-32', UTF_32],
]);

export function charsetOf(name: string, remedy = ''): Charset {
  const charset = CHARSETS.get(name.toUpperCase());
  if (charset) return charset;
  throw illegalArgument(
    'INVALID_PARAMETER_VALUE.CHARSET',
    `The character set must be one of ${[...CHARSETS.keys()].join(', ')}, but is ${name}.${remedy}`,
  );
}

export const toBase64 = (bytes: Uint8Array): string => btoa(LATIN_1.decode(bytes));
export const fromBase64 = (text: string): Uint8Array => LATIN_1.encode(atob(text));
