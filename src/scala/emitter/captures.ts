// What Scala's closure would hold, which is what Spark tries to serialise. It may be more than JavaScript's needs.
import { isPrimitive, isTop } from '../typer/standard.ts';
import type { ClassSymbol, TermSymbol } from '../typer/symbols.ts';
import { readOf, walk, type Expr, type Statement } from '../typer/typed.ts';
import type { Type } from '../typer/types.ts';
import type { Emitter } from './emitter.ts';

function mayBeUnserializable(type: Type): boolean {
  if (type.kind !== 'class') return true;
  const { symbol, args } = type;
  if (!symbol.origin) return true;
  if (isTop(type) || ['SparkContext', 'StreamingContext', 'Iterator', 'Source'].includes(symbol.name)) return true;
  // The data of an RDD or a broadcast is not in the closure.
  return !isPrimitive(type) && symbol.origin.module === 'scala' && args.some(mayBeUnserializable);
}

function declaredBy(node: Statement): (TermSymbol | ClassSymbol)[] {
  if (node.kind === 'lambda') return node.params;
  if (node.kind === 'definition') return [node.symbol, ...node.symbol.paramLists().flat()];
  if (node.kind === 'class')
    return [node.symbol, ...node.symbol.declared('this').flatMap((each) => each.paramLists().flat())];
  if (node.kind !== 'match' && node.kind !== 'try') return [];
  return node.cases.flatMap(({ subject, steps }) => [
    subject,
    ...steps.flatMap((step) => ('symbol' in step ? step.symbol : [])),
  ]);
}

/** The captured values that might not be serializable, by name. */
export function doubtfulCaptures(closure: Expr, { localMethods, selves }: Emitter): [name: string, value: Expr][] {
  const declared = new Set<object>();
  const used = new Map<TermSymbol | ClassSymbol, Expr>();
  const visit = (node: Statement): void => {
    for (const symbol of declaredBy(node)) declared.add(symbol);
    if (node.kind === 'this' && selves.includes(node.symbol)) used.set(node.symbol, node);
    if (node.kind !== 'use' || node.symbol.owner || node.symbol.kind === 'object' || used.has(node.symbol)) return;
    used.set(node.symbol, readOf(node.symbol, closure.at));
    const method = localMethods.get(node.symbol);
    if (method) walk(method, visit);
  };
  walk(closure, visit);
  return [...used].flatMap(([symbol, value]): [string, Expr][] => {
    const isValue =
      symbol.kind === 'class' ||
      (symbol.kind !== 'def' && !symbol.mode && !symbol.is('lazy') && !symbol.is('transient'));
    const isDoubtful = isValue && !declared.has(symbol) && mayBeUnserializable(value.type);
    return isDoubtful ? [[symbol.kind === 'class' ? 'this' : symbol.name, value]] : [];
  });
}
