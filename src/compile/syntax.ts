/** Questions about, and edits to, the syntax tree that both texts of a function need. */
import type * as acorn from 'acorn';
import type { AnyNode, Identifier } from 'acorn';
import { CELL_KEY } from '../engine/serialization/user-code.ts';
import type { ParsedSource } from './parse.ts';

export type ClassNode = acorn.ClassDeclaration | acorn.AnonymousClassDeclaration | acorn.ClassExpression;
export type FunctionNode =
  | acorn.FunctionDeclaration
  | acorn.AnonymousFunctionDeclaration
  | acorn.FunctionExpression
  | acorn.ArrowFunctionExpression;
export type ClosureNode = ClassNode | FunctionNode;

export function isClass(node: AnyNode): node is ClassNode {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression';
}

export function isFunction(node: AnyNode): node is FunctionNode {
  return ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression'].includes(node.type);
}

/** A method, getter or setter of an object literal. */
export function isLiteralMethod(node: AnyNode): node is acorn.Property {
  return node.type === 'Property' && (node.method || node.kind !== 'init');
}

export function contains(outer: AnyNode, inner: AnyNode): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The name in `.name`, `name:` or `['name']`; null if it is computed. */
export function keyName(key: AnyNode, computed: boolean): string | null {
  if (key.type === 'Literal') return String(key.value);
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Identifier' && !computed ? key.name : null;
}

/** The name that JavaScript gives an anonymous function or class for standing where it does. */
export function inferredName(parsed: ParsedSource, node: ClosureNode): string | null {
  const parent = parsed.parentOf(node);
  switch (parent.type) {
    case 'VariableDeclarator':
      return keyName(parent.id, false);
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      return keyName(parent.left, false);
    case 'Property':
    case 'PropertyDefinition':
      return keyName(parent.key, parent.computed);
    default:
      return null;
  }
}

/** What to put around an anonymous function or class to name it. */
export function naming(name: string | null): [before: string, after: string] {
  const key = JSON.stringify(name);
  return name === null || name === '__proto__' ? ['', ''] : [`{ ${key}: `, ` }[${key}]`];
}

/** What replaces `identifier` where its variable is a cell. */
export function cellAccess(parsed: ParsedSource, identifier: Identifier): string {
  let parent = parsed.parentOf(identifier);
  if (parent.type === 'AssignmentPattern' && parent.left === identifier) parent = parsed.parentOf(parent);
  const key = parent.type === 'Property' && parent.shorthand ? `${identifier.name}: ` : '';
  return `${key}${identifier.name}.${CELL_KEY}`;
}

/** The line breaks of some text that is being removed, so that later lines keep their numbers. */
export function lineBreaksOf(text: string): string {
  return text.replace(/./g, '');
}
