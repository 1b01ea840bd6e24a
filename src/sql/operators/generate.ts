import { joinArrays, toColumn } from '../../rdd/records/column.ts';
import { projection } from '../codegen/programs.ts';
import type { Attribute, FunctionCall } from '../expressions/expression.ts';
import { declarationOf } from '../functions/registry.ts';
import type { Value } from '../values/value.ts';
import { Batch } from './batch.ts';
import { operator } from './operator.ts';

/** For each item of the lists, the number of its list. */
function sourcesOf(lists: Value[][], count: number): Int32Array {
  const sources = new Int32Array(count);
  for (let row = 0, at = 0; row < lists.length; row++)
    for (let left = lists[row].length; left > 0; left--) sources[at++] = row;
  return sources;
}

/** Repeats each row beside each of the rows that a generator makes of it, without the `dropped` columns. */
export const generateRows = operator(
  'generate',
  function* (scope, call: FunctionCall, isOuter: boolean, input: Attribute[], dropped: number[]) {
    const { generate, acceptsNull } = declarationOf(call);
    const rowsFor = generate?.prepare(call) as (...values: Value[]) => Value[][];
    const evaluate = projection(call.args, input).instantiate(scope.partition);
    const width = scope.width - input.length + dropped.length;
    const unnests = generate?.unnests && call.args[0].type.kind === 'array';
    const nothing = isOuter ? [unnests ? null : new Array<Value>(width).fill(null)] : [];
    for (const batch of scope.input()) {
      const args = evaluate(batch);
      const given = unnests
        ? (args.column(0) as (Value[] | null)[])
        : args.rows().map((values) => (acceptsNull || !values.includes(null) ? rowsFor(...values) : null));
      const lists = given.map((list) => (list?.length ? list : nothing));
      const made = joinArrays(lists);
      const { slots, parents } = batch.pick(sourcesOf(lists, made.length));
      const columns = unnests ? [toColumn(made)] : Batch.ofRows(made as Value[][], width).slots;
      yield new Batch(made.length, [...slots.filter((_, at) => !dropped.includes(at)), ...columns], parents);
    }
  },
);
