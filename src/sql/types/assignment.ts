// Which values may be stored in a column of another type.
import { widerType } from './coercion.ts';
import { innerTypes, isDatetime, isInterval, isNested, isNumeric, sameType, type DataType } from './data-type.ts';

type Rule = (from: DataType, to: DataType) => boolean;

/** Applies a rule for single values at every depth. Anything simple can be stored as a string. */
function atEveryDepth(rule: Rule): Rule {
  const holds: Rule = (from, to) => {
    if (from.kind === 'void' || sameType(from, to)) return true;
    if (!isNested(from) && !isNested(to))
      return to.kind === 'string' || (isInterval(from) ? from.kind === to.kind : rule(from, to));
    const [given, wanted] = [innerTypes(from), innerTypes(to)];
    const isAlike = from.kind === to.kind && from.kind !== 'udt' && given.length === wanted.length;
    return isAlike && given.every((inner, at) => holds(inner, wanted[at]));
  };
  return holds;
}

const areKin: Rule = (from, to) => (isNumeric(from) && isNumeric(to)) || (isDatetime(from) && isDatetime(to));

/** Spark's ANSI policy: a number may be rounded, but a string is never parsed. */
export const canAssign = atEveryDepth(areKin);

/** Whether nothing can be lost. */
export const canUpCast = atEveryDepth(
  (from, to) => areKin(from, to) && sameType(widerType(from, to, false) ?? from, to),
);
