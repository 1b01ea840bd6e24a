// Between text and bytes: character sets, hexadecimal, Base64 and URLs.
import { illegalArgument } from '../errors.ts';
import { call, convert } from '../expressions/syntax.ts';
import { BINARY, BOOLEAN, isNumeric, LONG, STRING } from '../types/data-type.ts';
import { charsetOf, fromBase64, toBase64 } from '../values/charsets.ts';
import { toHex, utf8 } from '../values/format.ts';
import type { Long } from '../values/long.ts';
import { family, type Declaration } from './declaration.ts';
import { catching, orNull } from './or-null.ts';

const unsigned = (value: Long, base: number): string => BigInt.asUintN(64, BigInt(value)).toString(base);

const isUtf8 = (bytes: Uint8Array): boolean => toHex(utf8.encoder.encode(utf8.decoder.decode(bytes))) === toHex(bytes);

function unhex(text: string): Uint8Array | null {
  if (/[^\da-f]/i.test(text)) return null;
  return Uint8Array.from(`${text.length % 2 ? '0' : ''}${text}`.match(/../g) ?? [], (pair) =>
    Number.parseInt(pair, 16),
  );
}

function unbase64(text: string): Uint8Array {
  const digits = text.replace(/[^A-Za-z\d+/]/g, '');
  if (digits.length % 4 === 1) throw illegalArgument('CONVERSION_INVALID_INPUT', `The value '${text}' is not Base64.`);
  return fromBase64(digits);
}

function toBinary(text: string, format = 'hex'): Uint8Array {
  const form = format.toLowerCase();
  if (form === 'utf-8' || form === 'utf8') return utf8.encoder.encode(text);
  const bytes =
    form === 'hex' ? unhex(text) : form === 'base64' && /^[A-Za-z\d+/\s]*={0,2}\s*$/.test(text) && unbase64(text);
  if (bytes) return bytes;
  throw illegalArgument(
    'CONVERSION_INVALID_INPUT',
    `The value '${text}' cannot be read as ${format}. The formats are hex, base64 and utf-8. Use \`try_to_binary\` to get NULL instead.`,
  );
}

function urlDecode(text: string): string {
  if (/%(?![\da-f]{2})/i.test(text))
    throw illegalArgument(
      'CANNOT_DECODE_URL',
      `The URL cannot be decoded: ${text}. Use \`try_url_decode\` to get NULL instead.`,
    );
  return text
    .replaceAll('+', ' ')
    .replace(/(?:%..)+/g, (run) => utf8.decoder.decode(unhex(run.replaceAll('%', '')) as Uint8Array));
}

/** `URL` would not do: it normalises the parts, and refuses relative addresses. */
const URL_PARTS =
  /^(?:(?<PROTOCOL>[a-z][\w+.-]*):)?(?:\/\/(?<AUTHORITY>(?:(?<USERINFO>[^/?#@]*)@)?(?<HOST>\[[^\]]*\]|[^/?#:]+)?[^/?#]*))?(?<FILE>(?<PATH>[^?#]*)(?:\?(?<QUERY>[^#]*))?)(?:#(?<REF>.*))?$/i;

function parseUrl(url: string, part: string, key?: string): string | null {
  const parts = /[\s"<>\\^`{|}]|%(?![\da-f]{2})|^:/i.test(url) ? undefined : URL_PARTS.exec(url)?.groups;
  if (!parts)
    throw illegalArgument('INVALID_URL', `The URL is invalid: ${url}. Use \`try_parse_url\` to get NULL instead.`);
  if (key === undefined) return parts[part] ?? null;
  const pair = part === 'QUERY' ? parts.QUERY?.split('&').find((each) => each.startsWith(`${key}=`)) : undefined;
  return pair?.slice(key.length + 1) ?? null;
}

const TO_BYTES = { signature: 'col', takes: [STRING], returns: BINARY, nullable: true };
const TO_BINARY: Declaration = {
  ...TO_BYTES,
  help: 'Reads bytes written as hex, base64 or utf-8.',
  signature: 'col, format?',
  run: toBinary,
};
const VALIDATE_UTF8: Declaration = {
  help: 'Bytes as a string, if they are UTF-8.',
  signature: 'str',
  takes: [BINARY],
  returns: STRING,
  nullable: true,
  run(bytes: Uint8Array) {
    if (isUtf8(bytes)) return utf8.decoder.decode(bytes);
    throw illegalArgument('INVALID_UTF8_STRING', `The bytes ${toHex(bytes)} are not UTF-8.`);
  },
};
const URL_DECODE: Declaration = {
  help: "Undoes a URL's escapes.",
  signature: 'str',
  takes: [STRING],
  nullable: true,
  run: urlDecode,
};
const PARSE_URL: Declaration = {
  help: 'The HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO of a URL, or one value of its query.',
  signature: 'url, partToExtract, key?',
  takes: [STRING],
  nullable: true,
  prepare: (parsed) => (parsed.ansi ? parseUrl : catching(parseUrl)),
};

export const ENCODINGS = family({
  bin: {
    help: 'An integer in binary digits.',
    signature: 'col',
    takes: [LONG],
    returns: STRING,
    run: (value: Long) => unsigned(value, 2),
  },
  hex: {
    help: 'An integer, a string or bytes in hexadecimal.',
    signature: 'col',
    takes: ([{ type }]) => [isNumeric(type) ? LONG : type.kind === 'binary' ? BINARY : STRING],
    returns: STRING,
    rewrite: ([value]) => (value.type.kind === 'string' ? call('hex', convert(value, BINARY)) : undefined),
    run: (value: Long | Uint8Array) => (typeof value === 'object' ? toHex(value) : unsigned(value, 16)).toUpperCase(),
  },
  unhex: { ...TO_BYTES, help: 'The bytes that hexadecimal digits stand for.', run: unhex },
  base64: {
    help: 'Bytes in Base64, in lines of 76 characters.',
    signature: 'col',
    takes: [BINARY],
    returns: STRING,
    run: (bytes: Uint8Array) => toBase64(bytes).replace(/.{76}(?=.)/g, '$&\r\n'),
  },
  unbase64: { ...TO_BYTES, nullable: undefined, help: 'The bytes that Base64 text stands for.', run: unbase64 },
  encode: {
    ...TO_BYTES,
    help: 'A string as bytes in a character set.',
    signature: 'col, charset: value',
    run: (text: string, name: string) => charsetOf(name).encode(text, true),
  },
  decode: {
    help: 'Bytes in a character set as a string.',
    signature: 'col, charset: value',
    takes: [BINARY, STRING],
    returns: STRING,
    nullable: true,
    run: (bytes: Uint8Array, name: string) => charsetOf(name).decode(bytes, true),
  },
  is_valid_utf8: {
    help: 'Whether the bytes are UTF-8.',
    signature: 'str',
    takes: [BINARY],
    returns: BOOLEAN,
    run: isUtf8,
  },
  validate_utf8: VALIDATE_UTF8,
  try_validate_utf8: orNull(VALIDATE_UTF8),
  make_valid_utf8: {
    ...VALIDATE_UTF8,
    help: 'Bytes as a string, with U+FFFD for what is not UTF-8.',
    run: (bytes: Uint8Array) => utf8.decoder.decode(bytes),
  },
  to_binary: TO_BINARY,
  try_to_binary: {
    ...TO_BINARY,
    help: `${TO_BINARY.help} Gives NULL for bad input.`,
    rewrite: (args) => call('or null', call('to_binary', ...args)),
  },
  url_encode: {
    help: "Escapes a string for a URL's query.",
    signature: 'str',
    takes: [STRING],
    nullable: true,
    run: (text: string) => String(new URLSearchParams({ '': text })).slice(1),
  },
  url_decode: URL_DECODE,
  try_url_decode: orNull(URL_DECODE),
  parse_url: PARSE_URL,
  try_parse_url: orNull(PARSE_URL),
});
