import type { AnyNode } from 'acorn';
import { simple } from 'acorn-walk';
import MagicString from 'magic-string';
import { REMAINDER } from '../engine/serialization/remainder.ts';
import { CAPTURED_THIS, SUPERCLASS, type UserCode } from '../engine/serialization/user-code.ts';
import { type CaptureAnalysis, type CapturedVariable, driverOnlyParts, privateMembers } from './captures.ts';
import type { ParsedSource } from './parse.ts';
import {
  cellAccess,
  type ClosureNode,
  inferredName,
  isClass,
  isLiteralMethod,
  lineBreaksOf,
  naming,
} from './syntax.ts';

/** Starts with a name, as `import` does: a bracket would continue a line that has no semicolon. */
const REFUSED_IMPORT = `Object(async () => { throw new Error('import() cannot run in a task. Import at the top instead.') })`;

/** Everything that an executor needs to make a function or class again. */
export function userCodeOf(parsed: ParsedSource, node: ClosureNode, analysis: CaptureAnalysis): UserCode {
  const variables = analysis.variablesOf(node);
  return {
    source: parsed.source,
    range: parsed.rangeOf(node),
    text: shippedText(parsed, node, variables),
    captures: variables.map(({ capture }) => capture),
    refusal: analysis.refusalOf(node),
    ...(isClass(node) && {
      isClass: true,
      privateMember: privateMembers(node).find(({ isStatic }) => !isStatic)?.name,
    }),
  };
}

function shippedText(parsed: ParsedSource, node: ClosureNode, variables: CapturedVariable[]): string {
  const text = new MagicString(parsed.textOf(node));
  const replace = ({ start, end }: Pick<AnyNode, 'start' | 'end'>, content: string): void => {
    text.update(start - node.start, end - node.start, content + lineBreaksOf(parsed.js.slice(start, end)));
  };
  for (const { capture, uses } of variables) {
    for (const use of uses) {
      if (use.type !== 'Identifier') replace(use, CAPTURED_THIS);
      else if (capture.cell) replace(use, cellAccess(parsed, use));
    }
  }
  for (const { start, end } of parsed.dynamicImports) {
    if (node.start <= start && end <= node.end) replace({ start, end: start + 'import'.length }, REFUSED_IMPORT);
  }
  callRemainder(text, node);
  for (const part of driverOnlyParts(node)) replace(part, isClass(node) && part === node.superClass ? SUPERCLASS : ';');

  if (node.id && node.type !== 'FunctionDeclaration') return text.toString();
  // A declared function calls itself through its variable, which may have been given a wrapper since.
  if (node.id) replace(node.id, '');
  if (!isClass(node) && isLiteralMethod(parsed.parentOf(node))) {
    text.prepend(`${node.async ? 'async ' : ''}function${node.generator ? '*' : ''}`);
  }
  const [before, after] = naming(node.id?.name ?? inferredName(parsed, node));
  return before + text.toString() + after;
}

const UP_TO_OPERATOR = /^(?:\/\*[^]*?\*\/|\/\/.*|[^%])*/;

/** Rewrites `a % b` as a call of its quicker equivalent. */
function callRemainder(text: MagicString, node: ClosureNode): void {
  const dropped = driverOnlyParts(node);
  simple(node, {
    BinaryExpression({ operator, left, right, start, end }) {
      if (operator !== '%' || dropped.some((part) => part.start <= start && end <= part.end)) return;
      const gap = text.original.slice(left.end - node.start, right.start - node.start);
      const at = left.end - node.start + (UP_TO_OPERATOR.exec(gap)?.[0].length ?? 0);
      text.prependRight(start - node.start, ` ${REMAINDER}(`);
      text.update(at, at + 1, ',').appendLeft(end - node.start, ')');
    },
  });
}
