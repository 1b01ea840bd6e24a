import { SparkError } from '../spark-error.ts';
import { shippable } from './shippable.ts';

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
    return new SparkError(`Task not serializable: ${subject} ${this.problem}.${context} ${this.remedy}`);
  }
}

export function refuseDriverOnly(what: string): Unserializable {
  return new Unserializable(
    `is ${what}, which exists only on the driver and cannot be used inside a task`,
    'Compute what the task needs beforehand and use or broadcast the result, or combine two datasets with a join.',
  );
}

export function refuseFunction(fn: { name: string }): Unserializable {
  if (fn.name.startsWith('bound ')) {
    return new Unserializable(
      'is a function made by bind()',
      'Use an arrow function instead: (x) => object.method(x).',
    );
  }
  return new Unserializable(
    'is a function that was made inside a task or outside the program, so its code cannot be sent',
    'Keep only data in records, and define functions and classes outside tasks.',
  );
}

export function refuseObject(value: object): Unserializable {
  if (value instanceof Promise) return new Unserializable('is a promise', 'Is an `await` missing?');
  if (value instanceof WeakMap) return new Unserializable('is a WeakMap, whose entries cannot be listed', 'Use a Map.');
  if (value instanceof WeakSet) return new Unserializable('is a WeakSet, whose entries cannot be listed', 'Use a Set.');
  if (typeof Reflect.get(value, 'next') === 'function') {
    return new Unserializable('is an iterator or generator in progress', 'Spread it into an array first: [...items].');
  }
  return new Unserializable(
    `is an instance of ${value.constructor?.name || 'a class'}, which cannot be copied`,
    'Create such an object inside the function that uses it, keep only data in records, and declare your own ' +
      'classes outside tasks.',
  );
}

/** Stands in for a driver-only value that some method of a class uses. Tasks may never call that method. */
export const standIn = shippable('engine.standIn', (message: string): object => {
  const refuse = (): never => {
    throw new SparkError(message);
  };
  return new Proxy({}, { get: (_, key) => (typeof key === 'symbol' ? undefined : refuse()), set: refuse });
});
