import { errors } from '../../messages/en/errors/closures.ts';
import type { Site } from '../events/schema.ts';
import { PROGRAM_ID } from '../events/sources.ts';
import { SparkError } from '../spark-error.ts';
import { shippable } from './shippable.ts';
import { describeSite } from './sites.ts';

/** Thrown by whatever finds that a value cannot be copied. The serializer adds where it found the value. */
export class Unserializable {
  /** Follows the value's name: "is a promise". */
  readonly problem: string;
  readonly remedy: string;

  constructor(problem: string, remedy: string) {
    this.problem = problem;
    this.remedy = remedy;
  }

  toError(subject: string, context = ''): SparkError {
    return new SparkError(errors.notSerializable(subject, this.problem, context, this.remedy));
  }
}

export function refuseDriverOnly(what: string): Unserializable {
  const [article, name] = what.split(' ');
  return new Unserializable(errors.driverOnly(article, name), errors.computeBeforehand());
}

export function refuseFunction(fn: { name: string }): Unserializable {
  if (fn.name.startsWith('bound ')) {
    return new Unserializable(errors.boundFunction(), 'Use an arrow function instead: (x) => object.method(x).');
  }
  return new Unserializable(errors.foreignFunction(), errors.keepData());
}

export function refuseObject(value: object): Unserializable {
  if (value instanceof Promise) return new Unserializable(errors.promise(), errors.addAwait());
  if (value instanceof WeakMap) return new Unserializable(errors.weakMap(), errors.useMap());
  if (value instanceof WeakSet) return new Unserializable(errors.weakSet(), errors.useSet());
  if (typeof Reflect.get(value, 'next') === 'function') {
    return new Unserializable(errors.iterator(), errors.spreadIt());
  }
  return new Unserializable(errors.instance(value.constructor?.name || 'a class'), errors.createInside());
}

/** Stands in for a driver-only value that some method of a class uses. Tasks may never call that method. */
export const standIn = shippable('engine.standIn', (message: string): object => {
  const refuse = (): never => {
    throw new SparkError(message);
  };
  return new Proxy({}, { get: (_, key) => (typeof key === 'symbol' ? undefined : refuse()), set: refuse });
});

/** `the function at line 2`. */
export function describeCode(kind: 'function' | 'class', site: Site): string {
  if (site.source !== PROGRAM_ID) return `the ${kind} at ${describeSite(site)}`;
  return (kind === 'class' ? errors.classAt : errors.functionAt)(site.line);
}
