// The first row of each key: the state is the keys that have been seen, each with the time at which to forget it.
import { errors } from '../../../messages/en/errors/queries.ts';
import { attributeOf } from '../../expressions/expression.ts';
import { typesOf } from '../../functions/declaration.ts';
import { namedOf, outputOf, type PlanOf } from '../../plan/plan.ts';
import { TIMESTAMP, type DataType } from '../../types/data-type.ts';
import { MICROS } from '../../values/calendar.ts';
import { add, type Long } from '../../values/long.ts';
import type { Value } from '../../values/value.ts';
import { refusal } from '../checks.ts';
import { eventTimeAmong, eventTimesOf, hasPassed, millisOf } from '../event-time.ts';
import type { Stateful } from './stateful.ts';
import { step } from './step.ts';
import { keyReader, type Entry, type Filing } from './table.ts';

interface Spec {
  keyTypes: DataType[];
  /** The position of the event time, or -1. */
  time: number;
  /** How long after that time a key is forgotten, if it ever is. */
  lifeMs: number | null;
}

const filing = ({ keyTypes }: Spec): Filing => ({ keyTypes, dueMs: (stored) => millisOf(stored.at(-1)) });

const advance = step('stream.deduplicate', filing, function* (input, { keyTypes, time, lifeMs }: Spec) {
  const [keyOf, width] = [keyReader(keyTypes), keyTypes.length];
  const expiryOf = (value: Value): Value =>
    lifeMs === null || value === null
      ? null
      : add((Array.isArray(value) ? value[1] : value) as Long, lifeMs * MICROS.millisecond);
  const seen = new Map<unknown, Entry & { stored: Value[] }>(
    input.state.map((stored) => [keyOf(stored.slice(0, width)), { fate: 'kept', stored }]),
  );
  for (const row of input.arrived[0]) {
    const keys = row.slice(0, width);
    const [key, stored] = [keyOf(keys), [...keys, expiryOf(row[time])]];
    const fate = hasPassed(row, time, input.lateMs) ? 'late' : seen.has(key) ? 'duplicate' : 'accepted';
    input.witness(fate, row);
    if (fate === 'late') yield { fate, stored };
    if (fate === 'accepted') seen.set(key, { fate: 'updated', stored, output: row });
  }
  for (const entry of seen.values())
    yield hasPassed(entry.stored, width, input.evictionMs) ? { ...entry, fate: 'evicted' } : entry;
});

export function deduplication(plan: PlanOf<'aggregate'>): Stateful {
  const [child] = plan.children;
  const times = eventTimesOf(child);
  const columns = namedOf(plan).map(({ id }) => outputOf(child).find((column) => column.id === id)!);
  const keys = columns.slice(0, plan.keyCount).map(attributeOf);
  const inKeys = eventTimeAmong(keys, times);
  const time = inKeys >= 0 ? inKeys : eventTimeAmong(columns, times);
  if (plan.isWithinWatermark && time < 0) throw refusal(errors.dropNeedsWatermark());
  const lifeMs = plan.isWithinWatermark ? times.get(columns[time].id)! : inKeys >= 0 ? 0 : null;
  const stored = [...keys, { name: 'expiresAt', type: TIMESTAMP }];
  return {
    operation: plan.isWithinWatermark ? 'StreamingDeduplicateWithinWatermark' : 'StreamingDeduplicate',
    operatorName: plan.isWithinWatermark ? 'dedupeWithinWatermark' : 'dedupe',
    inputs: [{ columns, keys, time, judged: time }],
    stored,
    view: {
      kind: 'deduplicate',
      columns: lifeMs ? stored : keys,
      keyCount: keys.length,
      cellsOf: (row) => row,
      spanOf: (row) => [lifeMs ?? 0, 0].map((before) => millisOf(row.at(-1)) - before),
    },
    followsWatermark: time >= 0,
    step: (context) => advance(context, { keyTypes: typesOf(keys), time, lifeMs }),
  };
}
