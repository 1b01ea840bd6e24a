// Writes an object. Its members are variables and functions beside it; its instance has only what it inherits.
import { overridden } from '../typer/members.ts';
import { zeroOf } from '../typer/standard.ts';
import type { ClassSymbol, TermSymbol } from '../typer/symbols.ts';
import type { ClassBody, Statement } from '../typer/typed.ts';
import { isDeferred } from './blocking.ts';
import { definerName, inheritedInitialisers, initialiserPart, partsOf, standardMembers } from './classes.ts';
import { baseName, functionBody, holderName, waiting, type Emitter } from './emitter.ts';
import { isProperty, memberName } from './names.ts';

const starterName = ({ id }: ClassSymbol): string => `start$${id}`;
const isStored = (member: TermSymbol): boolean =>
  (member.kind === 'val' || member.kind === 'var') && !member.is('lazy');

export const isInert = ({ symbol, statements }: ClassBody): boolean =>
  statements.every(isDeferred) &&
  symbol
    .linearization()
    .every((each) => each === symbol || (each.origin && each.isTrait) || each.name.startsWith('Any'));

/** Declares what holds the object and its values. */
export function objectVariables({ out, names }: Emitter, symbol: ClassSymbol): string {
  const holder = holderName(symbol);
  const fields = symbol.members
    .filter(isStored)
    .map(
      (member) =>
        `, ${names.of(member)} = new ${out.helper('StaticField')}(${holder}, ${out.fill(zeroOf(member.type()), [])})`,
    );
  return `const ${holder} = new ${out.helper('ObjectHolder')}(${names.of(symbol)}, ${starterName(symbol)})${fields.join('')};`;
}

/** Lets the methods of its traits, and of the library, reach a member that overrides theirs. */
function forwarder({ names }: Emitter, member: TermSymbol): string {
  const [key, variable] = [JSON.stringify(memberName(member)), names.of(member)];
  if (!isProperty(member) && member.kind === 'def') return `${key}(...args) { return ${variable}(...args); }`;
  const read = isStored(member) ? `${variable}.value` : member.kind === 'def' ? `${variable}()` : `${variable}.get()`;
  if (!isProperty(member)) return `${key}() { return ${read}; }`;
  return `get ${key}() { return ${read}; }${member.kind === 'var' ? `set ${key}(value) { ${read} = value; }` : ''}`;
}

/** `define` writes a method, a lazy value or a nested class as it would outside any object. */
export function objectText(emitter: Emitter, node: ClassBody, define: (statement: Statement) => string): string {
  const { symbol, statements, at } = node;
  const { names, out, blocking } = emitter;
  const parts = partsOf(statements);
  const partName = (index: number): string => `part$${symbol.id}$${index}`;
  const forwarders = symbol.members
    .filter((member) => member.kind !== 'object' && overridden(member).length > 0)
    .map((member) => forwarder(emitter, member));
  const name = JSON.stringify(symbol.name);
  const head = `${out.mark(at)}function ${definerName(symbol)}(${baseName(symbol)}) { return { ${name}: class extends ${baseName(symbol)} {${standardMembers(emitter, symbol)}${forwarders.join('')}} }[${name}]; }`;
  const start = functionBody(
    emitter,
    blocking.initialiserBlocks(symbol),
    () =>
      inheritedInitialisers(emitter, node, 'instance$') +
      parts.map((part, index) => (Array.isArray(part) ? `${waiting(emitter, `${partName(index)}()`)};` : '')).join(''),
  );
  const members = parts.map((part, index) =>
    Array.isArray(part)
      ? `function ${partName(index)}() {${initialiserPart(emitter, part, (member) => `${names.of(member)}.value`)}}`
      : define(part),
  );
  return `${head}function ${starterName(symbol)}(instance$) {${start}}${members.join('')}`;
}
