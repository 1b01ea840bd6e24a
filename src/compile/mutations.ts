import type { AnyNode } from 'acorn';
import type { Mutation } from '../engine/serialization/user-code.ts';
import type { ParsedSource } from './parse.ts';
import { keyName } from './syntax.ts';

const MUTATING_METHODS = new Set(
  'push pop shift unshift splice sort reverse fill copyWithin set add delete clear'.split(' '),
);

function isAssignedTo(node: AnyNode, parent: AnyNode, grandparent: AnyNode): boolean {
  switch (parent.type) {
    case 'AssignmentExpression':
    case 'AssignmentPattern':
    case 'ForInStatement':
    case 'ForOfStatement':
      return parent.left === node;
    case 'UpdateExpression':
    case 'ArrayPattern':
    case 'RestElement':
      return true;
    case 'UnaryExpression':
      return parent.operator === 'delete';
    case 'Property':
      return parent.value === node && grandparent.type === 'ObjectPattern';
    default:
      return false;
  }
}

/** Follows `variable.a[b].get(c)…` outwards, to see whether it ends in an assignment or a call such as `push`. */
export function mutationAt(parsed: ParsedSource, variable: AnyNode): Mutation | undefined {
  const path: Mutation['path'] = [];
  for (const [parent, node] of parsed.ancestorsOf(variable)) {
    if (parent.type === 'MemberExpression' && parent.object === node) {
      path.push(keyName(parent.property, parent.computed));
    } else if (parent.type === 'CallExpression' && parent.callee === node) {
      const method = path.pop() ?? '';
      if (method !== 'get') return MUTATING_METHODS.has(method) ? { path, byMethod: true } : undefined;
      path.push(null);
    } else if (parent.type !== 'ChainExpression') {
      const isChange = path.length > 0 && isAssignedTo(node, parent, parsed.parentOf(parent));
      return isChange ? { path: path.slice(0, -1), byMethod: false } : undefined;
    }
  }
  return undefined;
}
