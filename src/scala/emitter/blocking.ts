/**
 * Finds the code that may have to wait for a job.
 *
 * An action returns a promise. A function that may call one is written as a generator, and returns a promise only if it
 * did have to wait, so it still serves inside a task. Everything else stays plain JavaScript.
 */
import { errors } from '../../messages/en/errors/scala.ts';
import { Unsupported } from '../scala-error.ts';
import { takesFunction } from '../typer/application.ts';
import type { ClassSymbol, TermSymbol } from '../typer/symbols.ts';
import { childrenOf, walk, type ClassBody, type Expr, type Statement, type Use } from '../typer/typed.ts';
import { isInstanceMember, isStatic } from './names.ts';

/** The library calls these itself, and cannot wait for them. */
const CALLED_BY_LIBRARY = new Set(['toString', 'equals', 'hashCode', 'compare', 'compareTo']);

/** Stands for every function value of which the caller knows nothing. */
const ANY_FUNCTION = Symbol('any function');

export const isDeferred = (statement: Statement): boolean =>
  statement.kind === 'class' ||
  (statement.kind === 'definition' && (statement.symbol.kind === 'def' || statement.symbol.is('lazy')));

/** A call of a class's method may reach any override, so all methods of one name count as one. */
const keyOf = (symbol: TermSymbol): unknown =>
  symbol.name !== 'this' && isInstanceMember(symbol) ? symbol.name : symbol;

export class Blocking {
  /** Methods, and the classes and objects whose initialisers block. */
  private readonly blockers = new Set<unknown>();
  /** What code that is already compiled takes not to block. */
  private readonly trusted = new Set<unknown>();
  private readonly asked = new Set<unknown>();

  /** In a shell, a later entry may pass an action to any function. */
  analyse(statements: Statement[], expectsMore: boolean): void {
    for (const key of this.asked) if (!this.blockers.has(key)) this.trusted.add(key);
    if (expectsMore && !this.trusted.has(ANY_FUNCTION)) this.mark(ANY_FUNCTION, 0);
    const nodes: Statement[] = [];
    for (const statement of statements) walk(statement, (node) => nodes.push(node));
    const direct = new Set(nodes.flatMap((node) => (node.kind === 'use' && node.symbol.origin ? node.args : [])));
    for (let known = -1; known !== this.blockers.size;) {
      known = this.blockers.size;
      for (const node of nodes) {
        if (node.kind === 'class') this.analyseClass(node);
        else if (node.kind === 'lambda' && !direct.has(node) && this.blocks(node.body))
          this.mark(ANY_FUNCTION, node.at);
        else if (node.kind === 'definition' && isDeferred(node) && childrenOf(node).some(this.blocks))
          this.markMethod(node.symbol, node.at);
      }
    }
  }

  /** Whether evaluating this may wait. What it only defines does not count. */
  readonly blocks = (node: Statement): boolean => {
    if (node.kind === 'lambda' || isDeferred(node)) return false;
    return (
      (node.kind === 'use' && (this.callBlocks(node) || this.startBlocks(node))) || childrenOf(node).some(this.blocks)
    );
  };

  initialiserBlocks(symbol: ClassSymbol): boolean {
    return symbol.linearization().some((each) => this.blockers.has(each));
  }

  /** Whether a method of the standard library is handed a function that may wait. */
  isGivenBlocker({ symbol, args }: Use): boolean {
    return (
      symbol.origin?.module === 'scala' &&
      !symbol.is('stores') &&
      args.some((arg) => arg && takesFunction(arg.type) && this.mayBlock(arg))
    );
  }

  callBlocks(use: Use): boolean {
    const { symbol, receiver } = use;
    if (symbol.mode === 'byName') return this.asks(ANY_FUNCTION);
    if (symbol.origin) {
      const isApply = symbol.name === 'apply' && receiver !== undefined && takesFunction(receiver.type);
      return symbol.is('blocking') || (isApply ? this.mayBlock(receiver) : this.isGivenBlocker(use));
    }
    if (symbol.name === 'this') return this.initialiserBlocks(symbol.owner as ClassSymbol) || this.blockers.has(symbol);
    return (symbol.kind === 'def' || symbol.is('lazy') || symbol.is('abstract')) && this.asks(keyOf(symbol));
  }

  /** The first use of an object runs its initialiser. */
  private startBlocks({ symbol, type }: Use): boolean {
    return symbol.kind === 'object' && type.kind === 'class' && this.initialiserBlocks(type.symbol);
  }

  private mayBlock(fn: Expr): boolean {
    return fn.kind === 'lambda' ? this.blocks(fn.body) : this.asks(ANY_FUNCTION);
  }

  private asks(key: unknown): boolean {
    this.asked.add(key);
    return this.blockers.has(key);
  }

  private analyseClass(node: ClassBody): void {
    if (childrenOf(node).some(this.blocks)) this.blockers.add(node.symbol);
  }

  private markMethod(symbol: TermSymbol, at: number): void {
    if (symbol.owner && CALLED_BY_LIBRARY.has(symbol.name) && !this.blockers.has(ANY_FUNCTION))
      throw new Unsupported(errors.actionInside(symbol.name), at);
    this.mark(keyOf(symbol), at);
    // An object's method may override one of a trait.
    if (
      isStatic(symbol) &&
      symbol.owner
        ?.linearization()
        .slice(1)
        .some((each) => each.terms.has(symbol.name))
    )
      this.mark(symbol.name, at);
  }

  private mark(key: unknown, at: number): void {
    if (this.trusted.has(key)) throw new Unsupported('Handing an action to code that ran before this entry', at);
    this.blockers.add(key);
  }
}
