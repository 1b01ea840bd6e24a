// Marks each place that changes what an object holds, so that a task which gets there by any way can say so.
import type { TermSymbol } from '../typer/symbols.ts';
import type { Expr } from '../typer/typed.ts';
import type { Emitter } from './emitter.ts';
import { isStatic } from './names.ts';

const CHANGING =
  /^(\+\+?=:?|--?=|(add|subtract)(One|All)?|(ap|pre)pend(All)?|put|update|getOrElseUpdate|insert|remove|(en|de)queue|push|pop|clear)$/;

export const changesReceiver = ({ origin, name }: TermSymbol): boolean =>
  origin?.module === 'scala' && CHANGING.test(name);

/** The value of an object that `place` is, or is a part of. */
function memberHolding(place: Expr | undefined): TermSymbol | undefined {
  if (place?.kind !== 'use') return undefined;
  const { symbol, receiver } = place;
  if (symbol.origin) return symbol.name === 'apply' ? memberHolding(receiver) : undefined;
  if (symbol.kind !== 'val' && symbol.kind !== 'var') return undefined;
  return isStatic(symbol) ? symbol : memberHolding(receiver);
}

/** `code` changes `place`. */
export function noticingChange({ out }: Emitter, place: Expr | undefined, code: string): string {
  const member = memberHolding(place);
  if (!member) return code;
  return `(${out.helper('noticeChange')}(${JSON.stringify(`${member.owner?.name}.${member.name}`)}), ${code})`;
}
