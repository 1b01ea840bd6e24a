// Operators that work a batch at a time.
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { isRepeatable, projection, selection } from '../codegen/programs.ts';
import { stageOf, unaliased, type Attribute, type Expr, type UserCall } from '../expressions/expression.ts';
import { typesOf } from '../functions/declaration.ts';
import type { Sampling } from '../plan/plan.ts';
import { Batch } from './batch.ts';
import { operator, rowAction, type Rows } from './operator.ts';

/**
 * Spark goes row by row, so a limit can stop it before a row that would fail. Here a batch that fails is taken again in
 * halves, and the rows before the bad one are given first.
 */
function* untilFailure(batches: Rows, exprs: Expr[], run: (batch: Batch) => Batch): Rows {
  for (const batch of batches) {
    let result;
    try {
      result = [run(batch)];
    } catch (error) {
      if (batch.length === 1 || !exprs.every(isRepeatable)) throw error;
      const middle = batch.length >> 1;
      result = untilFailure([batch.slice(0, middle), batch.slice(middle, batch.length)], exprs, run);
    }
    yield* result;
  }
}

/** A stage of a pipeline makes objects for each row. The collector copies those that are alive, so few should be. */
const STAGE_ROWS = 2000;

function* inShortBatches(batches: Rows): Rows {
  for (const batch of batches) {
    for (let start = 0; start < batch.length; start += STAGE_ROWS)
      yield batch.length > STAGE_ROWS ? batch.slice(start, Math.min(batch.length, start + STAGE_ROWS)) : batch;
  }
}

export const projectRows = operator('project', function* (scope, exprs: Expr[], input: Attribute[]) {
  const run = projection(exprs, input).instantiate(scope.partition);
  yield* untilFailure(stageOf(exprs) ? inShortBatches(scope.input()) : scope.input(), exprs, run);
});

export const filterRows = operator('filter', function* (scope, condition: Expr, input: Attribute[]) {
  const select = selection(condition, input).instantiate(scope.partition);
  yield* untilFailure(scope.input(), [condition], (batch) => batch.pick(select(batch)));
});

/** The rows of every parent partition, in order. */
export const concatenateRows = operator('concatenate', function* (scope) {
  for (const parent of scope.parents()) yield* parent.open();
});

export function* limited(rows: Rows, limit: number, offset = 0): Rows {
  if (limit === 0) return;
  let position = -offset;
  for (const batch of rows) {
    const [start, end] = [Math.max(0, -position), Math.min(batch.length, limit - position)];
    if (start < end) yield end - start === batch.length ? batch : batch.slice(start, end);
    if ((position += batch.length) >= limit) return;
  }
}

export const limitRows = operator('limit', (scope, limit: number, offset: number) =>
  limited(scope.input(), limit, offset),
);

/** The copies of a row follow one another, except in a long batch whose order does not matter. */
export const expandRows = operator(
  'expand',
  function* (scope, exprs: Expr[], input: Attribute[], isUnordered?: boolean) {
    const copies = exprs.length / scope.width;
    const runs = Array.from({ length: copies }, (_, copy) =>
      projection(exprs.slice(copy * scope.width, (copy + 1) * scope.width), input).instantiate(scope.partition),
    );
    for (const batch of scope.input()) {
      if (isUnordered && batch.length > 1000) {
        for (const run of runs) yield run(batch);
        continue;
      }
      const all = Batch.concat(
        runs.map((run) => run(batch)),
        scope.width,
      );
      const rowByRow = new Int32Array(all.length).map(
        (_, at) => (at % copies) * batch.length + Math.floor(at / copies),
      );
      yield new Batch(all.length, all.pick(rowByRow).slots, (row) => [batch.idOf(Math.floor(row / copies))]);
    }
  },
);

export const evaluateInBatches = operator('batchEval', function* (scope, exprs: Expr[], input: Attribute[]) {
  const calls = exprs.map((expr) => {
    const { udf, args } = unaliased(expr) as UserCall;
    const [run, evaluate] = [udf.perBatch?.(typesOf(args)), projection(args, input).instantiate(scope.partition)];
    return (batch: Batch) => run?.(evaluate(batch).columns(), batch.length) ?? [];
  });
  for (const batch of scope.input()) yield batch.withSlots([...batch.slots, ...calls.map((call) => call(batch))]);
});

/** Counts the exponential waits that fit in the mean. */
function poisson(mean: number, random: XorShiftRandom): number {
  let count = 0;
  for (let sum = -Math.log(1 - random.nextDouble()); sum < mean; sum -= Math.log(1 - random.nextDouble())) count++;
  return count;
}

export const sampleRows = operator('sample', function* (scope, { lower, upper, withReplacement, seed }: Sampling) {
  const random = new XorShiftRandom(BigInt(seed) + BigInt(scope.partition));
  for (const batch of scope.input()) {
    const kept: number[] = [];
    for (let row = 0; row < batch.length; row++) {
      const draw = withReplacement ? poisson(upper, random) : random.nextDouble();
      for (let copies = withReplacement ? draw : Number(draw >= lower && draw < upper); copies > 0; copies--)
        kept.push(row);
    }
    yield batch.pick(new Int32Array(kept));
  }
});

export const collectRows = rowAction('collect', (rows, _scope, width: number, limit: number) =>
  Batch.concat(limited(rows, limit), width).pack(),
);
