// A join of two streams: the state is the rows of both sides that may still find a partner.
import { errors } from '../../../messages/en/errors/queries.ts';
import { selection } from '../../codegen/programs.ts';
import { unsupported } from '../../errors.ts';
import { allOf, conjunctsOf, isCall } from '../../expressions/build.ts';
import { alias, attributeOf, type Attribute, type Expr } from '../../expressions/expression.ts';
import { textOf } from '../../expressions/expression-text.ts';
import { contains, readsOnly, referencesOf } from '../../expressions/traverse.ts';
import { typesOf } from '../../functions/declaration.ts';
import { Batch } from '../../operators/batch.ts';
import { keepsUnmatched, outputOf, type JoinType, type PlanOf } from '../../plan/plan.ts';
import { BOOLEAN, field, INT, STRING, structOf, TIMESTAMP, type DataType } from '../../types/data-type.ts';
import type { Value } from '../../values/value.ts';
import { refusal, wrongMode, type OutputMode } from '../checks.ts';
import { endOf, eventTimeAmong, eventTimesOf, hasPassed, millisOf } from '../event-time.ts';
import { longestWait } from './join-range.ts';
import type { Stateful, StateView } from './stateful.ts';
import { step } from './step.ts';
import { keyReader, type Fate, type Filing } from './table.ts';

/** A side's rows are its own columns and then the keys. Positions are in those, or -1. */
interface Side {
  columns: Attribute[];
  time: number;
  /** A row is evicted when the watermark is `waitMs` past this column. */
  expiry: number;
  waitMs: number;
  isOuter: boolean;
}

interface Spec {
  sides: Side[];
  keyTypes: DataType[];
  condition: Expr | undefined;
  isSemi: boolean;
}

interface Held {
  side: number;
  row: Value[];
  isMatched: boolean;
  fate: Fate;
}

const ownValues = ({ side, row }: Held, { sides }: Spec): Value[] => row.slice(0, sides[side].columns.length);

/** The pairs with equal keys of which at least one row is new, the left row first. */
function candidates(held: Held[], { sides, keyTypes }: Spec): Held[][] {
  const keyOf = keyReader(keyTypes);
  const tables = sides.map(() => new Map<unknown, Held[]>());
  return held.flatMap((own) => {
    const keys = own.row.slice(-keyTypes.length);
    if (own.fate === 'late' || keys.includes(null)) return [];
    const key = keyOf(keys);
    if (!tables[own.side].get(key)?.push(own)) tables[own.side].set(key, [own]);
    const partners = own.fate === 'updated' ? (tables[1 - own.side].get(key) ?? []) : [];
    return partners.map((other) => (own.side === 0 ? [own, other] : [other, own]));
  });
}

function storedOf({ side, row, isMatched }: Held): Value[] {
  return [side, isMatched, side === 0 ? row : null, side === 1 ? row : null];
}

const heldOf = ([side, isMatched, left, right]: Value[]): Held =>
  ({ side, isMatched, row: left ?? right, fate: 'kept' }) as Held;

const expiryMs = ({ side, row }: Held, { sides }: Spec): number =>
  millisOf(row[sides[side].expiry]) + sides[side].waitMs;

function filing(spec: Spec): Filing {
  const { keyTypes } = spec;
  const arrivedKey = (row: Value[]): Value[] => row.slice(-keyTypes.length);
  const storedKey = (stored: Value[]): Value[] => arrivedKey(heldOf(stored).row);
  return { keyTypes, arrivedKey, storedKey, dueMs: (stored) => expiryMs(heldOf(stored), spec) };
}

const advance = step('stream.join', filing, function* (input, spec: Spec) {
  const { state, arrived, lateMs, evictionMs, partition, witness } = input;
  const { sides, condition, isSemi } = spec;
  const held = [
    ...state.map(heldOf),
    ...arrived.flatMap((rows, side) =>
      rows.map((row): Held => {
        const isLate = hasPassed(row, sides[side].time, lateMs);
        witness(isLate ? 'late' : 'accepted', row, side);
        return { side, row, isMatched: false, fate: isLate ? 'late' : 'updated' };
      }),
    ),
  ];
  const pairs = candidates(held, spec);
  const joined = pairs.map((pair) => pair.flatMap((own) => ownValues(own, spec)));
  const columns = sides.flatMap((side) => side.columns);
  const select = condition && selection(condition, columns).instantiate(partition);
  for (const at of select ? select(Batch.ofRows(joined, columns.length)) : joined.keys()) {
    const [left, right] = pairs[at];
    if (!isSemi || !left.isMatched) yield { fate: 'passing', output: isSemi ? ownValues(left, spec) : joined[at] };
    left.isMatched = right.isMatched = true;
  }
  for (const own of held) {
    const { expiry, waitMs, isOuter } = sides[own.side];
    const isEvicted = own.fate !== 'late' && hasPassed(own.row, expiry, evictionMs - waitMs);
    const padded = (side: Side, at: number): Value[] =>
      at === own.side ? ownValues(own, spec) : side.columns.map(() => null);
    const output = isEvicted && isOuter && !own.isMatched ? sides.flatMap(padded) : undefined;
    yield { fate: isEvicted ? 'evicted' : own.fate, stored: storedOf(own), output };
  }
});

/** The two sides of an equality between the inputs, the left first. */
function keyPairOf(condition: Expr, outputs: Attribute[][]): Expr[] | undefined {
  if (!isCall(condition, '=') || condition.args.some((arg) => referencesOf([arg]).length === 0)) return undefined;
  return [condition.args, condition.args.toReversed()].find((pair) =>
    pair.every((key, side) => readsOnly(key, outputs[side])),
  );
}

function check(type: JoinType, mode: OutputMode, { sides, keyTypes, condition, isSemi }: Spec): void {
  if (mode !== 'append') throw wrongMode(mode, errors.streamJoin(), errors.useAppend());
  if (type === 'anti') throw refusal('An anti join with a stream on the right is not supported.');
  if (keyTypes.length === 0) throw refusal('Stream-stream join without equality predicate is not supported.');
  if (condition && contains(condition, ({ kind }) => kind === 'udf' || kind === 'subquery'))
    throw unsupported('A user-defined function or a subquery in the condition of a join of two streams');
  const waiting = sides.filter(({ isOuter }, side) => isOuter || (isSemi && side === 0));
  if (waiting.length > 0 && waiting.every(({ expiry }) => expiry < 0)) {
    throw refusal(
      `A ${type} join between two streams is not supported without a watermark in the join keys, or watermarks and a range of time in the condition.`,
    );
  }
}

/** A row is shown by its side, its keys and its time, from which it waits until it is evicted. */
function viewOf(keys: Expr[], spec: Spec): StateView {
  const timeOf = ({ side, row }: Held): Value => row[spec.sides[side].time] ?? null;
  const columns = [
    { name: 'side', type: STRING },
    ...keys.map((key) => ({ name: textOf(key), type: key.type })),
    { name: 'time', type: TIMESTAMP },
    { name: 'matched', type: BOOLEAN },
  ];
  return {
    kind: 'join',
    columns,
    keyCount: columns.length - 1,
    cellsOf(stored) {
      const held = heldOf(stored);
      return [['left', 'right'][held.side], ...held.row.slice(-keys.length), endOf(timeOf(held)), held.isMatched];
    },
    spanOf: (stored) => [millisOf(timeOf(heldOf(stored))), expiryMs(heldOf(stored), spec)],
  };
}

export function streamJoin({ type, exprs, children }: PlanOf<'join'>, mode: OutputMode): Stateful {
  const [outputs, times] = [children.map(outputOf), children.map(eventTimesOf)];
  const conditions = conjunctsOf(exprs[0]);
  const others = conditions.filter((condition) => !keyPairOf(condition, outputs));
  const pairs = conditions.map((condition) => keyPairOf(condition, outputs)).filter((pair) => pair !== undefined);
  const keys = outputs.map((_, side) => pairs.map((pair) => alias(pair[side], 'key')));
  const timeKey = Math.max(...keys.map((own, side) => eventTimeAmong(own, times[side])));
  const timeAt = outputs.map((columns, side) => eventTimeAmong(columns, times[side]));
  const sides = outputs.map((columns, side): Side => {
    const [time, isOuter] = [timeAt[side], keepsUnmatched(type, side === 0 ? 'left' : 'right')];
    if (timeKey >= 0) return { columns, time, isOuter, expiry: columns.length + timeKey, waitMs: 0 };
    const waitMs = longestWait(others, columns[time], outputs[1 - side][timeAt[1 - side]]);
    return { columns, time, isOuter, expiry: waitMs === null ? -1 : time, waitMs: waitMs ?? 0 };
  });
  const spec = { sides, keyTypes: typesOf(keys[0]), condition: allOf(others), isSemi: type === 'semi' };
  check(type, mode, spec);
  const inputs = outputs.map((own, side) => ({
    columns: [...own, ...keys[side]],
    keys: keys[side].map(attributeOf),
    time: timeAt[side],
    judged: timeAt[side],
  }));
  const [left, right] = inputs.map(({ columns }) => structOf(columns.map((own) => field('', own.type))));
  return {
    operation: 'StreamingSymmetricHashJoin',
    operatorName: 'symmetricHashJoin',
    inputs,
    stored: [
      { name: 'side', type: INT },
      { name: 'matched', type: BOOLEAN },
      { name: 'left', type: left },
      { name: 'right', type: right },
    ],
    view: viewOf(
      pairs.map(([left]) => left),
      spec,
    ),
    followsWatermark: sides.some(({ expiry }) => expiry >= 0),
    step: (context) => advance(context, spec),
  };
}
