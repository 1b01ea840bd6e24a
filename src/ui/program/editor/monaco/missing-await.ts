// Finds actions whose promise is used as if it were the result, or dropped.
import type { Checker, Compiler, Node } from './compiler-api.ts';

export interface MissingAwait {
  action: string;
  /** The action's name in the code. */
  start: number;
  end: number;
  fix: { at: number; insert: string }[];
}

function descendants(node: Node, found: Node[] = []): Node[] {
  node.forEachChild((child) => void descendants(child, found));
  found.push(node);
  return found;
}

export function findMissingAwaits(ts: Compiler, checker: Checker, file: Node): MissingAwait[] {
  const nodes = descendants(file);

  const isAction = (call: Node) =>
    checker.getTypeAtLocation(call).symbol?.name === 'Promise' &&
    checker.getResolvedSignature(call)?.declaration?.getSourceFile().fileName.includes('/shuffleboard/');

  function usesOf(name: Node): Node[] {
    const symbol = checker.getSymbolAtLocation(name);
    return nodes.filter(
      (node) =>
        node !== name &&
        ts.isIdentifier(node) &&
        node.getText() === name.getText() &&
        checker.getSymbolAtLocation(node) === symbol,
    );
  }

  /** Whether the promise is awaited, or passed to code that may await it. */
  function isHandled(node: Node, followVariable = true): boolean {
    const { parent } = node;
    if (
      ts.isParenthesizedExpression(parent) ||
      ts.isConditionalExpression(parent) ||
      ts.isArrayLiteralExpression(parent)
    ) {
      return isHandled(parent, followVariable);
    }
    if (ts.isPropertyAccessExpression(parent)) return ['then', 'catch', 'finally'].includes(parent.name!.getText());
    if (ts.isCallExpression(parent)) return /^Promise\.|\.push$/.test(parent.expression!.getText());
    if (ts.isVariableDeclaration(parent))
      return followVariable && usesOf(parent.name!).some((use) => isHandled(use, false));
    return [ts.isAwaitExpression, ts.isReturnStatement, ts.isArrowFunction, ts.isVoidExpression].some((is) =>
      is(parent),
    );
  }

  function fixFor(call: Node): MissingAwait['fix'] {
    const { parent } = call;
    const chained =
      (ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent)) && parent.expression === call;
    const fix = [{ at: call.getStart(), insert: chained ? '(await ' : 'await ' }];
    if (chained) fix.push({ at: call.getEnd(), insert: ')' });
    const owner = ts.findAncestor(call, ts.isFunctionLike);
    if (owner && !owner.modifiers?.some((modifier) => modifier.getText() === 'async')) {
      const last = owner.modifiers?.at(-1);
      fix.unshift(last ? { at: last.getEnd(), insert: ' async' } : { at: owner.getStart(), insert: 'async ' });
    }
    return fix;
  }

  return nodes
    .filter((node) => ts.isCallExpression(node) && isAction(node) && !isHandled(node))
    .map((call) => {
      const name = call.expression!.name ?? call.expression!;
      return { action: name.getText(), start: name.getStart(), end: name.getEnd(), fix: fixFor(call) };
    });
}
