// Makes trees that the program did not write.
import type { Apply, Literal, Member, Modifiers, Param, Select, Statement, Term, TypeTree } from './tree.ts';

export const NO_MODIFIERS: Modifiers = new Set();

let freshNames = 0;
/** A name that no program can have written. */
export const freshName = (stem: string): string => `${stem} ${++freshNames}`;
export const isFresh = (name: string): boolean => / \d+$/.test(name);

export const name = (text: string, at: number): Term => ({ kind: 'name', at, name: text });
export const rootName = (text: string, at: number): Term => ({ kind: 'name', at, name: text, isRoot: true });
export const unit = (at: number): Literal => ({ kind: 'literal', at, type: 'Unit', value: undefined });
export const text = (value: string, at: number): Literal => ({ kind: 'literal', at, type: 'String', value });
export const block = (statements: Statement[], at: number): Term => ({ kind: 'block', at, statements });
export const param = (text: string, at: number): Param => ({ at, name: text, modifiers: NO_MODIFIERS });
export const apply = (fn: Term, ...args: Term[]): Apply => ({ kind: 'apply', at: fn.at, fn, args });
export const namedType = (path: string[], args: TypeTree[], at: number): TypeTree => ({
  kind: 'named',
  at,
  path,
  args,
});
export const rootType = (text: string, args: TypeTree[], at: number): TypeTree =>
  namedType(['_root_', 'scala', text], args, at);

export const select = (qualifier: Term, member: string, at = qualifier.at): Select => ({
  kind: 'select',
  at,
  qualifier,
  name: member,
});

export const pathTerm = ([first, ...rest]: string[], at: number): Term =>
  rest.reduce((qualifier, member) => select(qualifier, member), name(first, at));

export function value(text: string, body: Term | undefined, at: number, parts: Partial<Member> = {}): Member {
  return { kind: 'val', at, name: text, modifiers: NO_MODIFIERS, typeParams: [], paramLists: [], body, ...parts };
}
