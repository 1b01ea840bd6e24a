/**
 * A payload is a pre-order walk of the value, as 32-bit words: three bits of tag and an operand. What does not fit a
 * word is beside them: doubles, a JSON array of strings and details, and the raw bytes of buffers. Objects are
 * numbered as they are met, and a second meeting is a reference.
 */
export const TAG_BITS = 3;
export const TAG_MASK = 7;

/** The operand is the value. */
export const INTEGER = 0;
/** The operand is an index into the doubles, the constants, the objects so far or `SINGLETONS`. */
export const DOUBLE = 1;
export const STRING = 2;
export const REFERENCE = 3;
export const SINGLETON = 4;
/** The operand is the length; the elements follow. */
export const ARRAY = 5;
/** The operand is the constant that lists the keys; their values follow. */
export const OBJECT = 6;
/** The operand is an index into `KINDS`. Then: the detail's constant, two counts, the needs and the children. */
export const NODE = 7;

export const SINGLETONS = [undefined, null, false, true];

export const KINDS = [
  'last',
  'bigint',
  'symbol',
  'named',
  'call',
  'member',
  'function',
  'class',
  'literal',
  'instance',
  'binary',
] as const;
export type Kind = (typeof KINDS)[number];

/** Any value but a simple primitive, array or plain object, taken apart. */
export interface Parts {
  kind: Kind;
  /** JSON. */
  detail?: unknown;
  /** What must exist before even an empty shell of the value can, such as its prototype. */
  needs?: readonly unknown[];
  /** What fills the shell. These may refer back to the value. */
  children?: readonly unknown[];
  /** Names a child in an error message: `.key`, `[3]` or a variable. */
  label?(child: number): string;
}

export interface Payload {
  words: ArrayLike<number>;
  doubles: ArrayLike<number>;
  constants: unknown[];
  /** True if it holds code to run, and is not just data that brings its classes along. */
  isTask: boolean;
}

const HEADER_BYTES = 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export function pack({ words, doubles, constants, isTask }: Payload, buffers: readonly Uint8Array[]): Uint8Array {
  // JSON escapes lone surrogates, which UTF-8 alone would lose.
  const sections = [encoder.encode(JSON.stringify(constants)), ...buffers];
  const wordsAt = HEADER_BYTES + doubles.length * 8;
  let offset = wordsAt + words.length * 4;
  const bytes = new Uint8Array(sections.reduce((size, section) => size + section.length, offset));
  new Uint32Array(bytes.buffer, 0, 4).set([doubles.length, words.length, sections[0].length, Number(isTask)]);
  new Float64Array(bytes.buffer, HEADER_BYTES, doubles.length).set(doubles);
  new Int32Array(bytes.buffer, wordsAt, words.length).set(words);
  for (const section of sections) {
    bytes.set(section, offset);
    offset += section.length;
  }
  return bytes;
}

/** `raw` is the buffers, end to end, and still a view of `bytes`. */
export function unpack(bytes: Uint8Array): Payload & { raw: Uint8Array } {
  const [doubleCount, wordCount, jsonBytes, isTask] = new Uint32Array(copyOf(bytes, 0, HEADER_BYTES));
  const jsonAt = HEADER_BYTES + doubleCount * 8 + wordCount * 4;
  const aligned = copyOf(bytes, HEADER_BYTES, jsonAt);
  return {
    doubles: new Float64Array(aligned, 0, doubleCount),
    words: new Int32Array(aligned, doubleCount * 8, wordCount),
    constants: JSON.parse(decoder.decode(bytes.subarray(jsonAt, jsonAt + jsonBytes))),
    isTask: isTask === 1,
    raw: bytes.subarray(jsonAt + jsonBytes),
  };
}

/** Not `slice`, which on a Node Buffer makes a view. */
export function copyOf(bytes: Uint8Array, start: number, end: number): ArrayBuffer {
  return new Uint8Array(bytes.subarray(start, end)).buffer;
}
