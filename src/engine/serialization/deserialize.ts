import { classShell, type ClosureDetail, functionShell, type Shell } from './closures.ts';
import * as format from './format.ts';
import { valueNamed } from './names.ts';
import { type BinaryDetail, createInstance, fillInstance, fillLiteral, reviveBinary, setField } from './objects.ts';
import type { Slot } from './origins.ts';
import { callFactory } from './shippable.ts';

/** A fresh copy of what was serialized. It shares no memory with `bytes`, which may be a view at any offset. */
export function deserialize(bytes: Uint8Array): unknown {
  return new Deserializer(bytes).run();
}

/** An object whose children are being read. */
interface Frame {
  id: number;
  /** For an array, the array itself. */
  children: unknown[];
  next: number;
  keys: string[] | undefined;
  fill: ((children: unknown[]) => void) | undefined;
}

const { TAG_BITS, TAG_MASK, INTEGER, DOUBLE, STRING, REFERENCE, SINGLETON, ARRAY, OBJECT, SINGLETONS, KINDS } = format;
/** Stands for a value that is not complete until its frame is. */
const OPENED = Symbol('opened');

class Deserializer {
  private readonly payload: ReturnType<typeof format.unpack>;
  private position = 0;
  private readonly objects: unknown[] = [];
  private readonly stack: Frame[] = [];

  constructor(bytes: Uint8Array) {
    this.payload = format.unpack(bytes);
  }

  run(): unknown {
    const { stack } = this;
    let value = this.read();
    while (stack.length > 0) {
      const frame = stack[stack.length - 1];
      if (value !== OPENED) frame.children[frame.next++] = value;
      value = frame.next < frame.children.length ? this.read() : this.close(frame);
    }
    return value;
  }

  private word(): number {
    return this.payload.words[this.position++];
  }

  private read(): unknown {
    const word = this.word();
    const operand = word >> TAG_BITS;
    switch (word & TAG_MASK) {
      case INTEGER:
        return operand;
      case DOUBLE:
        return this.payload.doubles[operand];
      case STRING:
        return this.payload.constants[operand];
      case REFERENCE:
        return this.objects[operand];
      case SINGLETON:
        return SINGLETONS[operand];
      case ARRAY:
        return this.readArray(operand);
      case OBJECT: {
        const keys = this.payload.constants[operand] as string[];
        return this.open({}, new Array(keys.length), keys, undefined);
      }
      default:
        return this.readNode(KINDS[operand]);
    }
  }

  /** DOUBLE if the next values are all numbers and some are doubles, INTEGER if they are all integers. */
  private numbersAhead(count: number): number | undefined {
    const { words } = this.payload;
    let kind = INTEGER;
    for (let at = this.position; at < this.position + count; at++) {
      if ((words[at] & TAG_MASK) === DOUBLE) kind = DOUBLE;
      else if ((words[at] & TAG_MASK) !== INTEGER) return undefined;
    }
    return kind;
  }

  /**
   * Each kind of array is made and filled in a place of its own, so that numbers are not boxed. A loop that has met
   * one array of boxes boxes every array that it reads afterwards, which trebles the size of cached vectors.
   */
  private readArray(length: number): unknown {
    const kind = this.numbersAhead(length);
    if (kind === undefined) {
      const array = new Array<unknown>(length);
      return this.open(array, array, undefined, undefined);
    }
    const numbers = kind === DOUBLE ? this.readDoubles(length) : this.readIntegers(length);
    this.objects.push(numbers);
    return numbers;
  }

  private readDoubles(length: number): unknown[] {
    const doubles = new Array<unknown>(length);
    for (let at = 0; at < length; at++) doubles[at] = this.read();
    return doubles;
  }

  private readIntegers(length: number): number[] {
    const integers = new Array<number>(length);
    for (let at = 0; at < length; at++) integers[at] = this.word() >> TAG_BITS;
    return integers;
  }

  private readNode(kind: format.Kind): unknown {
    const detail = this.payload.constants[this.word()];
    const needs = new Array<unknown>(this.word());
    const count = this.word();
    for (let i = 0; i < needs.length; i++) needs[i] = this.read();
    const { value, fill } = this.shell(kind, detail, needs);
    return this.open(value, new Array(count), undefined, fill);
  }

  private shell(kind: format.Kind, detail: unknown, needs: unknown[]): Shell {
    switch (kind) {
      case 'last':
        return this.madeFrom((children) => children.at(-1));
      case 'call':
        return this.madeFrom((args) => callFactory(detail as string, args));
      case 'bigint':
        return { value: BigInt(detail as string) };
      case 'symbol':
        return { value: Symbol.for(detail as string) };
      case 'named':
        return { value: valueNamed(detail as string) };
      case 'binary':
        return { value: reviveBinary(detail as BinaryDetail, this.payload.raw) };
      case 'member':
        return { value: Object.getOwnPropertyDescriptor(needs[0], needs[1] as PropertyKey)?.[detail as Slot] };
      case 'function':
        return functionShell(detail as ClosureDetail);
      case 'class':
        return classShell(detail as ClosureDetail, needs, this.payload.isTask);
      case 'literal': {
        const value: object = Object.create(needs[0] as object | null);
        return { value, fill: (children) => fillLiteral(value, children) };
      }
      case 'instance': {
        const value = createInstance(needs[0] as object | null);
        return { value, fill: (children) => fillInstance(value, detail as string[], children) };
      }
    }
  }

  /** For a value that cannot exist before its children do. */
  private madeFrom(make: (children: unknown[]) => unknown): Shell {
    const id = this.objects.length;
    return { value: undefined, fill: (children) => (this.objects[id] = make(children)) };
  }

  private open(value: unknown, children: unknown[], keys: Frame['keys'], fill: Frame['fill']): unknown {
    this.stack.push({ id: this.objects.push(value) - 1, children, next: 0, keys, fill });
    return OPENED;
  }

  private close({ id, children, keys, fill }: Frame): unknown {
    this.stack.pop();
    if (keys) for (let i = 0; i < keys.length; i++) setField(this.objects[id] as object, keys[i], children[i]);
    else fill?.(children);
    return this.objects[id];
  }
}
