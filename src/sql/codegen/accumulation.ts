// The loop that adds a batch's rows to the states of their groups.
import { NumberBuilder, numericOf } from '../columns/builder.ts';
import { tupleVector, Vector } from '../columns/vector.ts';
import type { AggregateCall, Attribute, Expr } from '../expressions/expression.ts';
import type { Fold, Tally } from '../functions/declaration.ts';
import { declarationOf } from '../functions/registry.ts';
import type { DataType } from '../types/data-type.ts';
import type { Value } from '../values/value.ts';
import type { Emitter } from './emitter.ts';
import { loopOver } from './programs.ts';
import type { Loop, Program } from './row-loop.ts';

export const argumentsOf = ({ args, filtered }: AggregateCall): Expr[] => (filtered ? args.slice(0, -1) : args);

export function foldOf(call: AggregateCall): Fold<unknown> {
  return declarationOf(call).fold?.({ ...call, args: argumentsOf(call) }) as Fold<unknown>;
}

/** One aggregate in one step: it adds rows, or merges the states in a column of its input. */
export interface AggregateStep {
  call: AggregateCall;
  merges?: Attribute;
}

function longer(numbers: Float64Array, size: number, start: number): Float64Array {
  const grown = new Float64Array(Math.max(size, 3 * numbers.length));
  grown.set(numbers);
  return start === 0 ? grown : grown.fill(start, numbers.length);
}

/** The state of one aggregate for each group. */
export class GroupStates {
  /** Empty where the fold has a tally. */
  readonly states: unknown[] = [];
  totals: Float64Array = new Float64Array(0);
  counts: Float64Array = new Float64Array(0);
  /** What has been moved out of a tally that could not stay exact. */
  private readonly carried = new Map<number, unknown>();
  private readonly fold: Fold<unknown>;
  private size = 0;

  constructor(private readonly step: AggregateStep) {
    this.fold = foldOf(step.call);
  }

  grow(size: number): void {
    const { fold, states } = this;
    this.size = size;
    if (!fold.tally) while (states.length < size) states.push(fold.zero());
    else if (size > this.counts.length) {
      if (fold.tally.next) this.totals = longer(this.totals, size, fold.tally.start ?? 0);
      this.counts = longer(this.counts, size, 0);
    }
  }

  /** Takes in a value or a state that the group's tally has no room for, and starts the tally again. */
  carry(group: number, given: unknown): void {
    const { fold, step } = this;
    this.carried.set(group, fold[step.merges ? 'merge' : 'add'](this.stateOf(group), given as never));
    [this.totals[group], this.counts[group]] = [fold.tally?.start ?? 0, 0];
  }

  /** Each group's result, or else its state in the form that crosses a shuffle. */
  finish(isFinal: boolean): Vector {
    const { fold, size } = this;
    if (!isFinal && fold.tally?.isPair && this.carried.size === 0)
      return tupleVector([this.totals, this.counts].map((numbers) => new Vector(numbers.subarray(0, size))));
    const type: DataType | undefined = isFinal ? this.step.call.type : fold.tally && fold.stateType;
    const [finish, numeric] = [isFinal ? fold.result : fold.shipped, type && numericOf(type)];
    const out = numeric ? new NumberBuilder(numeric, size) : new Array<Value>(size);
    for (let group = 0; group < size; group++) {
      const value = finish ? finish(this.stateOf(group)) : this.stateOf(group);
      if (Array.isArray(out)) out[group] = value;
      else out.set(group, value);
    }
    return Array.isArray(out) ? new Vector(out) : out.finish();
  }

  private stateOf(group: number): unknown {
    const { fold, carried, totals } = this;
    if (!fold.tally) return this.states[group];
    const state = fold.tally.state(totals.length > 0 ? totals[group] : 0, this.counts[group]);
    return carried.size > 0 && carried.has(group) ? fold.merge(carried.get(group), state) : state;
  }
}

/** `given` is a value, or a state if the step merges. */
function tallying(emitter: Emitter, tally: Tally<unknown>, at: number, given: string, merges: boolean): string {
  const [value, count] = (merges && tally.partsOf?.(given)) || [given, '1'];
  const [total, counted] = [`totals${at}[group]`, `counts${at}[group] += ${count}`];
  if (!tally.next) return counted;
  if (!tally.isExact) return `(${total} = ${tally.next(total, value)}, ${counted})`;
  const next = emitter.temporary();
  const fits = `typeof ${value} === 'number' && Math.abs(${next} = ${tally.next(total, value)}) < 2 ** 53`;
  return `(${fits} ? (${total} = ${next}, ${counted}) : steps[${at}].carry(group, ${given}))`;
}

function statementOf(emitter: Emitter, { call, merges }: AggregateStep, at: number): string {
  const [{ tally }, method] = [foldOf(call), merges ? 'merge' : 'add'] as const;
  const [state, args] = [`states${at}[group]`, merges ? [merges] : argumentsOf(call)];
  const step = tally ? '' : emitter.helper(`${call.name}_${method}`, () => foldOf(call)[method]);
  const update = (values: string[]): string =>
    tally
      ? tallying(emitter, tally, at, values[0], Boolean(merges))
      : `${state} = ${step}(${[state, ...values].join(', ')})`;
  const code =
    !tally && (merges || declarationOf(call).acceptsNull)
      ? update(args.map((arg) => emitter.code(arg)))
      : emitter.unlessNull(args, update);
  return `${call.filtered && !merges ? `if (${emitter.code(call.args[args.length])}) ` : ''}${code};`;
}

/** Its arguments are the group of each row, and the states of each step. */
export type Accumulate = Loop<[groups: Int32Array, steps: GroupStates[]], void>;

/** The JIT compiler gives up on a much longer loop. */
const STEPS_PER_LOOP = 8;

export function accumulation(steps: readonly AggregateStep[], input: readonly Attribute[]): Program<Accumulate> {
  const loops = Array.from({ length: Math.ceil(steps.length / STEPS_PER_LOOP) }, (_, loop) => {
    const own = [...steps.entries()].slice(loop * STEPS_PER_LOOP, (loop + 1) * STEPS_PER_LOOP);
    const exprs = own.map(([, { call, merges }]) => merges ?? call);
    return loopOver<[Int32Array, GroupStates[]]>(exprs, input, ['groups', 'steps'], (emitter, rest) => ({
      prelude: own.map(
        ([at]) => `const { states: states${at}, totals: totals${at}, counts: counts${at} } = steps[${at}];`,
      ),
      statements: [
        'const group = groups[row];',
        ...own.map(([at, step], index) =>
          statementOf(emitter, step.merges ? step : { call: rest[index] as AggregateCall }, at),
        ),
      ],
    }));
  });
  return {
    text: loops.map(({ text }) => text).join('\n'),
    instantiate(partition) {
      const runs = loops.map(({ instantiate }) => instantiate(partition));
      return (...args) => runs.forEach((run) => run(...args));
    },
  };
}
