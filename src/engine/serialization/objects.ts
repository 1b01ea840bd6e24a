/** Takes apart, and puts together, objects that are data: instances, collections, errors and buffers. */
import { errors } from '../../messages/en/errors/closures.ts';
import { copyOf, type Parts } from './format.ts';
import { isBuiltIn, nameOf } from './names.ts';
import { originOf, setOrigin } from './origins.ts';
import { Unserializable, refuseObject } from './refusals.ts';

const VIEWS = {
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
  DataView,
};

export type BinaryDetail = [type: keyof typeof VIEWS | 'ArrayBuffer', start: number, end: number];

export function bytesOf(value: ArrayBuffer | ArrayBufferView): [type: string, bytes: Uint8Array] {
  if (!ArrayBuffer.isView(value)) return ['ArrayBuffer', new Uint8Array(value)];
  return [Reflect.get(value, Symbol.toStringTag), new Uint8Array(value.buffer, value.byteOffset, value.byteLength)];
}

export function reviveBinary([type, start, end]: BinaryDetail, raw: Uint8Array): object {
  const buffer = copyOf(raw, start, end);
  return type === 'ArrayBuffer' ? buffer : Reflect.construct(VIEWS[type], [buffer]);
}

export function keyLabel(key: string | symbol): string {
  if (typeof key === 'symbol') return `[${key.description}]`;
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

/** Makes an own property, even where the prototype has a setter of that name, as it has for `__proto__`. */
export function setField(target: object, key: string, value: unknown): void {
  if (key in target)
    Object.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
  else (target as Record<string, unknown>)[key] = value;
}

/** A built-in type with state beyond its fields, which a class may also extend. */
interface Base<T extends object = object> {
  type: abstract new (...args: never[]) => T;
  create(): T;
  contents(value: T): unknown[];
  fill(value: T, contents: unknown[]): void;
}

const base = <T extends object>(definition: Base<T>): Base => definition;
const ERROR_PROPERTIES = ['name', 'message', 'stack', 'cause', 'errors'];

const BASES = [
  base<Map<unknown, unknown>>({
    type: Map,
    create: () => new Map(),
    contents: (map) => [...Map.prototype.keys.call(map), ...Map.prototype.values.call(map)],
    fill(map, contents) {
      const size = contents.length / 2;
      for (let i = 0; i < size; i++) Map.prototype.set.call(map, contents[i], contents[size + i]);
    },
  }),
  base<Set<unknown>>({
    type: Set,
    create: () => new Set(),
    contents: (set) => [...Set.prototype.values.call(set)],
    fill: (set, contents) => contents.forEach((element) => Set.prototype.add.call(set, element)),
  }),
  base<unknown[]>({
    type: Array,
    create: () => [],
    contents: (array) => Array.from(array),
    fill: (array, contents) => Object.assign(array, contents),
  }),
  base<Date>({
    type: Date,
    create: () => new Date(0),
    contents: (date) => [date.getTime()],
    fill: (date, [time]) => date.setTime(time as number),
  }),
  base<RegExp>({
    type: RegExp,
    create: () => new RegExp(''),
    contents: ({ source, flags, lastIndex }) => [source, flags, lastIndex],
    fill(pattern, [source, flags, lastIndex]) {
      pattern.compile(source as string, flags as string).lastIndex = lastIndex as number;
    },
  }),
  base<Error>({
    type: Error,
    create: () => new Error(),
    contents: (error) => ERROR_PROPERTIES.map((key) => Reflect.get(error, key)),
    fill(error, contents) {
      ERROR_PROPERTIES.forEach((key, i) => {
        if (Reflect.get(error, key) === contents[i]) return;
        Object.defineProperty(error, key, { value: contents[i], writable: true, configurable: true });
      });
    },
  }),
];

function baseOf(prototype: object | null): Base | undefined {
  return BASES.find(({ type }) => prototype === type.prototype || prototype instanceof type);
}

/** Whether objects with this prototype are wholly described by their fields and their base's contents. */
function isCopyable(prototype: object | null): boolean {
  if (prototype === null || prototype === Object.prototype) return true;
  if (nameOf(prototype)) return !isBuiltIn(prototype) || baseOf(prototype) !== undefined;
  const owner: unknown = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  if (typeof owner === 'function' && owner.prototype === prototype) {
    const origin = originOf(owner);
    if (origin?.kind !== 'closure') return false;
    if (origin.code.privateMember) {
      throw new Unserializable(errors.privateMember(owner.name, origin.code.privateMember), errors.usePrivate());
    }
    if (!originOf(prototype)) setOrigin(prototype, { kind: 'member', owner, key: 'prototype', slot: 'value' });
  } else if (Object.hasOwn(prototype, Symbol.toStringTag)) return false;
  return isCopyable(Object.getPrototypeOf(prototype));
}

/** What all objects with one prototype have in common. */
export interface Layout {
  needs: [prototype: object | null];
  base: Base | undefined;
}

export function layoutOf(value: object): Layout {
  let prototype: object | null = Object.getPrototypeOf(value);
  if (!isCopyable(prototype)) {
    if (!(value instanceof Error)) throw refuseObject(value);
    // An error of an unknown class is still worth its name, message and stack.
    prototype = Error.prototype;
  }
  return { needs: [prototype], base: baseOf(prototype) };
}

export function fieldsOf(value: object): string[] {
  return Array.isArray(value) ? Object.keys(value).filter((key) => !/^\d+$/.test(key)) : Object.keys(value);
}

export function instanceParts(value: object, keys: string[], { needs, base }: Layout): Parts {
  const fields = keys.map((key) => (value as Record<string, unknown>)[key]);
  return {
    kind: 'instance',
    detail: keys,
    needs,
    children: base ? fields.concat(base.contents(value)) : fields,
    label: (child) => (child < keys.length ? keyLabel(keys[child]) : '[…]'),
  };
}

const knownBases = new WeakMap<object, Base | undefined>();

function knownBaseOf(prototype: object | null): Base | undefined {
  if (prototype === null) return undefined;
  if (!knownBases.has(prototype)) knownBases.set(prototype, baseOf(prototype));
  return knownBases.get(prototype);
}

/** No constructor of the user's runs, as in Java's deserialization. */
export function createInstance(prototype: object | null): object {
  const base = knownBaseOf(prototype);
  return base ? Object.setPrototypeOf(base.create(), prototype) : Object.create(prototype);
}

export function fillInstance(instance: object, keys: string[], children: unknown[]): void {
  for (let i = 0; i < keys.length; i++) setField(instance, keys[i], children[i]);
  if (children.length === keys.length) return;
  knownBaseOf(Object.getPrototypeOf(instance))?.fill(instance, children.slice(keys.length));
}

/** An object literal as its keys and their descriptors, so that accessors stay accessors. */
export function literalParts(value: object): Parts {
  const keys = Reflect.ownKeys(value);
  return {
    kind: 'literal',
    needs: [Object.getPrototypeOf(value)],
    children: keys.flatMap((key) => {
      const { value: field, get, set, enumerable } = Object.getOwnPropertyDescriptor(value, key) ?? {};
      return [key, field, get, set, enumerable];
    }),
    label: (child) => keyLabel(keys[Math.floor(child / 5)]),
  };
}

export function fillLiteral(literal: object, children: unknown[]): void {
  for (let i = 0; i < children.length; i += 5) {
    const [key, value, get, set, enumerable] = children.slice(i, i + 5);
    const descriptor = { enumerable, configurable: true, ...(get || set ? { get, set } : { value, writable: true }) };
    Object.defineProperty(literal, key as PropertyKey, descriptor as PropertyDescriptor);
  }
  setOrigin(literal, { kind: 'literal' });
}
