// Rewrites for-comprehensions and definitions by pattern as Scala's specification does.
import { apply, block, freshName, name, select, unit, value } from './build.ts';
import type { Member, Pattern, Term } from './tree.ts';

export type Enumerator =
  | { kind: 'generator' | 'definition'; pattern: Pattern; value: Term }
  | { kind: 'guard'; value: Term };

function boundNames(pattern: Pattern): { name: string; at: number }[] {
  if (pattern.kind === 'bind') return [pattern, ...boundNames(pattern.pattern)];
  return pattern.kind === 'tuple' || pattern.kind === 'extract' ? pattern.items.flatMap(boundNames) : [];
}

const isVariable = (pattern: Pattern): pattern is Pattern & { kind: 'bind' } =>
  pattern.kind === 'bind' && pattern.pattern.kind === 'any';

const alwaysMatches = (pattern: Pattern): boolean =>
  pattern.kind === 'tuple'
    ? pattern.items.every(alwaysMatches)
    : pattern.kind === 'bind'
      ? pattern.pattern.kind === 'typed' || alwaysMatches(pattern.pattern)
      : pattern.kind === 'any';

/** `val (a, b) = body`, as one definition for each name. `parts` has the modifiers and the declared type. */
export function definitionsOf(pattern: Pattern, body: Term | undefined, parts: Partial<Member> = {}): Member[] {
  const { at } = pattern;
  if (isVariable(pattern)) return [value(pattern.name, body, at, parts)];
  const names = boundNames(pattern);
  const whole = freshName('parts');
  const given = body ?? unit(at);
  const subject: Term = parts.type ? { kind: 'ascription', at, value: given, type: parts.type } : given;
  // Two more items, since a tuple has at least that many.
  const items = [...names.map((each) => name(each.name, each.at)), unit(at), unit(at)];
  const matched: Term = { kind: 'match', at, subject, cases: [{ pattern, body: { kind: 'tuple', at, items } }] };
  return [
    value(whole, matched, at, { ...parts, kind: 'val', type: undefined }),
    ...names.map((each, index) =>
      value(each.name, select(name(whole, at), `_${index + 1}`), each.at, { ...parts, type: undefined }),
    ),
  ];
}

function functionOf(pattern: Pattern, body: Term, otherwise?: Term): Term {
  const { at } = pattern;
  const rest = otherwise && !alwaysMatches(pattern) ? [{ pattern: { kind: 'any' as const, at }, body: otherwise }] : [];
  return { kind: 'cases', at, cases: [{ pattern, body }, ...rest] };
}

const call = (target: Term, method: string, fn: Term): Term => apply(select(target, method), fn);

export function forLoop([first, ...rest]: Enumerator[], body: Term): Term {
  const inner = rest.length > 0 ? forLoop(rest, body) : body;
  const { at } = first.value;
  if (first.kind === 'guard') return { kind: 'if', at, condition: first.value, yes: inner, no: unit(at) };
  if (first.kind === 'definition') return block([...definitionsOf(first.pattern, first.value), inner], at);
  return call(first.value, 'foreach', functionOf(first.pattern, inner, unit(at)));
}

export function forYield([first, ...rest]: Enumerator[], body: Term): Term {
  const { pattern, value: source } = first as Enumerator & { kind: 'generator' };
  if (alwaysMatches(pattern)) return yieldFrom(pattern, source, rest, body);
  const truth = (holds: boolean): Term => ({ kind: 'literal', at: source.at, type: 'Boolean', value: holds });
  return yieldFrom(pattern, call(source, 'withFilter', functionOf(pattern, truth(true), truth(false))), rest, body);
}

function yieldFrom(pattern: Pattern, source: Term, enumerators: Enumerator[], body: Term): Term {
  const [next, ...rest] = enumerators;
  const { at } = pattern;
  if (!next) return call(source, 'map', functionOf(pattern, body));
  if (next.kind === 'generator') return call(source, 'flatMap', functionOf(pattern, forYield(enumerators, body)));
  if (next.kind === 'guard')
    return yieldFrom(pattern, call(source, 'withFilter', functionOf(pattern, next.value)), rest, body);
  const item = freshName('item');
  const pair: Term = { kind: 'tuple', at, items: [name(item, at), next.value] };
  const paired = call(source, 'map', functionOf({ kind: 'bind', at, name: item, pattern }, pair));
  return yieldFrom({ kind: 'tuple', at, items: [pattern, next.pattern] }, paired, rest, body);
}
