// The loops that compute columns and choose rows.
import { rowNumbers } from '../../rdd/keys/radix-sort.ts';
import { pick } from '../../rdd/records/column.ts';
import { NumberBuilder, numericOf } from '../columns/builder.ts';
import { withRangeAsEntries } from '../columns/dictionary.ts';
import { Selection } from '../columns/selection.ts';
import { Vector, type Storage } from '../columns/vector.ts';
import { conjunctsOf, isCall } from '../expressions/build.ts';
import { unaliased, type Attribute, type Expr } from '../expressions/expression.ts';
import { contains, referencesOf } from '../expressions/traverse.ts';
import type { VectorRun } from '../functions/declaration.ts';
import { declarationOf } from '../functions/registry.ts';
import type { Batch } from '../operators/batch.ts';
import type { Value } from '../values/value.ts';
import { ordinalOf, type Emitter } from './emitter.ts';
import { rowLoop, type Loop, type LoopBody, type Program } from './row-loop.ts';
import { isOfOneDate, vectorFormOf, withoutVectorCalls } from './vector-calls.ts';

/** Whether computing it again has no effect, and gives the same. */
export const isRepeatable = (expr: Expr): boolean =>
  !contains(expr, (node) => node.kind === 'udf' || (node.kind === 'function' && Boolean(declarationOf(node).volatile)));

/** Where the one column that `compute` reads is a dictionary, it is given the entries, and not every row. */
function byEntries(compute: Loop<[], Vector>, ordinal: number, triesRange: boolean): Loop<[], Vector> {
  let last: { storage: Storage; results?: Vector } | undefined;
  return (vectors, length) => {
    const { storage, selection, entries, isDictionary } =
      (triesRange && withRangeAsEntries(vectors[ordinal])) || vectors[ordinal];
    if (isDictionary && last?.storage !== storage) {
      last = { storage };
      try {
        last.results = compute(vectors.with(ordinal, entries), storage.length);
      } catch {
        // No row may have the entry that failed. If one has, it fails again below.
      }
    }
    const results = selection && !selection.hasGaps && last?.storage === storage && last.results;
    return results ? results.pick(selection) : compute(vectors, length);
  };
}

/** A loop over expressions whose parts with a vector form are computed first, as further columns. */
export function loopOver<Args extends unknown[], Result = void>(
  exprs: Expr[],
  input: readonly Attribute[],
  parameters: string[],
  write: (emitter: Emitter, exprs: Expr[]) => LoopBody,
): Program<Loop<Args, Result>> {
  const found: [Attribute, Expr][] = [];
  const rest = exprs.map((expr) => withoutVectorCalls(expr, found));
  const parts = found.map(([, expr]) => columnOf(expr, input));
  const columns = [...found.map(([column]) => column), ...input];
  const { text, instantiate } = rowLoop<Args, Result>(columns, parameters, (emitter) => write(emitter, rest));
  return {
    text,
    instantiate(partition) {
      const [run, before] = [instantiate(partition), parts.map((part) => part.instantiate(partition))];
      return (vectors, length, ...args) =>
        run([...before.map((own) => own(vectors, length)), ...vectors], length, ...args);
    },
  };
}

function byRows(expr: Expr, input: readonly Attribute[]): Program<Loop<[], Vector>> {
  const numeric = numericOf(expr.type);
  const { text, instantiate } = loopOver<[NumberBuilder | Value[]]>([expr], input, ['out'], (emitter, [own]) => {
    if (!numeric) return { statements: [`out[row] = ${emitter.code(own)};`] };
    return {
      prelude: ['const { numbers } = out;'],
      statements: [
        `const value = ${emitter.code(own)};`,
        "if (typeof value === 'number') numbers[row] = value;",
        'else out.setOther(row, value);',
      ],
    };
  });
  return {
    text,
    instantiate(partition) {
      const run = instantiate(partition);
      return (vectors, length) => {
        const out = numeric ? new NumberBuilder(numeric, length) : new Array<Value>(length);
        run(vectors, length, out);
        return Array.isArray(out) ? new Vector(out) : out.finish();
      };
    },
  };
}

function byVectors(run: VectorRun, args: Expr[], input: readonly Attribute[]): Program<Loop<[], Vector>> {
  const columns = args.map((arg) => columnOf(arg, input));
  return {
    text: textOfAll(columns),
    instantiate(partition) {
      const runs = columns.map(({ instantiate }) => instantiate(partition));
      return (vectors, length) =>
        run(
          runs.map((own) => own(vectors, length)),
          length,
        );
    },
  };
}

/** The column on which an expression depends, if it depends on nothing else. */
function onlyColumnOf(expr: Expr, input: readonly Attribute[]): number | undefined {
  const ordinals = new Set(referencesOf([expr]).map((column) => ordinalOf(column, input)));
  return ordinals.size === 1 && isRepeatable(expr) ? [...ordinals][0] : undefined;
}

/** A plain column is handed on without a copy. */
function columnOf(expr: Expr, input: readonly Attribute[]): Program<Loop<[], Vector>> {
  if (expr.kind === 'literal')
    return { text: '', instantiate: () => (_, length) => Vector.repeating(expr.value, length) };
  if (expr.kind === 'attribute') {
    const ordinal = ordinalOf(expr, input);
    return { text: '', instantiate: () => (vectors) => vectors[ordinal] };
  }
  const [run, only] = [vectorFormOf(expr), onlyColumnOf(expr, input)];
  const { text, instantiate } = run ? byVectors(run, expr.args, input) : byRows(expr, input);
  return {
    text,
    instantiate:
      only === undefined ? instantiate : (partition) => byEntries(instantiate(partition), only, isOfOneDate(expr)),
  };
}

const textOfAll = (programs: { text: string }[]): string => programs.flatMap(({ text }) => text || []).join('\n');

/** Gives a batch with a column for each expression. */
export function projection(exprs: readonly Expr[], input: readonly Attribute[]): Program<(batch: Batch) => Batch> {
  const columns = exprs.map((expr) => columnOf(unaliased(expr), input));
  return {
    text: textOfAll(columns),
    instantiate(partition) {
      const runs = columns.map(({ instantiate }) => instantiate(partition));
      return (batch) => batch.withSlots(runs.map((run) => run(batch.slots, batch.length)));
    },
  };
}

/** Gives the rows that pass, or nothing if it can tell at once that all do. */
type Test = Loop<[], Int32Array | undefined>;

function rowsWhereTrue({ storage, selection, length }: Vector): Int32Array {
  const [truths, rows, kept] = [storage as Value[], selection?.rows, new Int32Array(length)];
  let count = 0;
  for (let row = 0; row < length; row++) {
    kept[count] = row;
    count += +(truths[rows ? rows[row] : row] === true);
  }
  return kept.subarray(0, count);
}

function testOf(condition: Expr, input: readonly Attribute[]): Program<Test> {
  // Each row is written and perhaps overwritten, since a branch that cannot be predicted costs more.
  const { text, instantiate } = loopOver<[Int32Array], Int32Array>([condition], input, ['kept'], (emitter, [own]) => ({
    prelude: ['let count = 0;'],
    statements: ['kept[count] = row;', `count += +(${emitter.code(own)} === true);`],
    result: 'kept.subarray(0, count)',
  }));
  const ordinal = onlyColumnOf(condition, input);
  const isNullCheck = isCall(condition, 'isnotnull') && condition.args[0].kind === 'attribute';
  return {
    text,
    instantiate(partition) {
      const run = instantiate(partition);
      let truths: Loop<[], Vector> | undefined;
      return (vectors, length) => {
        const only = ordinal === undefined ? undefined : vectors[ordinal];
        if (isNullCheck && !only?.mayHaveNull) return undefined;
        if (!only?.isDictionary) return run(vectors, length, new Int32Array(length));
        truths ??= columnOf(condition, input).instantiate(partition);
        return rowsWhereTrue(truths(vectors, length));
      };
    },
  };
}

/** Gives the rows that pass. A later part of an AND sees only rows that passed the earlier ones. */
export function selection(condition: Expr, input: readonly Attribute[]): Program<(batch: Batch) => Int32Array> {
  const tests = conjunctsOf(condition).map((part) => testOf(part, input));
  return {
    text: textOfAll(tests),
    instantiate(partition) {
      const runs = tests.map(({ instantiate }) => instantiate(partition));
      return ({ slots, length }) => {
        let [vectors, kept] = [slots, undefined as Int32Array | undefined];
        for (const run of runs) {
          const count = kept?.length ?? length;
          const passed = count > 0 && run(vectors, count);
          if (!passed || passed.length === count) continue;
          kept = kept ? (pick(kept, passed) as Int32Array) : passed;
          const narrower = new Selection(kept);
          vectors = slots.map((vector) => vector.pick(narrower));
        }
        return kept ?? rowNumbers(length);
      };
    },
  };
}
