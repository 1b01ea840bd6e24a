// Window functions, over rows that are already sorted by their partition keys and then their order.
import { ColumnBuilder, type RecordColumn } from '../../rdd/records/column.ts';
import { argumentsOf, foldOf } from '../codegen/accumulation.ts';
import { projection } from '../codegen/programs.ts';
import {
  ASCENDING,
  windowParts,
  type AggregateCall,
  type Attribute,
  type Expr,
  type FunctionCall,
  type WindowCall,
} from '../expressions/expression.ts';
import type { WindowPartition } from '../functions/declaration.ts';
import { declarationOf } from '../functions/registry.ts';
import { addToTimestamp, partsOf } from '../functions/temporal-arithmetic.ts';
import { DOUBLE, isIntegral } from '../types/data-type.ts';
import { addMonths, MICROS } from '../values/calendar.ts';
import { directedComparator } from '../values/compare.ts';
import { add, toLong, type Long } from '../values/long.ts';
import { TimeZone } from '../values/time-zone.ts';
import type { Value } from '../values/value.ts';
import { Batch } from './batch.ts';
import { operator } from './operator.ts';
import { rowComparator } from './row-order.ts';

type WindowRun = (partition: WindowPartition, emit: (value: Value) => void) => void;
/** The first row of a row's frame, or the row after its last. It is asked in the order of the rows. */
type Edge = (row: number) => number;

/** Marks each row whose keys differ from those of the row before. */
function markChanges(changes: Uint8Array, keyBatch: Batch, keys: Expr[]): Uint8Array {
  const compare = rowComparator({ keys, directions: keys.map(() => ASCENDING) }, keyBatch.slots);
  for (let row = 1; row < changes.length; row++) if (!changes[row] && compare(row, row - 1) !== 0) changes[row] = 1;
  return changes;
}

function peersOf(changes: Uint8Array): Pick<WindowPartition, 'peerStart' | 'peerEnd'> {
  const { length } = changes;
  const [peerStart, peerEnd] = [new Int32Array(length), new Int32Array(length)];
  for (let row = 1; row < length; row++) peerStart[row] = changes[row] ? row : peerStart[row - 1];
  for (let row = length - 1, end = length; row >= 0; row--) {
    peerEnd[row] = end;
    if (changes[row]) end = row;
  }
  return { peerStart, peerEnd };
}

/** Moves a key by a range frame's offset. Months and days move the wall clock. */
function shifterOf(window: WindowCall, offset: number): (key: Long) => Long {
  const {
    call,
    orderBy: [{ type }],
  } = windowParts(window);
  const { interval } = window.frame;
  if (type.kind === 'decimal') return (key) => add(key, toLong(BigInt(Math.round(offset * 10 ** type.scale))));
  if (!interval)
    return isIntegral(type) && Number.isInteger(offset) ? (key) => add(key, offset) : (key) => Number(key) + offset;
  const parts = partsOf(offset, interval);
  if (type.kind === 'date')
    return (days) => addMonths(Number(days), parts[0]) + parts[1] + Number(parts[2]) / MICROS.day;
  const zone = TimeZone.forType(type, (call as AggregateCall).timeZone);
  return (instant) => addToTimestamp(instant, parts, zone);
}

function edgeOf(window: WindowCall, side: 'lower' | 'upper', partition: WindowPartition, key: RecordColumn): Edge {
  const { start, end, peerStart, peerEnd } = partition;
  const offset = window.frame[side];
  const peers = side === 'lower' ? peerStart : peerEnd;
  if (!Number.isFinite(offset)) return () => (offset < 0 ? start : end);
  if (window.frame.unit === 'rows')
    return (row) => Math.max(start, Math.min(end, row + offset + Number(side === 'upper')));
  if (offset === 0) return (row) => peers[row];
  const [{ ascending, nullsFirst }] = window.directions;
  const shifted = shifterOf(window, ascending ? offset : -offset);
  const compare = directedComparator(DOUBLE, { ascending, nullsFirst });
  let edge = start;
  return (row) => {
    if (key[row] === null) return peers[row];
    const bound = shifted(key[row] as Long);
    while (edge < end && compare(key[edge], bound) < Number(side === 'upper')) edge++;
    return edge;
  };
}

/** While a frame's start stays put, its state only takes in the new rows. */
function framedAggregate(window: WindowCall, call: AggregateCall, key: RecordColumn): WindowRun {
  const fold = foldOf(call);
  const { acceptsNull } = declarationOf(call);
  const count = argumentsOf(call).length;
  const include = (state: unknown, args: ArrayLike<Value>[], row: number): unknown => {
    if (call.filtered && args[count][row] !== true) return state;
    if (count === 1) return args[0][row] === null && !acceptsNull ? state : fold.add(state, args[0][row] as never);
    const values = args.slice(0, count).map((column) => column[row]);
    return values.includes(null) && !acceptsNull ? state : fold.add(state, ...(values as never[]));
  };
  return (partition, emit) => {
    const [lower, upper] = [edgeOf(window, 'lower', partition, key), edgeOf(window, 'upper', partition, key)];
    let [from, to] = [-1, -1];
    let state: unknown;
    let result: Value;
    for (let row = partition.start; row < partition.end; row++) {
      const start = lower(row);
      const end = upper(row);
      if (start !== from || end > to) {
        if (start !== from) [state, from, to] = [fold.zero(), start, start];
        while (to < end) state = include(state, partition.args, to++);
        result = fold.result ? fold.result(state) : state;
      }
      emit(result);
    }
  };
}

export const windowRows = operator('window', function* (scope, windows: WindowCall[], input: Attribute[]) {
  const all = Batch.concat(scope.input(), input.length);
  const evaluate = (exprs: Expr[]): Batch => projection(exprs, input).instantiate(scope.partition)(all);
  const { partitionBy, orderBy } = windowParts(windows[0]);
  const orderKeys = evaluate(orderBy);
  const starts = markChanges(new Uint8Array(all.length), evaluate(partitionBy), partitionBy);
  const peers = peersOf(markChanges(starts.slice(), orderKeys, orderBy));
  const columns = windows.map((window) => {
    const call = window.args[0] as AggregateCall | FunctionCall;
    const run =
      call.kind === 'aggregate'
        ? framedAggregate(window, call, orderKeys.columns()[0])
        : (declarationOf(call).window as WindowRun);
    const partition = { start: 0, end: 0, args: evaluate(call.args).columns(), ...peers };
    const values = new ColumnBuilder();
    const emit = (value: Value): void => values.push(value);
    for (; partition.start < all.length; partition.start = partition.end) {
      do partition.end++;
      while (partition.end < all.length && !starts[partition.end]);
      run(partition, emit);
    }
    return values.finish();
  });
  yield all.withSlots([...all.slots, ...columns]);
});
