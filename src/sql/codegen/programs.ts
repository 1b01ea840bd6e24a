// The loops that operators run over a batch.
import { ColumnBuilder } from '../../rdd/records/column.ts';
import { conjunctsOf } from '../expressions/build.ts';
import { unaliased, type AggregateCall, type Attribute, type Expr } from '../expressions/expression.ts';
import type { Fold } from '../functions/declaration.ts';
import { declarationOf } from '../functions/registry.ts';
import type { Batch } from '../operators/batch.ts';
import { Emitter, ordinalOf, type Program } from './emitter.ts';

/** The JIT compiler gives up on a much longer loop. */
const COLUMNS_PER_LOOP = 8;

/** Gives a batch with a column for each expression. A plain column is handed on without a copy. */
export function projection(exprs: readonly Expr[], input: readonly Attribute[]): Program<(batch: Batch) => Batch> {
  const values = exprs.map(unaliased);
  const ordinals = values.map((expr) => (expr.kind === 'attribute' ? ordinalOf(expr, input) : -1));
  const computed = values.filter((_, at) => ordinals[at] < 0);
  if (computed.length === 0)
    return { text: '', instantiate: () => (batch) => batch.withSlots(ordinals.map((at) => batch.slots[at])) };
  const loops = Array.from({ length: Math.ceil(computed.length / COLUMNS_PER_LOOP) }, (_, loop) => {
    const [emitter, first] = [new Emitter(input), loop * COLUMNS_PER_LOOP];
    const own = computed.slice(first, first + COLUMNS_PER_LOOP);
    const statements = own.map((expr, at) => `out[${first + at}].push(${emitter.code(expr)});`);
    return emitter.loop<(batch: Batch, out: ColumnBuilder[]) => void>(['out'], statements);
  });
  return {
    text: loops.map(({ text }) => text).join('\n'),
    instantiate(partition) {
      const runs = loops.map(({ instantiate }) => instantiate(partition));
      return (batch) => {
        const builders = computed.map(() => new ColumnBuilder(batch.length));
        for (const run of runs) run(batch, builders);
        const columns = builders.map((builder) => builder.finish()).reverse();
        return batch.withSlots(ordinals.map((at) => (at < 0 ? (columns.pop() ?? []) : batch.slots[at])));
      };
    },
  };
}

/** Gives the rows that pass. A later part of an AND sees only rows that passed the earlier ones. */
export function selection(condition: Expr, input: readonly Attribute[]): Program<(batch: Batch) => Int32Array> {
  const emitter = new Emitter(input);
  const tests = conjunctsOf(condition).map((part) => `if (${emitter.code(part)} !== true) continue;`);
  const { text, instantiate } = emitter.loop<(batch: Batch, kept: Int32Array, count: number) => Int32Array>(
    ['kept', 'count'],
    [...tests, 'kept[count++] = row;'],
    'kept.subarray(0, count)',
  );
  return {
    text,
    instantiate(partition) {
      const run = instantiate(partition);
      return (batch) => run(batch, new Int32Array(batch.length), 0);
    },
  };
}

export const argumentsOf = ({ args, filtered }: AggregateCall): Expr[] => (filtered ? args.slice(0, -1) : args);

export function foldOf(call: AggregateCall): Fold<unknown> {
  return declarationOf(call).fold?.({ ...call, args: argumentsOf(call) }) as Fold<unknown>;
}

/** One aggregate in one step: it adds rows, or merges the states in a column of its input. */
export interface AggregateStep {
  call: AggregateCall;
  merges?: Attribute;
}

export type Accumulate = (batch: Batch, groups: Int32Array, ...states: unknown[][]) => void;

export function accumulation(steps: readonly AggregateStep[], input: readonly Attribute[]): Program<Accumulate> {
  const emitter = new Emitter(input);
  const statements = steps.map(({ call, merges }, at) => {
    const state = `states${at}[group]`;
    const step = emitter.helper(
      `${call.name}_${merges ? 'merge' : 'add'}`,
      () => foldOf(call)[merges ? 'merge' : 'add'],
    );
    const update = (values: string[]): string => `${state} = ${step}(${[state, ...values].join(', ')})`;
    if (merges) return `${update([emitter.code(merges)])};`;
    const args = argumentsOf(call);
    const code = declarationOf(call).acceptsNull
      ? update(args.map((arg) => emitter.code(arg)))
      : emitter.unlessNull(args, update);
    return `${call.filtered ? `if (${emitter.code(call.args[args.length])}) ` : ''}${code};`;
  });
  return emitter.loop(
    ['groups', ...steps.map((_, at) => `states${at}`)],
    ['const group = groups[row];', ...statements],
  );
}
