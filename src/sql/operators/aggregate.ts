import { SAMPLE_LIMIT, type RecordId } from '../../engine/events/records.ts';
import { toArray, toColumn } from '../../rdd/records/column.ts';
import { accumulation, GroupStates, type AggregateStep } from '../codegen/accumulation.ts';
import { projection } from '../codegen/programs.ts';
import type { Attribute, Expr } from '../expressions/expression.ts';
import { typesOf } from '../functions/declaration.ts';
import { zeroNormalizerOf } from '../values/compare.ts';
import { Batch } from './batch.ts';
import { firstRows, KeyTable } from './key-table.ts';
import { operator } from './operator.ts';

export interface Aggregation {
  input: Attribute[];
  keys: Expr[];
  steps: AggregateStep[];
  /** Otherwise it gives the aggregates' states, for a later step to merge. */
  isFinal: boolean;
  /** What it gives, computed from `columns`: the keys and then the aggregates. By default it gives those. */
  results?: { exprs: Expr[]; columns: Attribute[] };
}

/** Gives a row for each key, in the order that the keys first came. */
export const aggregateRows = operator('aggregate', function* (scope, aggregation: Aggregation) {
  const { input, keys, steps, isFinal, results } = aggregation;
  const evaluateKeys = projection(keys, input).instantiate(scope.partition);
  const accumulate = accumulation(steps, input).instantiate(scope.partition);
  const table = new KeyTable(typesOf(keys));
  const normalizers = typesOf(keys).map(zeroNormalizerOf);
  const states = steps.map((step) => new GroupStates(step));
  for (const own of states) own.grow(table.size);
  const keyBatches: Batch[] = [];
  const members: (RecordId | undefined)[][] = [];

  for (const batch of scope.input()) {
    const known = table.size;
    const keyBatch = evaluateKeys(batch);
    const groups = table.numberRows(keyBatch.slots, batch.length, true);
    const { size } = table;
    if (size > known) {
      const fresh = keyBatch.pick(firstRows(groups, known, size)).slots;
      const shown = normalizers.map((normalize, at) =>
        normalize ? toColumn(toArray(fresh[at].values).map(normalize)) : fresh[at].compact,
      );
      keyBatches.push(new Batch(size - known, shown));
      for (const own of states) own.grow(size);
    }
    accumulate(batch.slots, batch.length, groups, states);
    for (let row = 0; row < batch.length && (batch.origin?.index ?? 0) + row < SAMPLE_LIMIT; row++)
      (members[groups[row]] ??= []).push(batch.idOf(row));
  }
  const values = states.map((own) => own.finish(isFinal));
  const grouped = new Batch(table.size, [...Batch.concat(keyBatches, keys.length).slots, ...values]);
  const { slots } = results
    ? projection(results.exprs, results.columns).instantiate(scope.partition)(grouped)
    : grouped;
  yield new Batch(table.size, slots, (row) => members[row] ?? []);
});
