// What names stand for. Whatever needs other symbols is worked out on first use, so order does not matter.
import { ScalaError } from '../scala-error.ts';
import type { Modifiers } from '../syntax/tree.ts';
import type { Type } from './types.ts';

/** Computes once. `onCycle` makes the error for a value that needs itself. */
export function once<Value>(compute: () => Value, onCycle?: () => Error): () => Value {
  let state: { value: Value } | 'running' | undefined;
  return () => {
    if (state === 'running') throw onCycle?.() ?? new ScalaError('illegal cyclic reference', 0);
    if (state) return state.value;
    state = 'running';
    try {
      return (state = { value: compute() }).value;
    } finally {
      if (state === 'running') state = undefined;
    }
  };
}

export interface TypeParamSymbol {
  kind: 'typeParam';
  name: string;
  variance: -1 | 0 | 1;
  lower(): Type | undefined;
  upper(): Type | undefined;
}

export interface AliasSymbol {
  kind: 'alias';
  name: string;
  typeParams: TypeParamSymbol[];
  type(): Type;
}

/** Where a declaration of the library comes from. */
export interface Origin {
  /** What the `@names` of its templates are imported from. */
  module: string;
  /** It calls the TypeScript API, so values are converted to JavaScript's own on the way in, and back. */
  isNative: boolean;
}

let nextId = 0;

export class ClassSymbol {
  readonly kind = 'class';
  readonly id = nextId++;
  typeParams: TypeParamSymbol[] = [];
  parents: () => Type[] = () => [];
  readonly types = new Map<string, TypeSymbol>();
  /** Each entry is read when its name is first asked for. */
  readonly terms = new Map<string, () => TermSymbol[]>();
  readonly implicitNames = new Set<string>();
  /** The object or package that it is the class of. */
  instance: TermSymbol | undefined;
  companion: () => TermSymbol | undefined = () => undefined;
  /** The case class that it is the companion of. */
  caseClass: ClassSymbol | undefined;
  /** A library class's JavaScript: `is` tests for it, and `in` and `out` convert at the TypeScript API. */
  readonly templates = new Map<string, string>();

  constructor(
    readonly name: string,
    readonly fullName: string,
    readonly modifiers: Modifiers,
    readonly origin?: Origin,
  ) {}

  declared(name: string): TermSymbol[] {
    return this.terms.get(name)?.() ?? [];
  }

  declare(symbol: TermSymbol): void {
    const all = [...this.declared(symbol.name), symbol];
    this.terms.set(symbol.name, () => all);
    if (symbol.is('implicit')) this.implicitNames.add(symbol.name);
  }

  get members(): TermSymbol[] {
    return [...this.terms.keys()].flatMap((name) => this.declared(name));
  }

  get isTrait(): boolean {
    return this.modifiers.has('trait');
  }

  /** A case class's fields, in order. */
  get fields(): TermSymbol[] {
    return (this.declared('this')[0]?.paramLists()[0] ?? []).map(({ name }) => this.declared(name)[0]);
  }

  /** Itself and its ancestors, in the order in which members are looked for. */
  readonly linearization: () => ClassSymbol[] = once(() => {
    const inherited = this.parents().flatMap((parent) =>
      parent.kind === 'class' ? parent.symbol.linearization().toReversed() : [],
    );
    return [this, ...[...new Set(inherited)].reverse()];
  });

  extends(fullName: string): boolean {
    return this.linearization().some((each) => each.fullName === fullName);
  }
}

export type TypeSymbol = ClassSymbol | AliasSymbol | TypeParamSymbol;

/** A value, method, parameter or object. A constructor is a method named `this`. */
export class TermSymbol {
  readonly id = nextId++;
  typeParams: TypeParamSymbol[] = [];
  paramLists: () => TermSymbol[][] = () => [];
  /** A method's is that of its result. */
  type: () => Type;
  mode: 'byName' | 'repeated' | undefined;
  hasDefault = false;
  /** What the receiver must be for a member of the library to exist, as `RDD[(K, V)]` for `reduceByKey`. */
  receiverType: Type | undefined;
  origin: Origin | undefined;
  /** JavaScript: what a member of the library stands for, or the default of one of its parameters. */
  template: string | undefined;
  /** The constructor that it calls, if it is the `apply` that comes with a case class. */
  constructs: TermSymbol | undefined;

  constructor(
    readonly kind: 'val' | 'var' | 'def' | 'object',
    readonly name: string,
    readonly modifiers: Modifiers,
    readonly owner: ClassSymbol | undefined,
    type: () => Type,
  ) {
    this.type = type;
    this.origin = owner?.origin;
  }

  is(modifier: string): boolean {
    return this.modifiers.has(modifier);
  }
}

/** A value that belongs to no class. */
export const local = (name: string, type: Type): TermSymbol =>
  new TermSymbol('val', name, new Set(), undefined, () => type);
