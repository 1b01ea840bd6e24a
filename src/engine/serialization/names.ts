import { SparkError } from '../spark-error.ts';

const GLOBAL = 'globalThis.';
const BUILT_INS =
  `Array ArrayBuffer BigInt Boolean Date Map Number Object Promise RegExp Set String Symbol WeakMap WeakSet
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array
  BigInt64Array BigUint64Array DataView JSON Math Reflect Intl console performance
  parseInt parseFloat isNaN isFinite encodeURI decodeURI encodeURIComponent decodeURIComponent
  atob btoa structuredClone`.split(/\s+/);

const names = new Map<unknown, string>();
const libraryValues = new Map<string, unknown>();

export function isObject(value: unknown): value is object {
  return typeof value === 'function' || (typeof value === 'object' && value !== null);
}

/** The own data properties of `owner` that are functions. Getters are not run. */
function methodsOf(owner: object): [string, unknown][] {
  return Object.entries(Object.getOwnPropertyDescriptors(owner))
    .filter(([key, { value }]) => typeof value === 'function' && key !== 'constructor')
    .map(([key, { value }]) => [key, value]);
}

function prototypeOf(value: object): object | undefined {
  return typeof value === 'function' ? value.prototype : undefined;
}

function addName(name: string, value: unknown): void {
  if (isObject(value) && !names.has(value)) names.set(value, name);
}

/** Lets library values travel by name, with their static methods. Both threads register the same. */
export function registerNames(prefix: string, values: Record<string, unknown>): void {
  const register = (name: string, value: unknown): void => {
    addName(name, value);
    libraryValues.set(name, value);
  };
  for (const [key, value] of Object.entries(values)) {
    if (!isObject(value)) continue;
    register(`${prefix}.${key}`, value);
    register(`${prefix}.${key}.prototype`, prototypeOf(value));
    for (const [method, fn] of methodsOf(value)) register(`${prefix}.${key}.${method}`, fn);
  }
}

/** Makes `value` and its methods arrive as the other thread's own global of that name. */
export function registerGlobal(name: string, value: unknown): void {
  if (!isObject(value)) return;
  addName(GLOBAL + name, value);
  for (const [method, fn] of methodsOf(value)) addName(`${GLOBAL}${name}.${method}`, fn);
}

export function nameOf(value: unknown): string | undefined {
  return names.get(value);
}

/** Searches the built-ins' methods as they are now, since hosts replace some, such as `console.log`. */
export function findBuiltInName(fn: unknown): string | undefined {
  for (const name of BUILT_INS) {
    const value: unknown = Reflect.get(globalThis, name);
    registerGlobal(name, value);
    if (isObject(value)) registerGlobal(`${name}.prototype`, prototypeOf(value));
  }
  return names.get(fn);
}

export function isBuiltIn(value: unknown): boolean {
  return names.get(value)?.startsWith(GLOBAL) ?? false;
}

export function valueNamed(name: string): unknown {
  const value = name.startsWith(GLOBAL)
    ? name
        .split('.')
        .slice(1)
        .reduce<unknown>((owner, key) => Reflect.get(Object(owner), key), globalThis)
    : libraryValues.get(name);
  if (value === undefined) {
    throw new SparkError(`Cannot deserialize '${name}': its library is not loaded on this thread.`);
  }
  return value;
}

for (const name of BUILT_INS) {
  const value: unknown = Reflect.get(globalThis, name);
  addName(GLOBAL + name, value);
  if (isObject(value)) addName(`${GLOBAL}${name}.prototype`, prototypeOf(value));
}
registerNames('engine', { SparkError });
