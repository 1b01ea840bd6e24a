import { SparkError } from '../spark-error.ts';
import { originOf, setOrigin } from './origins.ts';

const factories = new Map<string, (args: unknown[]) => object>();

/**
 * Wraps a factory so that what it makes is serialized as `name` and the arguments, and deserialized by calling the
 * factory again. Both threads must have loaded the module that calls this.
 */
export function shippable<A extends unknown[], R extends object>(
  name: string,
  factory: (...args: A) => R,
): (...args: A) => R {
  const make = (...args: A): R => {
    const made = factory(...args);
    // A factory that hands back an argument or a user's function has made nothing, and that travels as before.
    if (!args.includes(made) && originOf(made)?.kind !== 'closure') setOrigin(made, { kind: 'call', name, args });
    return made;
  };
  factories.set(name, (args) => make(...(args as A)));
  return make;
}

export function callFactory(name: string, args: unknown[]): object {
  const make = factories.get(name);
  if (!make) throw new SparkError(`Cannot deserialize '${name}': its library is not loaded on this thread.`);
  return make(args);
}
