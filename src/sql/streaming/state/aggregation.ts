// A running aggregate: the state is a row of keys and of aggregates' states for each group.
import { errors } from '../../../messages/en/errors/queries.ts';
import { foldOf } from '../../codegen/accumulation.ts';
import {
  alias,
  attributeOf,
  unaliased,
  type AggregateCall,
  type Expr,
  type Named,
} from '../../expressions/expression.ts';
import { textOf } from '../../expressions/expression-text.ts';
import { typesOf, type Fold } from '../../functions/declaration.ts';
import { aggregateRows } from '../../operators/aggregate.ts';
import { namedOf, type PlanOf } from '../../plan/plan.ts';
import type { DataType } from '../../types/data-type.ts';
import { simpleString } from '../../types/type-text.ts';
import type { Long } from '../../values/long.ts';
import type { Value } from '../../values/value.ts';
import { refusal, wrongMode, type OutputMode } from '../checks.ts';
import { eventTimeAmong, eventTimesOf, hasPassed, isWindowType, millisOf, recordTimeOf } from '../event-time.ts';
import type { Stateful, StateView } from './stateful.ts';
import { step } from './step.ts';
import { keyReader, type Entry, type Filing } from './table.ts';

/** `time` and `session` are positions among the keys, or -1. */
interface Spec {
  keyTypes: DataType[];
  calls: AggregateCall[];
  mode: OutputMode;
  time: number;
  session: number;
}

interface Group {
  keys: Value[];
  states: unknown[];
  isUpdated: boolean;
}

function absorb(group: Group, states: unknown[], folds: Fold<unknown>[]): void {
  group.states = folds.map((fold, at) => fold.merge(group.states[at], states[at]));
}

/** Merges the sessions of each key that overlap or touch. */
function mergeSessions(groups: Group[], { keyTypes, session }: Spec, folds: Fold<unknown>[]): Group[] {
  const keyOf = keyReader(keyTypes.toSpliced(session, 1));
  const spanOf = ({ keys }: Group): Long[] => keys[session] as Long[];
  const latest = new Map<unknown, Group>();
  return groups
    .sort((a, b) => Number(spanOf(a)[0]) - Number(spanOf(b)[0]))
    .filter((group) => {
      const key = keyOf(group.keys.toSpliced(session, 1));
      const open = latest.get(key);
      if (!open || spanOf(group)[0] > spanOf(open)[1]) return latest.set(key, group);
      if (spanOf(group)[1] > spanOf(open)[1]) open.keys[session] = [spanOf(open)[0], spanOf(group)[1]];
      absorb(open, group.states, folds);
      open.isUpdated ||= group.isUpdated;
      return false;
    });
}

/** All the sessions of a key are filed together, since they may merge. */
function filing({ keyTypes, time, session }: Spec): Filing {
  const keysOf = <Item>(row: Item[]): Item[] => row.filter((_, at) => at < keyTypes.length && at !== session);
  return { keyTypes: keysOf(keyTypes), storedKey: keysOf, arrivedKey: keysOf, dueMs: (row) => millisOf(row[time]) };
}

const advance = step('stream.aggregate', filing, function* ({ state, arrived, lateMs, evictionMs }, spec: Spec) {
  const { keyTypes, calls, mode, time, session } = spec;
  const [folds, keyOf, width] = [calls.map(foldOf), keyReader(keyTypes), keyTypes.length];
  const [groups, late] = [new Map<unknown, Group>(), new Map<unknown, Entry>()];
  const groupOf = (keys: Value[]): Group => {
    const key = keyOf(keys);
    if (!groups.has(key)) groups.set(key, { keys, states: folds.map((fold) => fold.zero()), isUpdated: false });
    return groups.get(key)!;
  };
  for (const row of state) absorb(groupOf(row.slice(0, width)), row.slice(width), folds);
  if (width === 0) groupOf([]).isUpdated = true;
  for (const row of arrived[0]) {
    const keys = row.slice(0, width);
    if (hasPassed(keys, time, lateMs)) late.set(keyOf(keys), { fate: 'late', stored: row });
    else absorb(Object.assign(groupOf(keys), { isUpdated: true }), row.slice(width), folds);
  }
  const all = [...groups.values()];
  for (const { keys, states, isUpdated } of session < 0 ? all : mergeSessions(all, spec, folds)) {
    const isClosed = hasPassed(keys, time, evictionMs);
    const isGiven = mode === 'complete' || (mode === 'append' ? isClosed : isUpdated);
    const finished = (form: 'result' | 'shipped'): Value[] => [
      ...keys,
      ...folds.map((fold, at) => (fold[form] ? fold[form](states[at]) : states[at])),
    ];
    const output = isGiven ? finished('result') : undefined;
    yield { fate: isClosed ? 'evicted' : isUpdated ? 'updated' : 'kept', output, stored: finished('shipped') };
  }
  yield* late.values();
});

function check({ calls, keyTypes, mode, time, session }: Spec): void {
  if (calls.some(({ distinct }) => distinct)) throw refusal(errors.distinctAggregate());
  if (mode === 'append' && time < 0) {
    const advice = 'Group by a window over the column of withWatermark, or use update or complete mode.';
    throw wrongMode(mode, 'streaming aggregations without watermark', advice);
  }
  if (session >= 0 && mode === 'update') throw wrongMode(mode, 'session windows', errors.useAppendOrComplete());
  if (session >= 0 && keyTypes.length === 1) throw refusal(errors.sessionNeedsKey());
}

/** The state is shown as the result so far. */
function viewOf(columns: Named[], { keyTypes, calls, time, session }: Spec): StateView {
  const [folds, keyCount, window] = [calls.map(foldOf), keyTypes.length, keyTypes.findIndex(isWindowType)];
  const resultOf = (fold: Fold<unknown>, state: Value): Value =>
    fold.result ? fold.result(fold.merge(fold.zero(), state)) : state;
  return {
    kind: session < 0 ? 'aggregate' : 'session',
    columns,
    keyCount,
    cellsOf: (row) => row.map((value, at) => (at < keyCount ? value : resultOf(folds[at - keyCount], value))),
    spanOf: (row) => ((row[window] as Value[] | null) ?? [row[time], row[time]]).map(millisOf),
  };
}

export function aggregation(plan: PlanOf<'aggregate'>, mode: OutputMode): Stateful {
  const [child] = plan.children;
  const [keys, results] = [namedOf(plan).slice(0, plan.keyCount), namedOf(plan).slice(plan.keyCount)];
  // The arguments are computed by an ordinary projection, so they can be all that one allows.
  const columns: Named[] = [...keys];
  const columnFor = (arg: Expr): Expr =>
    arg.kind === 'literal' ? arg : attributeOf(columns[columns.push(alias(arg, textOf(arg))) - 1]);
  const calls = results.map(unaliased).map((call) => ({ ...call, args: call.args.map(columnFor) }) as AggregateCall);
  const sessionId = child.kind === 'project' && child.mergesSessions ? namedOf(child).at(-1)?.id : undefined;
  const times = eventTimesOf(child);
  const spec: Spec = {
    keyTypes: typesOf(keys),
    calls,
    mode,
    time: mode === 'complete' ? -1 : eventTimeAmong(keys, times),
    session: keys.findIndex(({ id }) => id === sessionId),
  };
  check(spec);
  const recordTime = recordTimeOf(child);
  const time = recordTime ? columns.push(alias(recordTime, recordTime.name)) - 1 : -1;
  const [input, keyColumns] = [columns.map(attributeOf), keys.map(attributeOf)];
  const operator = aggregateRows({ input, keys: keyColumns, steps: calls.map((call) => ({ call })), isFinal: false });
  const combine = { operator, output: namedOf(plan).map(attributeOf) };
  const states = calls.map(({ name, args }) => ({ name: `${name}(${typesOf(args).map(simpleString)})`, type: null }));
  return {
    operation: spec.session < 0 ? 'StateStoreSave' : 'SessionWindowStateStoreSave',
    operatorName: spec.session < 0 ? 'stateStoreSave' : 'sessionWindowStateStoreSaveExec',
    inputs: [{ columns, combine, keys: keyColumns.filter((_, at) => at !== spec.session), time, judged: spec.time }],
    stored: [...keyColumns, ...states],
    view: viewOf(namedOf(plan), spec),
    givesAll: mode === 'complete',
    followsWatermark: mode !== 'complete' && times.size > 0,
    step: (context) => advance(context, spec),
  };
}
