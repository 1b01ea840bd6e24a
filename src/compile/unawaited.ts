/** A promise that is used as if it were its result says that `await` is missing, instead of giving a wrong answer. */
import type { AnyNode, CallExpression } from 'acorn';
import { errors } from '../messages/en/errors/compile.ts';
import type { ParsedSource } from './parse.ts';
import { keyName } from './syntax.ts';

/** Where a call's result goes on unread, or is properly waited for. */
const PASSES_IT_ON = ['AwaitExpression', 'ExpressionStatement', 'ReturnStatement', 'ArrowFunctionExpression'];

export function usesResult(parsed: ParsedSource, call: CallExpression): boolean {
  if (call.callee.type === 'Super' || PASSES_IT_ON.includes(parsed.parentOf(call).type)) return false;
  // A wrapper inside `a?.b().c` would stop it from being cut short.
  const [outside] = [...parsed.ancestorsOf(call)].find(([{ type }]) => !/^(Member|Call)Expression$/.test(type))!;
  return outside.type !== 'ChainExpression';
}

/** What is called, as JavaScript's own errors quote it: `rdd.count`, or `map(...).count`. */
export function calleeText(node: AnyNode, isNearest = true): string {
  if (node.type === 'CallExpression') return `${calleeText(node.callee, false)}(...)`;
  if (node.type !== 'MemberExpression') return keyName(node, false) ?? '(...)';
  const name = keyName(node.property, node.computed) ?? '[...]';
  return isNearest ? `${calleeText(node.object)}.${name}` : name;
}

export function guardPromise(promise: Promise<unknown>, callee: string, line: number): void {
  if (Object.getPrototypeOf(promise) !== Promise.prototype) return;
  const advice = errors.missingAwait(line, callee);
  const printable = Object.create(Promise.prototype, {
    [Symbol.for('nodejs.util.inspect.custom')]: { value: () => `Promise { ${advice} }` },
  });
  const guard = new Proxy(printable, {
    get(target, key, receiver) {
      const isMisuse =
        typeof key === 'string' ? !(key in target) : key === Symbol.iterator || key === Symbol.toPrimitive;
      if (isMisuse) throw new TypeError(advice);
      return Reflect.get(target, key, receiver);
    },
  });
  Object.setPrototypeOf(promise, guard);
}
