// What executors do with state. A step brings a partition's table up to date with the rows that have arrived. The table
// is cached with the step's entries, so the next step finds it there, or else builds it from the checkpoint.
import type { Computation, PartitionScope, RecordFormat } from '../../../engine/computation.ts';
import { partName } from '../../../engine/files/save-parts.ts';
import { stageFile, type StagedFile } from '../../../engine/files/staging.ts';
import { shippable } from '../../../engine/serialization/index.ts';
import { Batch } from '../../operators/batch.ts';
import { formatOf, operator, rowAction, type Operator, type Rows, type Shape } from '../../operators/operator.ts';
import type { Value } from '../../values/value.ts';
import type { BatchTimes } from '../event-time.ts';
import { batchOfEntries, encodeEntries, entryOf, readEntries, readState, stateFolderOf } from './entries.ts';
import { StateTable, type Entry, type Fate, type Filing } from './table.ts';
import { Thinned, witnessOf, type Watch, type Witness } from './witness.ts';

export interface StepInput extends BatchTimes {
  partition: number;
  /** The stored rows of the keys that the batch concerns, which may be changed. Each must have an entry again. */
  state: Value[][];
  /** For each input of the operator. */
  arrived: Value[][][];
  witness: Witness;
}

export interface StepContext extends BatchTimes {
  batch: number;
  inputs: number;
  storedWidth: number;
  /** Where the batches' entries are saved, and the last batch before this one that was whole. */
  folder: string;
  lastWhole: number;
  /** Whether this batch is to concern every key. */
  isWhole: boolean;
  /** The time by which rows are due. */
  nowMs: number;
  /** Whether the RDD has the last batch's as a parent, after its inputs. */
  hasLast: boolean;
  watch: Watch;
}

type WithTable = Rows & { table?: StateTable };

const stateFormatOf = shippable(
  'stream.stateFormat',
  (shape: Shape): RecordFormat<WithTable, { entries: unknown; table?: StateTable }> => {
    const format: RecordFormat<Rows> = formatOf(shape);
    return {
      hold: (rows) => ({ entries: format.hold(rows), table: rows.table }),
      sizeOf: ({ entries, table }) => format.sizeOf(entries) + (table?.bytes ?? 0),
      read: ({ entries, table }, tap) => Object.assign(format.read(entries, tap), { table }),
      encode: ({ entries }) => format.encode(entries),
      decode: (bytes) => ({ entries: format.decode(bytes) }),
    };
  },
);

/** Takes the place of a step whose entries are saved. A partition that it makes again has no table. */
export const savedStep = shippable('stream.saved', (shape: Shape, folder: string): Computation => ({
  ...readState(folder)(shape),
  format: stateFormatOf(shape),
}));

function lastTable(scope: PartitionScope<WithTable>, context: StepContext, filing: Filing): StateTable {
  const { batch, inputs, hasLast, folder, lastWhole, storedWidth } = context;
  const last = hasLast ? scope.parents(inputs)[0].open() : undefined;
  // They are read for the picture, which shows what the step starts from.
  Array.from(last ?? []);
  if (last?.table?.batch === batch - 1) return last.table;
  const table = new StateTable(filing);
  for (let earlier = lastWhole; earlier < batch; earlier++) {
    const entries = readEntries(scope.task.host.files, stateFolderOf(folder, earlier), scope.partition);
    table.apply(entries?.rows().map((row) => entryOf(row, storedWidth)) ?? []);
  }
  return table;
}

/** Declares a step, by how its rows are filed and by the entries that it makes of them. */
export function step<Spec>(
  name: string,
  filingOf: (spec: Spec) => Filing,
  advance: (input: StepInput, spec: Spec) => Iterable<Entry>,
): (context: StepContext, spec: Spec) => Operator {
  const change = operator(`${name}.entries`, function* (scope, table: StateTable, context: StepContext, spec: Spec) {
    const { batch, inputs, isWhole, nowMs, storedWidth, watch } = context;
    const arrived = Array.from({ length: inputs }, (_, at) => [...scope.input(at)].flatMap((rows) => rows.rows()));
    table.batch = null;
    const state = isWhole ? table.all() : table.concerned(arrived.flat(), nowMs);
    const witness = witnessOf(scope.task, watch);
    const entries = [...advance({ ...context, partition: scope.partition, state, arrived, witness }, spec)];
    table.apply(entries);
    table.batch = batch;
    yield batchOfEntries(entries, storedWidth, scope.width);
  });
  const make = shippable(name, (shape: Shape, context: StepContext, spec: Spec) => ({
    format: stateFormatOf(shape),
    compute(scope: PartitionScope<WithTable>): WithTable {
      const table = lastTable(scope, context, filingOf(spec));
      return Object.assign(change(table, context, spec)(shape).compute(scope) as Rows, { table });
    },
  }));
  return (context, spec) => (shape) => make(shape, context, spec);
}

export interface SavedPartition {
  files: StagedFile[];
  fates: Partial<Record<Fate, number>>;
  given: number;
  /** Of the whole table. */
  size: number;
  bytes: number;
  /** Some entries of each fate, as rows. */
  sample: Value[][];
}

export const saveState = rowAction(
  'stream.save',
  (rows: WithTable, { task }, width: number, staging: string, most: number): SavedPartition => {
    const all = Batch.concat(rows, width);
    const [byFate, { size, bytes }] = [new Map<Fate, Thinned<number>>(), rows.table!];
    let given = 0;
    for (let row = 0; row < all.length; row++) {
      const fate = all.valueAt(0, row) as Fate;
      (byFate.get(fate) ?? byFate.set(fate, new Thinned(most)).get(fate)!).offer(() => row);
      if (all.valueAt(1, row)) given++;
    }
    const sampled = [...byFate.values()].flatMap(({ kept }) => kept).sort((a, b) => a - b);
    return {
      files: all.length > 0 ? [stageFile(task.host.files, staging, partName(task.partition), encodeEntries(all))] : [],
      fates: Object.fromEntries([...byFate].map(([fate, { count }]) => [fate, count])),
      given,
      size,
      bytes,
      sample: sampled.map((row) => all.row(row)),
    };
  },
);
