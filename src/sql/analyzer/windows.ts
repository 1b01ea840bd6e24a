import { errors } from '../../messages/en/errors/sql.ts';
import { AnalysisException } from '../errors.ts';
import { isCall } from '../expressions/build.ts';
import { textOf } from '../expressions/expression-text.ts';
import {
  alias,
  attributeOf,
  windowParts,
  type Alias,
  type Direction,
  type Expr,
  type WindowFrame,
} from '../expressions/expression.ts';
import { contains, keyOf, mapArgs } from '../expressions/traverse.ts';
import { mismatch } from '../functions/declaration.ts';
import { declarationOf } from '../functions/registry.ts';
import { planNode, type Plan } from '../plan/plan.ts';
import { isDatetime, isNumeric } from '../types/data-type.ts';
import { aggregatingWindow } from './user-aggregates.ts';

const needsWindow = (expr: Expr): boolean => expr.kind === 'function' && Boolean(declarationOf(expr).window);

export const hasWindow = (expr: Expr): boolean => contains(expr, ({ kind }) => kind === 'window');

function defaultFrame(call: Expr, isOrdered: boolean): WindowFrame {
  const [, offset] = call.args;
  if ((isCall(call, 'lag') || isCall(call, 'lead')) && offset.kind === 'literal') {
    const row = Number(offset.value) * (isCall(call, 'lag') ? -1 : 1);
    return { unit: 'rows', lower: row, upper: row };
  }
  if (!isOrdered) return { unit: 'rows', lower: -Infinity, upper: Infinity };
  return { unit: needsWindow(call) && !isCall(call, 'cume_dist') ? 'rows' : 'range', lower: -Infinity, upper: 0 };
}

export function windowCall(
  call: Expr,
  partitionBy: Expr[],
  order: { keys: Expr[]; directions: Direction[] },
  given?: WindowFrame,
): Expr {
  if (call.kind === 'udf' && call.udf.isAggregate) {
    return aggregatingWindow(call, (rows) => windowCall(rows, partitionBy, order, given));
  }
  const { keys, directions } = order;
  const frame = given ?? defaultFrame(call, keys.length > 0);
  if (call.kind === 'aggregate' && call.distinct) {
    const message = errors.distinctWindow(textOf(call));
    throw new AnalysisException('DISTINCT_WINDOW_FUNCTION_UNSUPPORTED', message);
  }
  if (call.kind !== 'aggregate' && !needsWindow(call)) {
    throw new AnalysisException(
      'UNSUPPORTED_EXPR_FOR_WINDOW',
      `Expression "${textOf(call)}" not supported within a window function.`,
    );
  }
  if (needsWindow(call) && keys.length === 0) {
    throw new AnalysisException('WINDOW_FUNCTION_FRAME_NOT_ORDERED', errors.unorderedWindow(textOf(call)));
  }
  const own = defaultFrame(call, true);
  if (needsWindow(call) && (frame.unit !== own.unit || frame.lower !== own.lower || frame.upper !== own.upper)) {
    throw new AnalysisException('INVALID_WINDOW_FRAME', errors.ownFrame(textOf(call)));
  }
  if (
    frame.lower > frame.upper &&
    (frame.texts ? !frame.texts.includes('CURRENT ROW') : frame.lower * frame.upper !== 0)
  )
    throw mismatch('SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON', errors.backwardFrame());
  if (frame.interval && (frame.unit === 'rows' || !keys.every(({ type }) => isDatetime(type))))
    throw mismatch(
      'RANGE_FRAME_INVALID_TYPE',
      'Only a range frame over dates or timestamps can be bounded by intervals.',
    );
  const hasOffset = [frame.lower, frame.upper].some((bound) => bound !== 0 && Number.isFinite(bound));
  if (
    frame.unit === 'range' &&
    hasOffset &&
    (keys.length !== 1 || !(isNumeric(keys[0].type) || isDatetime(keys[0].type)))
  ) {
    throw mismatch('RANGE_FRAME_INVALID_TYPE', errors.rangeFrameOrder());
  }
  return {
    kind: 'window',
    args: [call, ...partitionBy, ...keys],
    directions,
    frame,
    type: call.type,
    nullable: call.nullable,
  };
}

/** Moves the window calls out of some expressions into nodes above `input`, one for each partitioning and order. */
export function extractWindows<Item extends Expr>(input: Plan, exprs: Item[]): [Plan, Item[]] {
  let plan = input;
  let count = 0;
  let remaining = exprs;
  // A call inside another must be computed first, so each round takes the innermost ones.
  while (remaining.some(hasWindow)) {
    const groups = new Map<string, Alias[]>();
    const extract = (expr: Expr): Expr => {
      if (expr.kind !== 'window' || expr.args.some(hasWindow)) return mapArgs(expr, extract);
      const { partitionBy, orderBy } = windowParts(expr);
      const key =
        JSON.stringify([partitionBy, orderBy].map((keys) => keys.map((each) => keyOf(each)))) +
        JSON.stringify(expr.directions);
      const column = alias(expr, `_we${count++}`);
      groups.set(key, [...(groups.get(key) ?? []), column]);
      return attributeOf(column);
    };
    remaining = remaining.map(extract) as Item[];
    for (const calls of groups.values()) plan = planNode('window', [plan], { exprs: calls });
  }
  const stray = remaining.find((expr) => contains(expr, needsWindow));
  if (stray) {
    throw new AnalysisException('WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE', errors.needsOver(textOf(stray)));
  }
  return [plan, remaining];
}
