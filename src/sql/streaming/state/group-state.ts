// `applyInPandasWithState` and Scala's `mapGroupsWithState`: the state is what the user's function has left for each key, and when that times out.
// The function's side of the contract is in pyspark/sql/streaming/state.py and scala/spark/sql/group-state.ts.
import { errors } from '../../../messages/en/errors/queries.ts';
import type { Attribute, BatchSettings, UserCall, UserFunction } from '../../expressions/expression.ts';
import { typesOf } from '../../functions/declaration.ts';
import { Batch } from '../../operators/batch.ts';
import type { GroupStateUse, PlanOf } from '../../plan/plan.ts';
import { BINARY, BOOLEAN, LONG, TIMESTAMP, type DataType } from '../../types/data-type.ts';
import { MICROS } from '../../values/calendar.ts';
import type { Value } from '../../values/value.ts';
import { refusal, wrongMode, type OutputMode } from '../checks.ts';
import { eventTimeAmong, eventTimesOf, hasPassed } from '../event-time.ts';
import type { Stateful } from './stateful.ts';
import { step, type StepInput } from './step.ts';
import { keyReader, type Entry, type Filing } from './table.ts';

/** After a call's keys: the state, its timeout, whether that has come, the batch's time and the watermark. */
const CALL_TYPES = [BINARY, LONG, BOOLEAN, LONG, LONG];

/** A row is the keys and then the input's columns. */
interface Spec {
  udf: UserFunction;
  types: DataType[];
  keyCount: number;
  timeout: GroupStateUse['timeout'];
  /** The position of the event time, or -1. */
  time: number;
  settings: BatchSettings;
}

interface Group {
  keys: Value[];
  state: Value;
  timeoutMs: Value;
  rows: Value[][];
  isCalled: boolean;
}

/** Calls the function for some groups. A call's first row is its new state and timeout, and the others are results. */
function* callFor(groups: Group[], hasTimedOut: boolean, input: StepInput, spec: Spec): Iterable<Entry> {
  if (groups.length === 0) return;
  const { udf, types, keyCount, time, settings } = spec;
  const callTypes = [...types.slice(0, keyCount), ...CALL_TYPES];
  const times = [input.timestampMs, time < 0 ? null : input.evictionMs];
  const calls = groups.map(({ keys, state, timeoutMs }) => [...keys, state, timeoutMs, hasTimedOut, ...times]);
  let end = 0;
  const bounds = groups.flatMap(({ rows }) => [end, (end += rows.length)]);
  const arrived = groups.flatMap(({ rows }) => rows.splice(0));
  const sides = [
    { rows: Batch.ofRows(arrived, types.length), bounds },
    { rows: Batch.ofRows(calls, callTypes.length), bounds: groups.flatMap((_, at) => [at, at + 1]) },
  ];
  for (const { rows, lengths } of udf.perPartition!([sides], [types, callTypes], settings)) {
    const results = rows.rows();
    let start = 0;
    for (const [at, length] of lengths.entries()) {
      const [[, state, timeoutMs], ...given] = results.slice(start, (start += length));
      Object.assign(groups[at], { state, timeoutMs, isCalled: true });
      for (const output of given) yield { fate: 'passing', output };
    }
  }
}

const filing = ({ types, keyCount }: Spec): Filing => ({
  keyTypes: types.slice(0, keyCount),
  dueMs: (stored) => Number(stored.at(-1) ?? Infinity),
});

const advance = step('stream.groupState', filing, function* (input, spec: Spec) {
  const { types, keyCount, timeout, time } = spec;
  const keyOf = keyReader(types.slice(0, keyCount));
  const groups = new Map<unknown, Group>();
  const groupOf = (row: Value[], [state = null, timeoutMs = null]: Value[] = []): Group => {
    const keys = row.slice(0, keyCount);
    const key = keyOf(keys);
    if (!groups.has(key)) groups.set(key, { keys, state, timeoutMs, rows: [], isCalled: false });
    return groups.get(key)!;
  };
  const byEventTime = timeout === 'EventTimeTimeout';
  for (const row of input.state) groupOf(row, row.slice(keyCount));
  for (const row of input.arrived[0]) {
    const isLate = byEventTime && hasPassed(row, time, input.lateMs);
    input.witness(isLate ? 'late' : 'accepted', row);
    if (isLate) yield { fate: 'late' };
    else groupOf(row).rows.push(row);
  }
  const all = [...groups.values()];
  const withRows = all.filter(({ rows }) => rows.length > 0);
  yield* callFor(withRows, false, input, spec);
  const nowMs = byEventTime ? input.evictionMs : input.timestampMs;
  const timedOut = all.filter(({ timeoutMs }) => timeoutMs !== null && Number(timeoutMs) < nowMs);
  yield* callFor(timedOut, true, input, spec);
  for (const { keys, state, timeoutMs, isCalled } of all) {
    const isGone = state === null && timeoutMs === null;
    yield { fate: isGone ? 'evicted' : isCalled ? 'updated' : 'kept', stored: [...keys, state, timeoutMs] };
  }
});

export function groupState(plan: PlanOf<'mapBatches'>, mode: OutputMode, settings: BatchSettings): Stateful {
  const [{ udf, args }, { timeout, outputMode }] = [plan.exprs[0] as UserCall, plan.state!];
  const [columns, { keyCount }] = [args as Attribute[], plan.sides![0]];
  const [keys, time] = [columns.slice(0, keyCount), eventTimeAmong(columns, eventTimesOf(plan.children[0]))];
  const name = plan.name.includes('Pandas') ? 'applyInPandasWithState' : 'flatMapGroupsWithState';
  if (outputMode !== mode) throw wrongMode(mode, `${name} in ${outputMode} mode`, 'Give the query the same mode.');
  if (timeout === 'EventTimeTimeout' && time < 0) throw refusal(errors.timeoutNeedsWatermark());
  const spec = { udf, types: typesOf(columns), keyCount, timeout, time, settings };
  return {
    operation: plan.name,
    inputs: [{ columns, keys, time, judged: timeout === 'EventTimeTimeout' ? time : -1 }],
    operatorName: name,
    stored: [...keys, { name: 'value', type: BINARY }, { name: 'timeoutMs', type: LONG }],
    view: {
      kind: 'groups',
      columns: [...keys, { name: 'timeout', type: TIMESTAMP }],
      keyCount,
      cellsOf: (row) => [...row.slice(0, keyCount), row.at(-1) && Number(row.at(-1)) * MICROS.millisecond],
    },
    followsWatermark: timeout === 'EventTimeTimeout',
    followsClock: timeout === 'ProcessingTimeTimeout',
    step: (context) => advance(context, spec),
  };
}
