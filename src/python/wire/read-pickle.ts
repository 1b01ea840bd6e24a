import { setField } from '../../engine/serialization/objects.ts';
import { OP } from './opcodes.ts';

/** Makes the value that stands for a call of the Python class or function `name`. */
export type Revive = (name: string, args: unknown[]) => unknown;

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });
/** Shorter ASCII strings are built faster by hand than by the decoder. */
const SHORT_TEXT = 12;

function toInteger(littleEndian: Uint8Array): number | bigint {
  const unsigned = littleEndian.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const value = BigInt.asIntN(8 * littleEndian.length, unsigned);
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** A dict is a plain object for as long as all its keys are strings. */
function withEntries(dict: object, flat: unknown[]): object {
  const keepsKind = dict instanceof Map || flat.every((key, at) => at % 2 === 1 || typeof key === 'string');
  const target = keepsKind ? dict : new Map(Object.entries(dict));
  for (let at = 0; at < flat.length; at += 2) {
    const [key, value] = [flat[at], flat[at + 1]];
    if (target instanceof Map) target.set(key, value);
    else setField(target, key as string, value);
  }
  return target;
}

/** Reads what `pyspark._runtime.wire` wrote: a pickle with no shared references. Bytes are views of the input. */
export function readPickle(bytes: Uint8Array, revive: Revive): unknown {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const stack: unknown[] = [];
  const marks: number[] = [];
  let at = 0;

  const skip = (length: number): number => (at += length) - length;
  const take = (length: number): Uint8Array => bytes.subarray(skip(length), at);
  const length32 = (): number => view.getUint32(skip(4), true);
  const marked = (): unknown[] => stack.splice(marks.pop() as number);
  const append = (items: unknown[]): void => items.forEach((item) => (stack.at(-1) as unknown[]).push(item));
  const setItems = (flat: unknown[]): number => stack.push(withEntries(stack.pop() as object, flat));

  function text(length: number): string {
    if (length > SHORT_TEXT) return utf8.decode(take(length));
    let ascii = '';
    for (let index = at; index < at + length; index++) {
      if (bytes[index] > 127) return utf8.decode(take(length));
      ascii += String.fromCharCode(bytes[index]);
    }
    at += length;
    return ascii;
  }

  while (at < bytes.length) {
    const opcode = bytes[at++];
    // oxfmt-ignore
    switch (opcode) {
      case OP.PROTO: skip(1); break;
      case OP.FRAME: skip(8); break;
      case OP.STOP: break;
      case OP.MARK: marks.push(stack.length); break;
      case OP.NONE: stack.push(null); break;
      case OP.NEWTRUE: stack.push(true); break;
      case OP.NEWFALSE: stack.push(false); break;
      case OP.BININT1: stack.push(bytes[at++]); break;
      case OP.BININT2: stack.push(view.getUint16(skip(2), true)); break;
      case OP.BININT: stack.push(view.getInt32(skip(4), true)); break;
      case OP.LONG1: stack.push(toInteger(take(bytes[at++]))); break;
      case OP.LONG4: stack.push(toInteger(take(length32()))); break;
      case OP.BINFLOAT: stack.push(view.getFloat64(skip(8))); break;
      case OP.SHORT_BINUNICODE: stack.push(text(bytes[at++])); break;
      case OP.BINUNICODE: stack.push(text(length32())); break;
      case OP.SHORT_BINBYTES: stack.push(take(bytes[at++])); break;
      case OP.BINBYTES: stack.push(take(length32())); break;
      case OP.BYTEARRAY8: stack.push(take(view.getUint32(skip(8), true))); break;
      case OP.EMPTY_LIST: case OP.EMPTY_TUPLE: case OP.EMPTY_SET: stack.push([]); break;
      case OP.TUPLE1: case OP.TUPLE2: case OP.TUPLE3: stack.push(stack.splice(OP.TUPLE1 - 1 - opcode)); break;
      case OP.TUPLE: case OP.FROZENSET: stack.push(marked()); break;
      case OP.APPEND: append(stack.splice(-1)); break;
      case OP.APPENDS: case OP.ADDITEMS: append(marked()); break;
      case OP.EMPTY_DICT: stack.push({}); break;
      case OP.SETITEM: setItems(stack.splice(-2)); break;
      case OP.SETITEMS: setItems(marked()); break;
      case OP.STACK_GLOBAL: stack.push(stack.splice(-2).join('.')); break;
      case OP.REDUCE: stack.push(revive(...(stack.splice(-2) as [string, unknown[]]))); break;
      default: throw new TypeError(`Python sent a value that is not plain data (pickle opcode ${opcode}).`);
    }
  }
  return stack[0];
}
