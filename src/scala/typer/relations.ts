// Which types are subtypes of which. Comparing with a variable bounds it, which is how type arguments are inferred.
import { isNumeric, isPrimitive, standard, widensTo } from './standard.ts';
import { baseType, classType, nameOf, typeText, UNKNOWN, type ClassType, type Type, type Variable } from './types.ts';

const resolved = (type: Type): Type => (type.kind === 'variable' && type.solution ? type.solution : type);

export const weaklyConforms = (a: Type, b: Type): boolean => widensTo(a, b) || conforms(a, b);

function boundAbove(variable: Variable, upper: Type): boolean {
  const fits =
    variable.lower.every((each) => conforms(each, upper)) && variable.weak.every((each) => weaklyConforms(each, upper));
  return fits && variable.upper.push(upper) > 0;
}

const boundBelow = (variable: Variable, lower: Type): boolean =>
  variable.upper.every((each) => conforms(lower, each)) && variable.lower.push(lower) > 0;

/** Whether a value of type `given` may stand where `wanted` is expected. */
export function conforms(given: Type, wanted: Type): boolean {
  const [a, b] = [resolved(given), resolved(wanted)];
  if (a === b || b.kind === 'unknown') return true;
  if (b.kind === 'variable') return a.kind === 'unknown' ? b.lower.push(a) > 0 : boundBelow(b, a);
  if (a.kind === 'variable') return boundAbove(a, b);
  if (a.kind === 'unknown' || nameOf(a) === 'Nothing' || nameOf(b) === 'Any') return true;
  if (a.kind === 'param' && b.kind === 'param' && a.symbol === b.symbol) return true;
  const lower = b.kind === 'param' ? b.symbol.lower() : undefined;
  if (lower && conforms(a, lower)) return true;
  if (a.kind === 'param') return conforms(a.symbol.upper() ?? standard('Any'), b);
  if (b.kind === 'param') return false;
  if (nameOf(a) === 'Null') return !isPrimitive(b) && nameOf(b) !== 'Nothing';
  if (b.symbol.modifiers.has('compound')) return b.symbol.parents().every((part) => conforms(a, part));
  const base = baseType(a, b.symbol);
  return (
    base !== undefined &&
    base.args.every((arg, at) => {
      const { variance } = b.symbol.typeParams[at];
      return (variance < 0 || conforms(arg, b.args[at])) && (variance > 0 || conforms(b.args[at], arg));
    })
  );
}

export const sameType = (a: Type, b: Type): boolean => conforms(a, b) && conforms(b, a);

/** Every case class has these, and nobody wants a list of them. */
const MARKERS = new Set(['Product', 'java.io.Serializable', 'Comparable']);

function commonClass(a: ClassType, b: ClassType, depth: number): Type {
  const shared = a.symbol.linearization().filter((each) => b.symbol.linearization().includes(each));
  const symbol = shared.find((each) => !MARKERS.has(nameOf(classType(each)))) ?? standard('Any').symbol;
  const [left, right] = [a, b].map((each) => baseType(each, symbol)?.args ?? []);
  const args = symbol.typeParams.map(({ variance }, at): Type => {
    if (variance > 0) return depth < 6 ? lub(left[at], right[at], depth + 1) : UNKNOWN;
    if (variance < 0) return conforms(left[at], right[at]) ? left[at] : right[at];
    return sameType(left[at], right[at]) ? left[at] : UNKNOWN;
  });
  return classType(symbol, ...args);
}

/** The most specific type that has the values of both. */
export function lub(a: Type, b: Type, depth = 0): Type {
  if (a.kind === 'unknown' || b.kind === 'unknown') return UNKNOWN;
  if (conforms(b, a)) return a;
  if (conforms(a, b)) return b;
  if (a.kind === 'class' && b.kind === 'class') return commonClass(a, b, depth);
  const widened = (type: Type): Type =>
    type.kind === 'class' ? type : (type.kind === 'param' && type.symbol.upper()) || standard('Any');
  return lub(widened(a), widened(b), depth + 1);
}

/** As `lub`, but numbers meet at the widest of them: `if (c) 1 else 0.5` is a Double. */
export function weakLub(types: Type[]): Type {
  const some = types.filter((type) => nameOf(type) !== 'Nothing');
  if (some.length === 0 || !some.every(isNumeric)) return some.reduce((a, b) => lub(a, b), standard('Nothing'));
  return some.reduce((a, b) => (weaklyConforms(b, a) ? a : weaklyConforms(a, b) ? b : standard('Int')));
}

export const mismatch = (found: Type, required: Type): string =>
  `type mismatch: found ${typeText(found)}, required ${typeText(required)}`;
