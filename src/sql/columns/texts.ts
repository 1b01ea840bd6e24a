import { joinBytes, viewOf } from '../../engine/files/bytes.ts';

const [encoder, decoder] = [new TextEncoder(), new TextDecoder('utf-8', { ignoreBOM: true })];
/** Offsets have 32 bits. */
const MOST_BYTES = 2 ** 31 - 1;
const SURROGATE = /[\uD800-\uDFFF]/;

function utf8Length(text: string): number {
  let { length } = text;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= 0x80) length += unit < 0x800 || (unit & 0xf800) === 0xd800 ? 1 : 2;
  }
  return length;
}

/** Copies four bytes at a time, since for a short string that is many times quicker than `set`. */
export function copyBytes(from: DataView, start: number, end: number, to: DataView, place: number): void {
  const shift = place - start;
  if (end - start < 4) {
    for (let at = start; at < end; at++) to.setInt8(at + shift, from.getInt8(at));
    return;
  }
  for (let at = start; at < end - 4; at += 4) to.setInt32(at + shift, from.getInt32(at, true), true);
  // The last four may overlap those before.
  to.setInt32(end - 4 + shift, from.getInt32(end - 4, true), true);
}

/** Strings as valid UTF-8 in one buffer. They are moved, hashed and compared there, and made only when asked for. */
export class Texts {
  private whole: { text: string; offsets: Int32Array } | undefined;
  private made: string[] | undefined;

  /** Each lies from its own offset to the next, and together they fill `bytes`. */
  constructor(
    readonly bytes: Uint8Array,
    readonly offsets: Int32Array,
  ) {}

  /** NULL is taken for the empty string. As in Spark, half a surrogate pair does not survive. */
  static of(strings: readonly (string | null)[]): Texts {
    let joined = strings.join('');
    if (SURROGATE.test(joined)) joined = strings.map((text) => text?.toWellFormed()).join('');
    const [bytes, offsets] = [encoder.encode(joined), new Int32Array(strings.length + 1)];
    const isAscii = bytes.length === joined.length;
    for (let row = 0, end = 0; row < strings.length; row++) {
      const text = strings[row] ?? '';
      offsets[row + 1] = end += isAscii ? text.length : utf8Length(text.toWellFormed());
    }
    return new Texts(bytes, offsets);
  }

  static concat(parts: readonly Texts[]): Texts {
    if (parts.reduce((sum, { bytes }) => sum + bytes.length, 0) > MOST_BYTES)
      throw new RangeError('A column has over 2 GB of text in one partition. Use more partitions.');
    const joined = new Int32Array(parts.reduce((sum, { length }) => sum + length, 1));
    let row = 0;
    for (const { offsets } of parts) {
      const start = joined[row];
      for (let at = 1; at < offsets.length; at++) joined[++row] = start + offsets[at];
    }
    return new Texts(joinBytes(parts.map(({ bytes }) => bytes)), joined);
  }

  get length(): number {
    return this.offsets.length - 1;
  }

  /** For a few rows. */
  at(row: number): string {
    return decoder.decode(this.bytes.subarray(this.offsets[row], this.offsets[row + 1]));
  }

  strings(): string[] {
    const [{ text, offsets }, strings] = [this.decoded(), new Array<string>(this.length)];
    for (let row = 0; row < strings.length; row++) strings[row] = text.slice(offsets[row], offsets[row + 1]);
    return strings;
  }

  /** The strings at these rows, with NULL for -1. Each is made once, however often it is picked. */
  stringsAt(rows: Int32Array): (string | null)[] {
    const [{ text, offsets }, strings] = [this.decoded(), new Array<string | null>(rows.length)];
    const made = (this.made ??= new Array<string>(this.length));
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      strings[at] = row < 0 ? null : (made[row] ??= text.slice(offsets[row], offsets[row + 1]));
    }
    return strings;
  }

  /** A copy of these rows, with the empty string for -1. */
  gather(rows: Int32Array): Texts {
    const [{ offsets }, places] = [this, new Int32Array(rows.length + 1)];
    for (let at = 0; at < rows.length; at++)
      places[at + 1] = places[at] + (rows[at] < 0 ? 0 : offsets[rows[at] + 1] - offsets[rows[at]]);
    const bytes = new Uint8Array(places[rows.length]);
    const [from, to] = [viewOf(this.bytes), viewOf(bytes)];
    for (let at = 0; at < rows.length; at++)
      if (rows[at] >= 0) copyBytes(from, offsets[rows[at]], offsets[rows[at] + 1], to, places[at]);
    return new Texts(bytes, places);
  }

  subarray(start: number, end: number): Texts {
    const [offsets, first] = [this.offsets.slice(start, end + 1), this.offsets[start]];
    if (first > 0) for (let at = 0; at < offsets.length; at++) offsets[at] -= first;
    return new Texts(this.bytes.subarray(first, this.offsets[end]), offsets);
  }

  /** All are decoded in one call. The offsets are then counted in UTF-16. */
  private decoded(): { text: string; offsets: Int32Array } {
    if (this.whole) return this.whole;
    const { bytes, offsets } = this;
    const text = decoder.decode(bytes);
    if (text.length === bytes.length) return (this.whole = { text, offsets });
    const units = new Int32Array(offsets.length);
    for (let row = 1, at = 0, count = 0; row < offsets.length; row++) {
      for (; at < offsets[row]; at++) if ((bytes[at] & 0xc0) !== 0x80) count += bytes[at] >= 0xf0 ? 2 : 1;
      units[row] = count;
    }
    return (this.whole = { text, offsets: units });
  }
}
