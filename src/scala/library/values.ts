// What can be done with any value: print it, compare it, hash it and ask for its class. A tuple is an array.
import { currentTask } from '../../engine/executor/running-task.ts';
import { finalizeHash, mix } from '../../engine/random/murmur3.ts';
import { CHECK_DATA, SHIP_AS } from '../../engine/serialization/index.ts';
import { fieldHash, hashCode, PRODUCT_SEED } from '../../rdd/keys/hash.ts';
import { formatDouble } from '../../sql/values/format.ts';
import { EXCEPTIONS, raise, type Throwable } from './exceptions.ts';
import { Float, hasPrimitiveType, Marked, unmark, WholeDouble } from './numbers.ts';

/** How the values of Spark's libraries print, where TypeScript's way is not Scala's. */
export const customTexts: ((value: object) => string | undefined)[] = [];

export function show(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isInteger(value) ? String(value) : formatDouble(value);
  if (typeof value === 'function') return '<function>';
  if (typeof value !== 'object' || value === null) return value === undefined ? '()' : String(value);
  if (Array.isArray(value)) return `(${value.map(show).join(',')})`;
  for (const textOf of customTexts) {
    const text = textOf(value);
    if (text !== undefined) return text;
  }
  return value.toString === Object.prototype.toString ? defaultText(value) : value.toString();
}

const hasEquals = (value: unknown): value is { equals(other: unknown): boolean } =>
  typeof value === 'object' && value !== null && 'equals' in value;

export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (hasEquals(a)) return a.equals(b);
  if (typeof a !== 'object') return (b instanceof Marked || b instanceof WholeDouble) && b.equals(a);
  if (a === null || typeof b !== 'object' || b === null || a.constructor !== b.constructor) return false;
  return Array.isArray(a)
    ? allEqual(a, b as unknown[])
    : Object.entries(a).every(([key, field]) => key === 'metadata' || equal(field, Reflect.get(b, key)));
}

export const allEqual = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, at) => equal(item, b[at]));

/** Scala's `##`, by which equal numbers of different types hash alike. */
export const hash = (value: unknown): number => fieldHash(unmark(value));
export { hashCode };

const identities = new WeakMap<object, number>();

export function identityHash(value: object): number {
  if (!identities.has(value)) identities.set(value, Math.floor(Math.random() * 2 ** 31));
  return identities.get(value) as number;
}

export const defaultText = (value: object): string => `${classNameOf(value)}@${identityHash(value).toString(16)}`;

/** Java's serializer writes only what is Serializable, and Kryo anything. */
export const serializer = { isKryo: false };

/** The base of the program's classes. */
export class ScalaObject {
  declare readonly transientFields?: string[];

  equals(other: unknown): boolean {
    return this === other;
  }

  hashCode(): number {
    return identityHash(this);
  }

  toString(): string {
    return `${classNameOf(this)}@${(this.hashCode() >>> 0).toString(16)}`;
  }

  [CHECK_DATA](): void {
    if ('isSerializable' in this || !currentTask() || serializer.isKryo || classNameOf(this).endsWith('$')) return;
    const error = new EXCEPTIONS.NotSerializableException().init(classNameOf(this));
    error.explanation =
      'A record that leaves its task must be serialised. Make it a case class, or let it extend Serializable.';
    throw error;
  }

  get [SHIP_AS](): (() => object) | undefined {
    const { transientFields } = this;
    if (!transientFields) return undefined;
    return () => {
      const copy = Object.assign(Object.create(Object.getPrototypeOf(this)), this);
      for (const field of transientFields) copy[field] = field.endsWith('$lazy') ? undefined : null;
      return Object.defineProperty(copy, 'transientFields', { value: undefined });
    };
  }
}

export interface Product {
  productPrefix: string;
  productValues: unknown[];
}

export const productValues = (value: Product | unknown[]): unknown[] =>
  Array.isArray(value) ? value : value.productValues;
export const productsEqual = (a: Product, b: Product): boolean => allEqual(a.productValues, b.productValues);

export function productText(value: Product): string {
  const isObject = classNameOf(value).endsWith('$');
  return isObject ? value.productPrefix : `${value.productPrefix}(${value.productValues.map(show).join(',')})`;
}

export function productHash({ productPrefix, productValues: values }: Product): number {
  const name = hashCode(productPrefix);
  return values.length === 0
    ? name
    : finalizeHash(
        values.reduce<number>((sum, each) => mix(sum, hash(each)), mix(PRODUCT_SEED, name)),
        values.length,
      );
}

/** The base of the library's own case classes. */
export abstract class CaseClass implements Product {
  abstract readonly productPrefix: string;

  get productValues(): unknown[] {
    return Object.values(this);
  }

  equals(other: unknown): boolean {
    return other instanceof this.constructor && productsEqual(this, other as Product);
  }

  hashCode(): number {
    return productHash(this);
  }

  toString(): string {
    return productText(this);
  }
}

export const isTuple = (value: unknown, size: number): boolean => Array.isArray(value) && value.length === size;

export function classNameOf(value: unknown): string {
  if (value instanceof Marked) return `java.lang.${value.type === 'Char' ? 'Character' : value.type}`;
  if (typeof value === 'string' || typeof value === 'boolean')
    return `java.lang.${typeof value === 'string' ? 'String' : 'Boolean'}`;
  if (value instanceof Float) return 'java.lang.Float';
  const number = ['Int', 'Long', 'Double'].find((type) => hasPrimitiveType(value, type));
  if (number) return `java.lang.${number === 'Int' ? 'Integer' : number}`;
  if (Array.isArray(value)) return `scala.Tuple${value.length}`;
  return (value as { className?: string }).className ?? 'java.lang.Object';
}

export class JavaClass extends CaseClass {
  constructor(readonly name: string) {
    super();
  }

  get productPrefix(): string {
    return 'Class';
  }

  get simpleName(): string {
    return this.name.replace(/^.*[.$](?=.)/, '');
  }

  override toString(): string {
    return /^[a-z]+$/.test(this.name) ? this.name : `class ${this.name}`;
  }
}

export const classNamed = (name: string): JavaClass => new JavaClass(name);

export function classOf(value: unknown): JavaClass {
  const name = classNameOf(value);
  if (name === 'java.lang.Object')
    raise(
      'UnsupportedOperationException',
      "getClass of the library's own values is not supported in Shuffleboard's Scala.",
    );
  return new JavaClass(name);
}

export function cast(value: unknown, isInstance: (value: unknown) => boolean, name: string, zero: unknown): unknown {
  if (value === null) return zero;
  return isInstance(value)
    ? unmark(value)
    : raise('ClassCastException', `class ${classNameOf(value)} cannot be cast to class ${name}`);
}

export const matchError = (value: unknown): Throwable =>
  new EXCEPTIONS.MatchError().init(value === null ? 'null' : `${show(value)} (of class ${classNameOf(value)})`);
