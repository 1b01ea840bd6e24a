import type { AnyNode, PrivateIdentifier } from 'acorn';
import type { Reference, Variable } from 'eslint-scope';
import { CAPTURED_THIS, type Capture } from '../engine/serialization/user-code.ts';
import { mutationAt } from './mutations.ts';
import { identifierOf, type ParsedSource } from './parse.ts';
import { type ClassNode, type ClosureNode, contains, isClass, isFunction, isLiteralMethod, keyName } from './syntax.ts';

/** How a name that the source does not declare reaches it. A true global has no entry, and is never captured. */
export type OuterNames = ReadonlyMap<string, 'value' | 'cell'>;

/** A captured variable and the places that use it. */
export interface CapturedVariable {
  capture: Capture;
  uses: AnyNode[];
}

/** The parts of a class that run once, on the driver. Executors get their outcome: the superclass and the statics. */
export function driverOnlyParts(node: ClosureNode): AnyNode[] {
  if (!isClass(node)) return [];
  const statics = node.body.body.filter(
    (member) => member.type === 'StaticBlock' || (member.type === 'PropertyDefinition' && member.static),
  );
  return node.superClass ? [node.superClass, ...statics] : statics;
}

export function privateMembers(node: ClassNode): { name: string; isStatic: boolean; isField: boolean }[] {
  return node.body.body.flatMap((member) =>
    member.type !== 'StaticBlock' && member.key.type === 'PrivateIdentifier'
      ? [{ name: `#${member.key.name}`, isStatic: member.static, isField: member.type === 'PropertyDefinition' }]
      : [],
  );
}

/** Whether functions could disagree about a variable if each had its own copy. */
function needsCell({ scope, defs: [definition], references }: Variable): boolean {
  const declaration = definition?.type === 'Variable' ? definition.parent.kind : undefined;
  // A later shell entry may assign to any top-level variable.
  if (scope.type === 'module' && (declaration === 'let' || declaration === 'var')) return true;
  return references.some((reference) => reference.isWrite() && reference.from.variableScope !== scope.variableScope);
}

/** Works out what each function and class of a source takes from its surroundings. */
export class CaptureAnalysis {
  private readonly parsed: ParsedSource;
  private readonly outer: OuterNames;
  private readonly thisUses = new Map<AnyNode, AnyNode[]>();
  private readonly refusals = new Map<AnyNode, string>();

  constructor(parsed: ParsedSource, outer: OuterNames) {
    this.parsed = parsed;
    this.outer = outer;
    for (const node of parsed.nodes) {
      if (node.type === 'ThisExpression') this.noteThis(node);
      else if (node.type === 'Super') this.noteInherited(node, '`super`');
      else if (node.type === 'MetaProperty') this.noteInherited(node, '`new.target`');
      else if (node.type === 'PrivateIdentifier') this.notePrivate(node);
    }
  }

  variablesOf(node: ClosureNode): CapturedVariable[] {
    const skipped = driverOnlyParts(node);
    const computedKeys = isClass(node) ? node.body.body.flatMap((member) => ('key' in member ? [member.key] : [])) : [];
    const variables = new Map<string, CapturedVariable>();
    const addUse = (name: string, cell: boolean, place: AnyNode): Capture => {
      const variable = variables.get(name) ?? { capture: cell ? { name, cell } : { name }, uses: [] };
      variables.set(name, variable);
      variable.uses.push(place);
      const mutation = mutationAt(this.parsed, place);
      if (mutation) (variable.capture.mutations ??= []).push(mutation);
      return variable.capture;
    };
    for (const reference of this.parsed.freeReferences(node)) {
      const identifier = identifierOf(reference);
      if (!this.isCaptured(reference) || skipped.some((part) => contains(part, identifier))) continue;
      const cell = reference.resolved ? needsCell(reference.resolved) : this.outer.get(identifier.name) === 'cell';
      const capture = addUse(identifier.name, cell, identifier);
      if (reference.isWrite()) capture.assigned = true;
      if (computedKeys.some((key) => contains(key, identifier))) capture.early = true;
    }
    for (const place of this.thisUses.get(node) ?? []) addUse(CAPTURED_THIS, false, place);
    return [...variables.values()];
  }

  /** What ties a function to its surroundings in a way that no copy can reproduce. */
  refusalOf(node: ClosureNode): string | undefined {
    const field = isClass(node) && privateMembers(node).find(({ isStatic, isField }) => isStatic && isField);
    if (field) return `the static private field \`${field.name}\``;
    const usesArguments = this.parsed.freeReferences(node).some(({ identifier }) => identifier.name === 'arguments');
    return usesArguments ? "the enclosing function's `arguments`" : this.refusals.get(node);
  }

  private isCaptured({ resolved, identifier: { name } }: Reference): boolean {
    return name !== 'arguments' && (resolved !== null || this.outer.has(name));
  }

  /** The arrow functions between `node` and what gives it its `this`, and that last. */
  private pathToOwner(node: AnyNode): { arrows: AnyNode[]; owner: AnyNode } {
    const arrows: AnyNode[] = [];
    for (const [ancestor, child] of this.parsed.ancestorsOf(node)) {
      const isInitializer = ancestor.type === 'PropertyDefinition' && ancestor.value === child;
      if (ancestor.type === 'ArrowFunctionExpression') arrows.push(ancestor);
      else if (isFunction(ancestor) || isInitializer || ancestor.type === 'StaticBlock')
        return { arrows, owner: ancestor };
    }
    return { arrows, owner: this.parsed.program };
  }

  private noteThis(node: AnyNode): void {
    for (const arrow of this.pathToOwner(node).arrows)
      this.thisUses.set(arrow, [...(this.thisUses.get(arrow) ?? []), node]);
  }

  private noteInherited(node: AnyNode, what: string): void {
    const { arrows, owner } = this.pathToOwner(node);
    for (const arrow of arrows) this.refusals.set(arrow, what);
    if (node.type === 'Super' && isLiteralMethod(this.parsed.parentOf(owner))) this.refusals.set(owner, what);
  }

  private notePrivate(node: PrivateIdentifier): void {
    const used = keyName(node, false);
    for (const [ancestor] of this.parsed.ancestorsOf(node)) {
      if (isClass(ancestor) && privateMembers(ancestor).some(({ name }) => name === used)) return;
      this.refusals.set(ancestor, `the private member \`${used}\``);
    }
  }
}
