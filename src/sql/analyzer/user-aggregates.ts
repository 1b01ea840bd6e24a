import { typedAggregate, typedCall } from '../expressions/build.ts';
import { callText, textOf } from '../expressions/expression-text.ts';
import type { Expr, UserCall, UserFunction } from '../expressions/expression.ts';
import { arrayOf, structOf } from '../types/data-type.ts';

/** An aggregate's function is called on the list of each group's arguments, so it works wherever `collect_list` does. */
export function aggregatingCall(udf: UserFunction, args: Expr[]): UserCall {
  const row = structOf(args.map(({ type }, at) => ({ name: `_${at}`, dataType: type, nullable: true })));
  const rows = typedAggregate('collect_list', arrayOf(row), [typedCall('struct', row, args, false)], false);
  const label = callText(
    udf.name,
    args.map((arg) => textOf(arg)),
  );
  return { kind: 'udf', udf, args: [rows], type: udf.returns, nullable: true, label };
}

/** `over` puts a window on a built-in aggregate. */
export function aggregatingWindow(call: UserCall, over: (rows: Expr) => Expr): Expr {
  const window = over(call.args[0]);
  return { ...call, args: [window], label: textOf({ ...window, args: window.args.with(0, call) }) };
}
