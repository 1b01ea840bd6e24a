// What each symbol is called in JavaScript. The names last as long as the session, since later entries use them.
import { isFresh } from '../syntax/build.ts';
import { overridden } from '../typer/members.ts';
import type { ClassSymbol, TermSymbol } from '../typer/symbols.ts';

const KEYWORDS = new Set(
  `arguments async await break case catch class const continue debugger default delete do else enum eval export extends
  false finally for function if implements import in instanceof interface let new null of package private protected
  public return static super switch this throw true try typeof var void while with yield`.split(/\s+/),
);
/** Properties that mean something to JavaScript, or to the engine. */
const SPECIAL_MEMBERS = new Set([
  'constructor',
  'then',
  '__proto__',
  'valueOf',
  'toJSON',
  'init',
  'className',
  'stack',
  'groups',
]);
const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** A member of an object is a plain variable, so that a closure takes along only the members that it uses. */
export const isStatic = ({ owner }: TermSymbol): boolean => owner?.instance !== undefined;
export const isInstanceMember = (symbol: TermSymbol): boolean =>
  symbol.owner !== undefined && !isStatic(symbol) && symbol.kind !== 'object';

export const property = (name: string): string =>
  IDENTIFIER.test(name.replaceAll('$', '_')) ? `.${name}` : `[${JSON.stringify(name)}]`;

/** The member that this one overrides, at the top of the hierarchy. */
export const rootOf = (member: TermSymbol): TermSymbol => overridden(member).at(-1) ?? member;

/** A member without parameters is a field or a getter, so that a `val` can override a `def`. */
export function isProperty(member: TermSymbol): boolean {
  const root = rootOf(member);
  return root.origin ? root.kind !== 'def' : root.name !== 'this' && root.paramLists().flat().length === 0;
}

export function memberName(member: TermSymbol): string {
  const root = rootOf(member);
  const { name, owner, id } = root;
  if (root.origin || !owner) return name;
  const namesakes = owner.linearization().flatMap((each) => each.declared(name));
  const isFirst = namesakes.every((other) => other.owner === owner) && namesakes[0] === root;
  const isSpecial =
    SPECIAL_MEMBERS.has(name) || (owner.extends('java.lang.Throwable') && ['name', 'message', 'cause'].includes(name));
  return name === 'this' ? `init$${id}` : isFirst && !isSpecial ? name : `${name}$${id}`;
}

/** The getter that a trait's instances have. */
export const markOf = ({ origin, name, id }: ClassSymbol): string => (origin ? `is${name}` : `is$${id}`);

export class Names {
  private readonly variables = new Map<object, string>();
  private readonly taken = new Set<string>();
  private count = 0;

  /** The user's own name where it is free, since the picture and the engine's errors show it. */
  of(symbol: TermSymbol | ClassSymbol): string {
    let variable = this.variables.get(symbol);
    if (!variable) this.variables.set(symbol, (variable = this.claim(symbol.name)));
    return variable;
  }

  fresh(): string {
    return `$${++this.count}`;
  }

  private claim(name: string): string {
    if (isFresh(name) || !IDENTIFIER.test(name)) return this.fresh();
    const isFree = !this.taken.has(name) && !KEYWORDS.has(name) && !(name in globalThis);
    this.taken.add(name);
    return isFree ? name : name + this.fresh();
  }
}
