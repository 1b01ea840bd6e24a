import { isObject, nameOf } from '../engine/serialization/names.ts';
import { originOf, setOrigin, type Slot } from '../engine/serialization/origins.ts';
import { NAME_AS, type Protocols } from '../engine/serialization/protocols.ts';
import { type Closure, markClosure, type UserCode } from '../engine/serialization/user-code.ts';
import type { DriverText } from './driver-text.ts';
import { guardPromise } from './unawaited.ts';

/** The name by which a driver's text reaches its `Runtime`. */
export const RUNTIME = '$runtime$';

type Tag = [code: number, read: Closure['read'], write?: Closure['write']];

/** What a driver's text calls as it runs. */
export class Runtime {
  private readonly codes: UserCode[];
  readonly importModule: (specifier: string) => Promise<unknown>;
  /** A call's result passes through the function of its callee's name, so that errors still quote that name. */
  readonly results: Record<string, <T>(result: T, line: number) => T> = Object.create(null);

  constructor({ codes, callees }: DriverText, importModule: (specifier: string) => Promise<unknown>) {
    this.codes = codes;
    for (const callee of callees) {
      this.results[callee] = (result, line) => {
        if (result instanceof Promise) guardPromise(result, callee, line);
        return result;
      };
    }
    this.importModule = importModule;
  }

  tag<T extends object>(fn: T, code: Tag[0], read: Tag[1], write?: Tag[2]): T {
    markClosure(fn, { kind: 'closure', code: this.codes[code], read, write });
    return fn;
  }

  /** Methods cannot be wrapped where they are written, so they are tagged once their object exists. */
  tagLiteral<T extends object>(literal: T, isIrregular: boolean, ...methods: [PropertyKey, Slot, ...Tag][]): T {
    if (isIrregular) setOrigin(literal, { kind: 'literal' });
    // Last first: of two methods with one key, the object has the later.
    for (const [key, slot, ...tag] of methods.reverse()) {
      const method: unknown = Object.getOwnPropertyDescriptor(literal, key)?.[slot];
      if (typeof method === 'function' && !originOf(method) && !nameOf(method)) this.tag(method, ...tag);
    }
    return literal;
  }

  name<T>(value: T, variable: string): T {
    if (isObject(value)) this.nameAs(value, variable);
    return value;
  }

  /** Generated code tells variables of one name apart as `name$1`, and numbers those that have no name. */
  private nameAs(value: Protocols, variable: string): void {
    const name = variable.replace(/\$\d+$/, '');
    if (name) value[NAME_AS]?.(name);
  }
}
