// Writes classes and traits. A trait is a function from a class to a subclass, so `super` follows the linearization.
import { Unsupported } from '../scala-error.ts';
import { membersNamed } from '../typer/members.ts';
import { zeroOf } from '../typer/standard.ts';
import type { ClassSymbol, TermSymbol } from '../typer/symbols.ts';
import type { ClassBody, Definition, Statement } from '../typer/typed.ts';
import { isDeferred } from './blocking.ts';
import { baseName, discarding, functionBody, selfName, waiting, withName, type Emitter } from './emitter.ts';
import { applyDefaults, methodText, parameterNames } from './methods.ts';
import { isProperty, markOf, memberName, property } from './names.ts';
import { initialisation } from './uses.ts';

const keyOf = (member: TermSymbol): string => JSON.stringify(memberName(member));
const constructorOf = (symbol: ClassSymbol): TermSymbol => symbol.declared('this')[0];
export const definerName = ({ id }: ClassSymbol): string => `define$${id}`;

const superclassOf = (symbol: ClassSymbol): ClassSymbol =>
  symbol
    .linearization()
    .slice(1)
    .find(({ isTrait }) => !isTrait) as ClassSymbol;

/** The traits that its superclass lacks, in the order in which they are mixed in. */
function ownTraits(symbol: ClassSymbol): ClassSymbol[] {
  const inherited = superclassOf(symbol).linearization();
  return symbol
    .linearization()
    .slice(1)
    .filter((each) => !inherited.includes(each))
    .reverse();
}

/** An expression for what the class extends. */
export function baseOf({ out, names }: Emitter, symbol: ClassSymbol): string {
  const superclass = superclassOf(symbol);
  const { origin, name } = superclass;
  const base = origin ? out.helper(name === 'AnyRef' ? 'ScalaObject' : name, origin.module) : names.of(superclass);
  return ownTraits(symbol).reduce((inner, trait) => (trait.origin ? inner : `${definerName(trait)}(${inner})`), base);
}

/** Runs the constructor of the superclass, and then the bodies of the traits. */
export function inheritedInitialisers(emitter: Emitter, { symbol, superCall }: ClassBody, instance: string): string {
  if (symbol.isTrait) return '';
  const traits = ownTraits(symbol).filter(({ origin }) => !origin);
  const calls = [
    ...(superCall ? [initialisation(emitter, instance, superCall)] : []),
    ...traits.map((trait) => `${instance}.${memberName(constructorOf(trait))}()`),
  ];
  return calls.map((call) => `${waiting(emitter, call)};`).join('');
}

/** The statements between two methods make a part of the initialiser, so that all stays in the order of the source. */
export function partsOf(statements: Statement[]): (Statement | Statement[])[] {
  const parts: (Statement | Statement[])[] = [];
  for (const statement of statements) {
    const last = parts.at(-1);
    if (isDeferred(statement)) parts.push(statement);
    else if (Array.isArray(last)) last.push(statement);
    else parts.push([statement]);
  }
  return parts;
}

export function initialiserPart(
  emitter: Emitter,
  statements: Statement[],
  placeOf: (member: TermSymbol) => string,
): string {
  const { out } = emitter;
  const write = (statement: Statement): string => {
    if (statement.kind !== 'definition')
      return statement.kind === 'class' ? '' : emitter.statement(statement, discarding(emitter));
    const { symbol, body } = statement;
    return emitter.statement(body, {
      take: (value) => `${placeOf(symbol)} = ${withName(emitter, symbol, emitter.value(value))};`,
    });
  };
  return functionBody(emitter, statements.some(emitter.blocking.blocks), () =>
    statements.map((each) => out.mark(each.at) + write(each)).join(''),
  );
}

/** What every class of the program has: its name and its traits' marks, and what a case class is given. */
export function standardMembers({ out }: Emitter, symbol: ClassSymbol): string {
  const marks = (symbol.isTrait ? [symbol] : ownTraits(symbol).filter(({ origin }) => origin)).map(
    (trait) => `get ${markOf(trait)}() { return true; }`,
  );
  if (symbol.isTrait) return marks.join('');
  const isCase = symbol.modifiers.has('case');
  const given: Record<string, string> = {
    ...(isCase && {
      toString: `() { return ${out.helper('productText')}(this); }`,
      hashCode: `() { return ${out.helper('productHash')}(this); }`,
    }),
    ...(isCase && {
      equals: `(other) { return other instanceof this.constructor && ${out.helper('productsEqual')}(this, other); }`,
    }),
    // A task has a copy of an object, which is still the same object.
    ...(symbol.instance && { equals: '(other) { return other instanceof this.constructor; }' }),
  };
  const isUsers = (name: string): boolean =>
    membersNamed(symbol.linearization(), name).some((each) => !each.origin && !each.is('abstract'));
  const fields = symbol.instance ? [] : symbol.fields;
  const product = `get productPrefix() { return ${JSON.stringify(symbol.name)}; } get productValues() { return [${fields.map((field) => `this${property(memberName(field))}`)}]; }`;
  return [
    `get className() { return ${JSON.stringify(symbol.fullName.replace(/ \d+$/, '') + (symbol.instance ? '$' : ''))}; }`,
    ...marks,
    isCase ? product : '',
    ...Object.entries(given).flatMap(([name, text]) => (isUsers(name) ? [] : name + text)),
  ].join('');
}

const lazySlot = (member: TermSymbol): string => `${memberName(member)}$lazy`;

/** Fields that stay on the driver: those marked `@transient`, and RDDs and the like, which no task can use. */
function transientFields(symbol: ClassSymbol): string {
  const staysBehind = (member: TermSymbol): boolean => {
    const type = member.type();
    return (
      member.is('transient') ||
      (type.kind === 'class' &&
        type.symbol.linearization().some(({ origin, modifiers }) => origin && modifiers.has('driver')))
    );
  };
  const fields = symbol.members.filter(
    (member) => (member.kind === 'val' || member.kind === 'var') && !member.is('abstract') && staysBehind(member),
  );
  const names = fields.map((field) => JSON.stringify(field.is('lazy') ? lazySlot(field) : memberName(field)));
  return names.length > 0 ? `get transientFields() { return [...(super.transientFields ?? []), ${names}]; }` : '';
}

function methodOf(emitter: Emitter, definition: Definition, self: string): string {
  const { symbol, at } = definition;
  const head = `${emitter.out.mark(at)}${isProperty(symbol) ? 'get ' : ''}${keyOf(symbol)}`;
  if (symbol.name === 'this')
    return head + methodText(emitter, definition, self, `return ${selfName(symbol.owner as ClassSymbol)};`);
  if (!symbol.is('lazy')) return head + methodText(emitter, definition, self);
  const compute = `function ${methodText(emitter, definition)}`;
  return `${head}() {${self} return ${emitter.out.helper('lazyField')}(this, ${JSON.stringify(lazySlot(symbol))}, ${compute}); }`;
}

/** A function that makes the class from its base. Being a declaration, it can be called before its place. */
export function classText(emitter: Emitter, node: ClassBody): string {
  const { symbol, statements, defaults, at } = node;
  const { names, out, blocking } = emitter;
  const [constructor, instance] = [constructorOf(symbol), selfName(symbol)];
  const self = `const ${instance} = this;`;
  const placeOf = (member: TermSymbol): string => instance + property(memberName(member));
  const fields = symbol.members.filter(
    (member) => (member.kind === 'val' || member.kind === 'var') && !member.is('abstract') && !member.is('lazy'),
  );
  const odd = fields.find((field) => !isProperty(field));
  if (odd) throw new Unsupported(`Overriding the method ${odd.name} with a val`, at);

  const outer = emitter.selves;
  emitter.selves = [...outer, symbol];
  const parts = partsOf(statements);
  const partName = (index: number): string => `part$${symbol.id}$${index}`;
  const head = `${out.mark(at)}function ${definerName(symbol)}(${baseName(symbol)}) { return { ${JSON.stringify(symbol.name)}: class extends ${baseName(symbol)} {`;
  const initialiser = functionBody(emitter, blocking.initialiserBlocks(symbol), () =>
    [
      applyDefaults(emitter, defaults),
      ...constructor
        .paramLists()
        .flat()
        .map((param) => `${placeOf(symbol.declared(param.name)[0])} = ${names.of(param)};`),
      inheritedInitialisers(emitter, node, instance),
      ...parts.map((part, index) =>
        Array.isArray(part) ? `${waiting(emitter, `${instance}.${partName(index)}()`)};` : '',
      ),
      `return ${instance};`,
    ].join(''),
  );
  const members = parts.map((part, index) => {
    if (Array.isArray(part)) return `${partName(index)}() {${self}${initialiserPart(emitter, part, placeOf)}}`;
    return part.kind === 'definition' ? methodOf(emitter, part, self) : '';
  });
  emitter.selves = outer;
  return [
    head,
    ...fields.map(
      (field) => `${keyOf(field)} = ${field.is('parameter') ? 'undefined' : out.fill(zeroOf(field.type()), [])};`,
    ),
    standardMembers(emitter, symbol),
    transientFields(symbol),
    `${memberName(constructor)}(${parameterNames(emitter, constructor)}) {${self}${initialiser}}`,
    ...members,
    `} }[${JSON.stringify(symbol.name)}]; }`,
  ].join('');
}
