// Operators that hand a function of another language whole columns, such as pandas' `applyInPandas`.
import { projection } from '../codegen/programs.ts';
import {
  unaliased,
  type Attribute,
  type BatchSettings,
  type Expr,
  type Portions,
  type UserCall,
} from '../expressions/expression.ts';
import { typesOf } from '../functions/declaration.ts';
import { Batch } from './batch.ts';
import { KeyTable } from './key-table.ts';
import { operator, type Rows } from './operator.ts';
import type { Ordering } from './row-order.ts';
import { sortOrder } from './sort.ts';

/** More than the trace keeps of any partition. */
const MOST_PARENTS = 200;

/** One input of a grouped function: how its groups are ordered, and its columns. */
export interface GroupedSide {
  ordering: Ordering;
  input: Attribute[];
}

/** Reads rows in lengths other than those that they come in. */
class RowReader {
  private readonly batches: Iterator<Batch>;
  private rest: Batch | undefined;

  constructor(rows: Rows) {
    this.batches = rows[Symbol.iterator]();
  }

  hasMore(): boolean {
    while (!this.rest?.length) {
      const { done, value } = this.batches.next();
      if (done) return false;
      this.rest = value;
    }
    return true;
  }

  /** Fewer only at the end. */
  take(count: number): Batch {
    const pieces: Batch[] = [];
    for (let wanted = count; wanted > 0 && this.hasMore(); wanted -= pieces[pieces.length - 1].length) {
      const rest = this.rest as Batch;
      const end = Math.min(wanted, rest.length);
      pieces.push(rest.slice(0, end));
      this.rest = rest.slice(end, rest.length);
    }
    const { length, slots } = Batch.concat(pieces, pieces[0].slots.length);
    return new Batch(length, slots, (row) => {
      const [piece, within] = locate(pieces, row);
      return pieces[piece].ancestry(within);
    });
  }
}

/** Which of successive parts holds a row, and where in it. */
function locate(parts: readonly { length: number }[], row: number): [part: number, within: number] {
  let [part, within] = [0, row];
  while (within >= parts[part].length) within -= parts[part++].length;
  return [part, within];
}

function* inLengthsOf(rows: Rows, size: number): Rows {
  const reader = new RowReader(rows);
  while (reader.hasMore()) yield reader.take(size > 0 ? size : Infinity);
}

const parentsIn = (rows: Batch, start: number, end: number) =>
  Array.from({ length: Math.min(end - start, MOST_PARENTS) }, (_, at) => rows.ancestry(start + at)).flat();

/** Calls the function on each batch's arguments. `onBatch` hears of each batch when the function asks for it. */
function* applied(
  rows: Rows,
  { udf, args }: UserCall,
  evaluate: (batch: Batch) => Batch,
  settings: BatchSettings,
  onBatch: (batch: Batch) => void,
): Rows {
  function* steps(): Iterable<Portions[]> {
    for (const batch of rows) {
      onBatch(batch);
      yield [{ rows: evaluate(batch), bounds: [0, batch.length] }];
    }
  }
  for (const result of udf.perPartition?.(steps(), [typesOf(args)], settings) ?? []) yield result.rows;
}

/** Adds a column for each call. A function may give its results in other lengths than it was given its arguments. */
export const addBatchResults = operator(
  'addBatchResults',
  (scope, exprs: Expr[], input: Attribute[], settings: BatchSettings) =>
    exprs.reduce<Rows>(
      function* (rows, expr) {
        const call = unaliased(expr) as UserCall;
        const waiting: Batch[] = [];
        const evaluate = projection(call.args, input).instantiate(scope.partition);
        const results = new RowReader(applied(rows, call, evaluate, settings, (batch) => waiting.push(batch)));
        while (results.hasMore()) {
          const batch = waiting.shift() as Batch;
          const { slots } = results.take(batch.length);
          yield new Batch(batch.length, [...batch.slots, ...slots], (row) => batch.ancestry(row));
        }
      },
      inLengthsOf(scope.input(), settings.batchSize),
    ),
);

/** An output row is taken to come from the batch that was read last. */
export const mapBatches = operator(
  'mapBatches',
  function* (scope, call: UserCall, input: Attribute[], settings: BatchSettings) {
    let last = new Batch(0, []);
    const evaluate = projection(call.args, input).instantiate(scope.partition);
    const rows = inLengthsOf(scope.input(), settings.batchSize);
    for (const { length, slots } of applied(rows, call, evaluate, settings, (batch) => (last = batch))) {
      const source = last;
      yield new Batch(length, slots, () => parentsIn(source, 0, source.length));
    }
  },
);

/** For each side, where each group starts and ends. A key that a side lacks has no rows there. */
function matchGroups(keys: Batch[], ordering: Ordering): number[][] {
  const table = new KeyTable(typesOf(ordering.keys));
  const groups = keys.map((side) => table.numberRows(side.slots, side.length, true));
  const all = Batch.concat(keys, ordering.keys.length);
  const groupOfRow = Int32Array.from(groups.flatMap((numbers) => [...numbers]));
  const order = keys.length > 1 ? Array.from(sortOrder(all, ordering), (row) => groupOfRow[row]) : groupOfRow;
  const inOrder = [...new Set(order)];
  return groups.map((numbers) => {
    const [starts, ends] = [new Int32Array(table.size), new Int32Array(table.size)];
    numbers.forEach((group, row) => {
      if (ends[group] === 0) starts[group] = row;
      ends[group] = row + 1;
    });
    return inOrder.flatMap((group) => [starts[group], ends[group]]);
  });
}

/** Each side is sorted by its keys. The function is given a side's keys and then its columns. */
export const mapGroups = operator(
  'mapGroups',
  function* (scope, { udf }: UserCall, sides: GroupedSide[], columns: Expr[][], settings: BatchSettings) {
    const wholes = sides.map(({ input }, at) => Batch.concat(scope.input(at), input.length));
    const evaluate = (exprs: Expr[], at: number): Batch =>
      projection(exprs, sides[at].input).instantiate(scope.partition)(wholes[at]);
    const bounds = matchGroups(
      sides.map(({ ordering }, at) => evaluate(ordering.keys, at)),
      sides[0].ordering,
    );
    if (bounds[0].length === 0) return;
    const step = columns.map((exprs, at) => ({ rows: evaluate(exprs, at), bounds: bounds[at] }));
    for (const { rows, lengths } of udf.perPartition?.([step], columns.map(typesOf), settings) ?? []) {
      const parts = lengths.map((length) => ({ length }));
      yield new Batch(rows.length, rows.slots, (row) => {
        const [group] = locate(parts, row);
        return wholes.flatMap((whole, at) => parentsIn(whole, bounds[at][2 * group], bounds[at][2 * group + 1]));
      });
    }
  },
);
