import type { Closure } from './user-code.ts';

/** Where a method sits in a property descriptor. */
export type Slot = 'value' | 'get' | 'set';

/** How to make an object again on another thread, where copying its fields would not do. */
export type Origin =
  | Closure
  | { kind: 'call'; name: string; args: readonly unknown[] }
  /** A method or the prototype of a user's class. */
  | { kind: 'member'; owner: object; key: string | symbol; slot: Slot }
  /** An object literal with accessors or symbol keys. */
  | { kind: 'literal' };

class Identity {
  constructor(target: object) {
    return target;
  }
}

/** Adds a private field to any object: as invisible as a WeakMap entry, and as cheap as a property. */
class Stamp extends Identity {
  #origin: Origin;

  constructor(target: object, origin: Origin) {
    super(target);
    this.#origin = origin;
  }

  static read(target: object): Origin | undefined {
    return #origin in target ? target.#origin : undefined;
  }

  static write(target: object, origin: Origin): void {
    if (#origin in target) target.#origin = origin;
    else new Stamp(target, origin);
  }
}

export const originOf = Stamp.read;
export const setOrigin = Stamp.write;
