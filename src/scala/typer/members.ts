// Finds the members of a type, and their types as seen from it.
import type { ClassSymbol, TermSymbol, TypeSymbol } from './symbols.ts';
import { baseType, classType, ownType, substitute, type ClassType, type Type } from './types.ts';

/** The class whose members a value of this type has. */
export function classOf(type: Type): ClassType | undefined {
  if (type.kind === 'class') return type;
  const upper = type.kind === 'param' ? type.symbol.upper() : undefined;
  return upper && classOf(upper);
}

const parametersOf = (symbol: TermSymbol): TermSymbol[] =>
  symbol
    .paramLists()
    .flat()
    .filter((param) => !param.is('implicit'));

/** Whether the two, which have one name, take the same arguments. A type parameter is like any class. */
export function overrides(member: TermSymbol, inherited: TermSymbol): boolean {
  const [own, others] = [parametersOf(member), parametersOf(inherited)];
  const isAlike = (a: Type, b: Type): boolean => a.kind !== 'class' || b.kind !== 'class' || a.symbol === b.symbol;
  return own.length === others.length && own.every((param, at) => isAlike(param.type(), others[at].type()));
}

export const isPrivate = (member: TermSymbol): boolean => member.is('private') || member.name === 'this';

export function overridden(member: TermSymbol): TermSymbol[] {
  if (!member.owner || isPrivate(member)) return [];
  const ancestors = member.owner.linearization().slice(1);
  return ancestors
    .flatMap((each) => each.declared(member.name))
    .filter((each) => !isPrivate(each) && overrides(member, each));
}

/** The overloads of a name. A subclass of the library adds its own in front, to be tried first. */
export function membersNamed(classes: readonly ClassSymbol[], name: string): TermSymbol[] {
  const found: TermSymbol[] = [];
  for (const owner of classes) {
    const isHidden = (member: TermSymbol): boolean =>
      (isPrivate(member) && owner !== classes[0]) || found.some((own) => !own.origin && overrides(own, member));
    found.push(...owner.declared(name).filter((member) => !isHidden(member)));
  }
  return found;
}

export const membersOf = (type: Type, name: string): TermSymbol[] =>
  membersNamed(classOf(type)?.symbol.linearization() ?? [], name);

export function typeMemberOf(type: Type, name: string): TypeSymbol | undefined {
  const classes = classOf(type)?.symbol.linearization() ?? [];
  return classes.find(({ types }) => types.has(name))?.types.get(name);
}

/** In the library's declarations, `Self` is the receiver's type and `CC[B]` the same collection of other items. */
function withReceiver(type: Type, receiver: ClassType): Type {
  if (type.kind !== 'class') return type;
  const args = type.args.map((arg) => withReceiver(arg, receiver));
  const { fullName } = type.symbol;
  if (fullName === 'scala.Self') {
    const alias = typeMemberOf(receiver, 'Self');
    return alias?.kind === 'alias' ? substitute(alias.type(), receiver.symbol.typeParams, receiver.args) : receiver;
  }
  const fits = (each: ClassSymbol): boolean =>
    each.typeParams.length === args.length &&
    each.origin !== undefined &&
    !each.modifiers.has('case') &&
    each.extends('scala.collection.IterableOps');
  return classType((fullName === 'scala.CC' && receiver.symbol.linearization().find(fits)) || type.symbol, ...args);
}

/** A type from the signature of `member`, with its class's type parameters as the receiver has them. */
export function seenFrom(receiver: Type | undefined, { owner }: TermSymbol, type: Type): Type {
  const whole = receiver && classOf(receiver);
  if (!whole || !owner) return type;
  const own = owner.origin ? withReceiver(type, ownType(whole.symbol)) : type;
  const params = [...owner.typeParams, ...(owner.origin ? whole.symbol.typeParams : [])];
  return substitute(own, params, [...(baseType(whole, owner)?.args ?? []), ...whole.args]);
}
