import { errors } from '../../messages/en/errors/scala.ts';
import { ScalaError, Unsupported, withRemedy } from '../scala-error.ts';
import type { Import, Term } from '../syntax/tree.ts';
import { classOf, membersOf, seenFrom, typeMemberOf } from './members.ts';
import { once, type ClassSymbol, type TermSymbol, type TypeSymbol } from './symbols.ts';
import { readOf, type Expr } from './typed.ts';
import { ownType, UNKNOWN, type Type } from './types.ts';

/** The overloads that a name stands for, and the value whose members they are. */
export interface Callee {
  symbols: TermSymbol[];
  receiver?: Expr;
}

/** What the editor learns while a program is typed. */
export interface Observer {
  named(at: number, symbol: TermSymbol, type: Type): void;
  /** A name was not found, in the scope or as a member of `receiver`. */
  missing(name: string, scope: Scope, receiver?: Expr): void;
  /** A statement has a fault. Typing goes on with the next. */
  failed(error: ScalaError): void;
}

/** The way back into the typer, whose parts call each other. */
export interface Typer {
  infer(tree: Term, scope: Scope, expected: Type): Expr;
  adapt(expr: Expr, scope: Scope, expected: Type): Expr;
  observer?: Observer;
}

interface Imported {
  tree: Import;
  /** Undefined for a package that is not in the library. That is a fault only if something of it is used. */
  qualifier(): Expr | undefined;
}

/** The names in force at one place in a program. */
export class Scope {
  readonly terms = new Map<string, TermSymbol[]>();
  readonly types = new Map<string, TypeSymbol>();
  typer: Typer;
  /** The innermost method, which `return` leaves. */
  method: TermSymbol | undefined;
  /** Set in a class's body, where its members need no `this`. */
  self: ClassSymbol | undefined;
  /** Set where the imports that follow belong to later entries, and so hide these names. */
  isShellEntry = false;
  /** The program's package and a dot, or nothing. */
  packagePrefix = '';
  private imported: Imported | undefined;

  constructor(
    readonly root: TermSymbol,
    readonly parent?: Scope,
  ) {
    this.typer = parent?.typer as Typer;
    this.method = parent?.method;
  }

  nested(): Scope {
    return new Scope(this.root, this);
  }

  importing(tree: Import): Scope {
    const scope = this.nested();
    scope.imported = { tree, qualifier: once(() => this.findPath(tree.path, tree.at)) };
    return scope;
  }

  define(symbol: TermSymbol): TermSymbol {
    this.terms.set(symbol.name, [...(this.terms.get(symbol.name) ?? []), symbol]);
    return symbol;
  }

  /** The type that a term has. `expected` is only a hint. */
  infer(tree: Term, expected: Type = UNKNOWN): Expr {
    return this.typer.infer(tree, this, expected);
  }

  /** A term that must have the type, or be convertible to it. */
  check(tree: Term, expected: Type): Expr {
    return this.adapt(this.infer(tree, expected), expected);
  }

  adapt(expr: Expr, expected: Type): Expr {
    return this.typer.adapt(expr, this, expected);
  }

  /** Itself and those around it, innermost first. */
  *chain(): Generator<Scope> {
    yield this;
    for (let scope = this.parent; scope; scope = scope.parent) yield scope;
  }

  get enclosingClasses(): ClassSymbol[] {
    return [...this.chain()].flatMap(({ self }) => self ?? []);
  }

  findTerm(name: string, at: number): Callee | undefined {
    if (name === '_root_') return { symbols: [this.root] };
    return this.search(
      name,
      at,
      (scope) => scope.ownTerm(name, at),
      (receiver, member) => {
        const symbols = membersOf(receiver.type, member);
        return symbols.length > 0 ? { symbols, receiver } : undefined;
      },
    );
  }

  findType(name: string, at: number): TypeSymbol | undefined {
    const own = ({ types, self }: Scope): TypeSymbol | undefined => types.get(name) ?? self?.types.get(name);
    const inherited = ({ self }: Scope): TypeSymbol | undefined => self && typeMemberOf(ownType(self), name);
    return this.search(
      name,
      at,
      (scope) => own(scope) ?? inherited(scope),
      ({ type }, member) => typeMemberOf(type, member),
    );
  }

  /** The value at a path such as `spark.implicits`, if there is one. */
  findPath([first, ...rest]: string[], at: number): Expr | undefined {
    const read = (callee: Callee | undefined): Expr | undefined => {
      const [symbol] = callee?.symbols ?? [];
      const receiver = callee?.receiver;
      return symbol && { ...readOf(symbol, at), receiver, type: seenFrom(receiver?.type, symbol, symbol.type()) };
    };
    const start = first === 'this' ? thisOf(this.enclosingClasses[0], at) : read(this.findTerm(first, at));
    return rest.reduce(
      (receiver, name) => receiver && read({ symbols: membersOf(receiver.type, name), receiver }),
      start,
    );
  }

  /** The names that this scope adds to those around it: all, or the implicit ones. */
  ownNames(onlyImplicit: boolean): string[] {
    const namesIn = (type: Type | undefined): string[] =>
      ((type && classOf(type))?.symbol.linearization() ?? []).flatMap((each) => [
        ...(onlyImplicit ? each.implicitNames : each.terms.keys()),
      ]);
    if (!this.imported) {
      const own = [...this.terms].filter(([, [symbol]]) => !onlyImplicit || symbol.is('implicit'));
      return [...own.map(([name]) => name), ...namesIn(this.self && ownType(this.self))];
    }
    const { names, isWildcard } = this.imported.tree;
    const offered = namesIn(this.imported.qualifier()?.type);
    return isWildcard ? offered : [...names].filter(([, member]) => offered.includes(member)).map(([name]) => name);
  }

  notFound(kind: 'value' | 'type', name: string, at: number): ScalaError {
    const strangers = [...this.chain()].flatMap(({ imported }) =>
      imported?.tree.isWildcard && !imported.qualifier() ? imported.tree.path.join('.') : [],
    );
    const hint = strangers.length > 0 ? errors.unknownPackages(strangers.join(' or ')) : '';
    return new ScalaError(withRemedy(`not found: ${kind} ${name}${hint}`, name), at);
  }

  protected ownTerm(name: string, at: number): Callee | undefined {
    const local = this.terms.get(name);
    if (local) return { symbols: local };
    const symbols = this.self && name !== 'this' ? membersOf(ownType(this.self), name) : [];
    return this.self && symbols.length > 0 ? { symbols, receiver: thisOf(this.self, at) } : undefined;
  }

  private search<Found>(
    name: string,
    at: number,
    own: (scope: Scope) => Found | undefined,
    member: (qualifier: Expr, name: string) => Found | undefined,
  ): Found | undefined {
    for (const scope of this.chain()) {
      const found = scope.imported ? scope.searchImport(scope.imported, name, at, member) : own(scope);
      if (found === undefined) continue;
      // What a block defines wins over what it imports.
      const block = [...scope.chain()].find(({ imported }) => !imported);
      return (scope.imported && block && !block.isShellEntry && own(block)) || found;
    }
    return undefined;
  }

  protected searchImport<Found>(
    { tree, qualifier }: Imported,
    name: string,
    at: number,
    member: (qualifier: Expr, name: string) => Found | undefined,
  ): Found | undefined {
    const own = tree.names.get(name) ?? (tree.isWildcard && !tree.hidden.includes(name) ? name : undefined);
    if (own === undefined) return undefined;
    const source = qualifier();
    const exists = source && (membersOf(source.type, own).length > 0 || typeMemberOf(source.type, own));
    if (!exists && tree.names.has(name)) throw new Unsupported([...tree.path, own].join('.'), at);
    // Every object has `toString` and the like, but importing from it does not bring them.
    const isUniversal = source && membersOf(source.type, own)[0]?.owner?.fullName === 'scala.Any';
    return source && !isUniversal ? member({ ...source, at }, own) : undefined;
  }
}

export const thisOf = (symbol: ClassSymbol, at: number): Expr => ({ kind: 'this', at, type: ownType(symbol), symbol });
