import { OP } from './opcodes.ts';
import { PythonFloat, PythonObject, PythonTuple } from './values.ts';

/** Gives what Python should have in place of an object that is not data. */
export type Replace = (value: object) => PythonObject;

const utf8 = new TextEncoder();
const MEMO_SIZE = 256;

class PickleWriter {
  private bytes = new Uint8Array(512);
  private view = new DataView(this.bytes.buffer);
  private at = 0;
  /** Python looks a name up each time it reads one, so repeats refer to the first. */
  private readonly names = new Map<string, number>();
  private readonly replace: Replace;

  constructor(replace: Replace) {
    this.replace = replace;
  }

  finish(value: unknown): Uint8Array {
    this.opcode(OP.PROTO);
    this.opcode(5);
    this.value(value);
    this.opcode(OP.STOP);
    return this.bytes.subarray(0, this.at);
  }

  /** Also makes room for an operand of `size` bytes. */
  private opcode(opcode: number, size = 0): void {
    if (this.at + 1 + size > this.bytes.length) {
      const larger = new Uint8Array(2 * this.bytes.length + size);
      larger.set(this.bytes.subarray(0, this.at));
      [this.bytes, this.view] = [larger, new DataView(larger.buffer)];
    }
    this.bytes[this.at++] = opcode;
  }

  private value(value: unknown): void {
    if (typeof value === 'number') this.number(value);
    else if (typeof value === 'string') this.text(value);
    else if (typeof value === 'bigint') this.integer(value);
    else if (typeof value === 'boolean') this.opcode(value ? OP.NEWTRUE : OP.NEWFALSE);
    else if (value === null || value === undefined) this.opcode(OP.NONE);
    else this.object(value);
  }

  private object(value: object): void {
    if (Array.isArray(value)) this.items(OP.LIST, value);
    else if (value instanceof PythonFloat) this.float(value.value);
    else if (value instanceof PythonTuple) this.items(OP.TUPLE, value.items);
    else if (value instanceof PythonObject) this.call(value);
    else if (value instanceof Uint8Array) this.sized(OP.BINBYTES, value);
    else if (value instanceof Float64Array || value instanceof Float32Array) this.floats(value);
    else if (ArrayBuffer.isView(value)) this.items(OP.LIST, value as Int32Array);
    else if (value instanceof Map) this.items(OP.DICT, [...value].flat());
    else if (Object.getPrototypeOf(value) === Object.prototype) this.items(OP.DICT, Object.entries(value).flat());
    else this.call(this.replace(value));
  }

  private number(value: number): void {
    if (!Number.isSafeInteger(value) || Object.is(value, -0)) return this.float(value);
    if (value !== (value | 0)) return this.integer(BigInt(value));
    this.opcode(OP.BININT, 4);
    this.view.setInt32(this.at, value, true);
    this.at += 4;
  }

  private float(value: number): void {
    this.opcode(OP.BINFLOAT, 8);
    this.view.setFloat64(this.at, value);
    this.at += 8;
  }

  private integer(value: bigint): void {
    const digits: number[] = [];
    let rest = value;
    for (; rest !== BigInt.asIntN(8, rest); rest >>= 8n) digits.push(Number(rest & 255n));
    this.sized(OP.LONG4, [...digits, Number(rest & 255n)]);
  }

  private text(value: string): void {
    this.opcode(OP.BINUNICODE, 4 + 3 * value.length);
    const { written } = utf8.encodeInto(value, this.bytes.subarray(this.at + 4));
    this.view.setUint32(this.at, written, true);
    this.at += 4 + written;
  }

  private sized(opcode: number, content: ArrayLike<number>): void {
    this.opcode(opcode, 4 + content.length);
    this.view.setUint32(this.at, content.length, true);
    this.bytes.set(content, this.at + 4);
    this.at += 4 + content.length;
  }

  private items(opcode: number, items: Iterable<unknown>): void {
    this.opcode(OP.MARK);
    for (const item of items) this.value(item);
    this.opcode(opcode);
  }

  private floats(values: Iterable<number>): void {
    this.opcode(OP.MARK);
    for (const value of values) this.float(value);
    this.opcode(OP.LIST);
  }

  private call({ name, args }: PythonObject): void {
    const known = this.names.get(name);
    if (known === undefined) this.name(name);
    else for (const byte of [OP.BINGET, known]) this.opcode(byte);
    this.items(OP.TUPLE, args);
    this.opcode(OP.REDUCE);
  }

  private name(name: string): void {
    const dot = name.lastIndexOf('.');
    this.text(name.slice(0, dot));
    this.text(name.slice(dot + 1));
    this.opcode(OP.STACK_GLOBAL);
    if (this.names.size === MEMO_SIZE) return;
    for (const byte of [OP.BINPUT, this.names.size]) this.opcode(byte);
    this.names.set(name, this.names.size);
  }
}

export const writePickle = (value: unknown, replace: Replace): Uint8Array => new PickleWriter(replace).finish(value);
