// How long a row must wait for its partners, by what a join's condition says of the two event times.
import { evaluate } from '../../codegen/evaluate.ts';
import { literal, type Attribute, type Expr } from '../../expressions/expression.ts';
import { contains, readsOnly, substitute } from '../../expressions/traverse.ts';
import { MICROS } from '../../values/calendar.ts';

const SOME_TIME = Date.UTC(2001, 0, 15) * MICROS.millisecond;

const isInMicros = ({ type }: Expr): boolean => type.kind === 'timestamp' || type.kind === 'dayTime';

/** A month has no fixed length. */
const isShift = (expr: Expr): boolean => (expr.kind === 'literal' ? expr.type.kind !== 'yearMonth' : isInMicros(expr));

/** The wait in milliseconds, if the comparison comes to `own + wait >= other`. Trying a few times shows that. */
function waitIn(comparison: Expr, own: Attribute, other: Attribute): number | undefined {
  if (comparison.kind !== 'function' || !/^[<>]=?$/.test(comparison.name)) return undefined;
  const { name, args } = comparison;
  if (!readsOnly(comparison, [own, other]) || args.some((arg) => contains(arg, (part) => !isShift(part))))
    return undefined;
  const marginAt = (ownShift: number, otherShift: number): number => {
    const times = new Map([
      [own.id, literal(SOME_TIME + ownShift, own.type)],
      [other.id, literal(SOME_TIME + otherShift, other.type)],
    ]);
    const [left, right] = args.map((arg) => Number(evaluate(substitute(arg, times))));
    return name.startsWith('>') ? left - right : right - left;
  };
  const margin = marginAt(0, 0);
  if (marginAt(1, 0) !== margin + 1 || marginAt(0, 1) !== margin - 1) return undefined;
  return Math.ceil(margin / MICROS.millisecond) + Number(name.endsWith('='));
}

/** A row can be forgotten once the watermark is so many milliseconds past its time. Null if it never can. */
export function longestWait(conditions: Expr[], own?: Attribute, other?: Attribute): number | null {
  if (own?.type.kind !== 'timestamp' || other?.type.kind !== 'timestamp') return null;
  const waits = conditions.flatMap((condition) => waitIn(condition, own, other) ?? []);
  return waits.length > 0 ? Math.max(...waits) : null;
}
