import { errors } from '../../messages/en/errors/closures.ts';
import type { ShippedFunction } from '../events/schema.ts';
import { Cells, type ClosureDetail, closureParts } from './closures.ts';
import * as format from './format.ts';
import type { Parts } from './format.ts';
import { findBuiltInName, isObject, nameOf } from './names.ts';
import { bytesOf, fieldsOf, instanceParts, keyLabel, type Layout, layoutOf, literalParts } from './objects.ts';
import { type Origin, originOf } from './origins.ts';
import { CHECK_DATA, DRIVER_ONLY, type Protocols, SHIP_AS } from './protocols.ts';
import { Unserializable, refuseDriverOnly, refuseFunction, standIn, describeCode } from './refusals.ts';
import { describeSite } from './sites.ts';
import { CELL_KEY, type Closure } from './user-code.ts';
import { displayName, isWritten } from './writes.ts';

export interface SerializeOptions {
  /** Called once for each object made by a `shippable` factory. */
  onShippable?(name: string, args: readonly unknown[]): void;
  /** Called once for each of the user's functions and classes. */
  onFunction?(fn: ShippedFunction): void;
}

/** A deep copy as bytes, with shared references and cycles kept. Throws a SparkError for what cannot be copied. */
export function serialize(value: unknown, options: SerializeOptions = {}): Uint8Array {
  return new Serializer(options).run(value);
}

/** An object whose children are being written. The stack is explicit, so that depth is no limit. */
interface Frame {
  value: unknown;
  children: readonly unknown[];
  next: number;
  keys: string[] | undefined;
  parts: Parts | undefined;
}

const { TAG_BITS, INTEGER, DOUBLE, STRING, REFERENCE, SINGLETON, ARRAY, OBJECT, NODE, SINGLETONS, KINDS } = format;
const NONE: readonly unknown[] = [];

class Serializer {
  private readonly options: SerializeOptions;
  private readonly words: number[] = [];
  private readonly doubles: number[] = [];
  private readonly constants: unknown[] = [null];
  private readonly buffers: Uint8Array[] = [];
  private bufferBytes = 0;
  private isTask = false;

  private readonly stack: Frame[] = [];
  private readonly ids = new Map<unknown, number>();
  private readonly details = new Map<unknown, number>([[undefined, 0]]);
  private readonly shapes = new Map<string, string[]>();
  private readonly layouts = new Map<unknown, Layout>();
  private readonly replacements = new Map<object, unknown>();
  /** Values that are taken apart and wait for their needs to be written. */
  private readonly waiting = new Map<unknown, Parts>();
  private readonly openCalls = new Set<unknown>();
  private openClasses = 0;
  private readonly cells = new Cells();

  constructor(options: SerializeOptions) {
    this.options = options;
  }

  run(root: unknown): Uint8Array {
    const { stack, words, doubles, constants } = this;
    try {
      this.write(root);
      while (stack.length > 0) {
        const frame = stack[stack.length - 1];
        // Unlike an index, `at` never boxes the numbers of the array that it reads.
        if (frame.next < frame.children.length) this.write(frame.children.at(frame.next++));
        else {
          stack.pop();
          if (frame.parts?.kind === 'call') this.openCalls.delete(frame.value);
          else if (frame.parts?.kind === 'class') this.openClasses--;
        }
      }
    } catch (error) {
      throw error instanceof Unserializable ? this.explain(error) : error;
    }
    return format.pack({ words, doubles, constants, isTask: this.isTask }, this.buffers);
  }

  private emit(tag: number, operand: number): void {
    this.words.push((operand << TAG_BITS) | tag);
  }

  private write(value: unknown): void {
    if (typeof value === 'number') {
      if (Object.is((value << TAG_BITS) >> TAG_BITS, value)) this.emit(INTEGER, value);
      else this.emit(DOUBLE, this.doubles.push(value) - 1);
    } else if (typeof value === 'string') this.emit(STRING, this.constants.push(value) - 1);
    else if (value == null || typeof value === 'boolean') this.emit(SINGLETON, SINGLETONS.indexOf(value));
    else {
      const id = this.ids.get(value);
      if (id !== undefined) this.writeReference(value, id);
      else if (isObject(value)) this.writeObject(value);
      else
        this.writeNode(value, typeof value === 'symbol' ? symbolParts(value) : { kind: 'bigint', detail: `${value}` });
    }
  }

  private writeReference(value: unknown, id: number): void {
    if (this.openCalls.has(value)) {
      throw new Unserializable(errors.builtFromItself(), errors.avoidItself());
    }
    this.emit(REFERENCE, id);
  }

  private writeObject(value: object & Protocols): void {
    const name = nameOf(value);
    if (name) return this.writeNode(value, { kind: 'named', detail: name });
    const origin = originOf(value);
    if (origin) return this.writeNode(value, this.waiting.get(value) ?? this.partsFrom(value, origin));
    if (this.openClasses === 0) value[CHECK_DATA]?.();
    if (value[SHIP_AS]) {
      if (!this.replacements.has(value)) this.replacements.set(value, value[SHIP_AS]());
      return this.write(this.replacements.get(value));
    }
    if (value[DRIVER_ONLY]) {
      const refusal = refuseDriverOnly(value[DRIVER_ONLY]);
      if (this.openClasses === 0) throw refusal;
      return this.write(standIn(this.explain(refusal).message));
    }
    const prototype: unknown = Object.getPrototypeOf(value);
    // Listing an array's other keys is slow, so only the result of a pattern match keeps them.
    if (prototype === Array.prototype && Array.isArray(value) && !('groups' in value)) {
      this.emit(ARRAY, value.length);
      this.open(value, value, undefined, undefined);
    } else if (prototype === Object.prototype) {
      const keys = this.shape(Object.keys(value));
      this.emit(OBJECT, this.detail(keys));
      this.open(value, Object.values(value), keys, undefined);
    } else this.writeNode(value, this.partsOf(value, prototype));
  }

  private partsFrom(value: object, origin: Origin): Parts {
    if (origin.kind === 'literal') return literalParts(value);
    if (origin.kind === 'member') return { kind: 'member', detail: origin.slot, needs: [origin.owner, origin.key] };
    const isClass = origin.kind === 'closure' && origin.code.isClass;
    if (this.openClasses === 0 && !isClass) this.isTask = true;
    if (origin.kind === 'closure') return this.partsOfClosure(value, origin);
    this.options.onShippable?.(origin.name, origin.args);
    return { kind: 'call', detail: origin.name, children: origin.args };
  }

  private partsOfClosure(fn: object, closure: Closure): Parts {
    const { source, range, captures, refusal } = closure.code;
    if (refusal) {
      const problem = errors.usesRefused(describeSite({ source, line: range[0] }), refusal);
      throw new Unserializable(problem, errors.copyToConst());
    }
    const parts = closureParts(fn, closure, this.cells);
    const valueOf = (i: number): unknown =>
      captures[i].cell ? Object(parts.children[i])[CELL_KEY] : parts.children[i];
    this.options.onFunction?.({
      source,
      range,
      writes: captures.filter((capture, i) => isWritten(capture, valueOf(i))).map(displayName),
    });
    return parts;
  }

  private partsOf(value: object, prototype: unknown): Parts {
    if (typeof value === 'function') {
      const name = findBuiltInName(value);
      if (!name) throw refuseFunction(value);
      return { kind: 'named', detail: name };
    }
    if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) {
      const [type, bytes] = bytesOf(value);
      this.buffers.push(bytes);
      return { kind: 'binary', detail: [type, this.bufferBytes, (this.bufferBytes += bytes.length)] };
    }
    let layout = this.layouts.get(prototype);
    if (!layout) this.layouts.set(prototype, (layout = layoutOf(value)));
    return instanceParts(value, this.shape(fieldsOf(value)), layout);
  }

  private writeNode(value: unknown, parts: Parts): void {
    const { kind, needs = NONE, children = NONE } = parts;
    if (!needs.every(this.isAtHand)) {
      // Write the needs first and come back. Their children may reach this value, and write it, meanwhile.
      this.waiting.set(value, parts);
      return this.writeNode({}, { kind: 'last', children: [...needs, value] });
    }
    this.emit(NODE, KINDS.indexOf(kind));
    this.words.push(this.detail(parts.detail), needs.length, children.length);
    for (const need of needs) this.write(need);
    if (kind === 'call') this.openCalls.add(value);
    else if (kind === 'class') this.openClasses++;
    this.open(value, children, undefined, parts);
  }

  /** Whether writing the value now takes a single word. */
  private readonly isAtHand = (value: unknown): boolean => {
    if (isObject(value) && this.replacements.has(value)) return this.isAtHand(this.replacements.get(value));
    return !(isObject(value) || typeof value === 'symbol' || typeof value === 'bigint') || this.ids.has(value);
  };

  private open(value: unknown, children: readonly unknown[], keys: Frame['keys'], parts: Frame['parts']): void {
    this.ids.set(value, this.ids.size);
    this.stack.push({ value, children, next: 0, keys, parts });
  }

  private detail(detail: unknown): number {
    let index = this.details.get(detail);
    if (index === undefined) this.details.set(detail, (index = this.constants.push(detail) - 1));
    return index;
  }

  /** The same array for the same keys as last time, so that a million similar records list them once. */
  private shape(keys: string[]): string[] {
    const last = this.shapes.get(keys[0]);
    if (last?.length === keys.length && last.every((key, i) => key === keys[i])) return last;
    this.shapes.set(keys[0], keys);
    return keys;
  }

  /** Names the refused value by its path from the innermost captured variable. */
  private explain(refusal: Unserializable): Error {
    let path = '';
    for (const { next, keys, parts } of this.stack.toReversed()) {
      const child = next - 1;
      if (parts?.kind === 'last') continue;
      if (keys) path = (keys[child] === CELL_KEY ? '' : keyLabel(keys[child])) + path;
      else path = (parts ? (parts.label?.(child) ?? '[…]') : `[${child}]`) + path;
      if (parts?.kind !== 'function' && parts?.kind !== 'class') continue;
      const { source, range, captures } = (parts.detail as ClosureDetail).code;
      const user = describeCode(parts.kind, { source, line: range[0] });
      if (child < captures.length) return refusal.toError(`\`${path}\``, errors.usedBy(user));
      return refusal.toError(errors.ownedBy(path.replace(/^\./, ''), user));
    }
    const field = /\.([^.[\]]+)$/.exec(path)?.[1];
    return refusal.toError(field ? errors.valueOf(field) : 'a value');
  }
}

function symbolParts(symbol: symbol): Parts {
  const key = Symbol.keyFor(symbol);
  if (key !== undefined) return { kind: 'symbol', detail: key };
  const wellKnown = symbol.description?.replace('Symbol.', '') ?? '';
  if (Reflect.get(Symbol, wellKnown) === symbol) return { kind: 'named', detail: `globalThis.Symbol.${wellKnown}` };
  throw new Unserializable(errors.symbol(), errors.useSymbolFor());
}
