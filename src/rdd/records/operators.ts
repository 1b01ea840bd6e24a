// What each record-at-a-time operation adds to a stage's loop. fuse.ts nests these pieces and compiles them.
import type { RddTrait } from '../../engine/events/traits.ts';

/** The variables that hold a record: `value` alone, or a pair's two halves. */
export interface RecordVariables {
  key?: string;
  value: string;
}

export const whole = ({ key, value }: RecordVariables): string => (key ? `[${key}, ${value}]` : value);

/** The names and helpers that one step's code may use. */
export interface StepWriter {
  fn: string;
  state: string;
  caller: string;
  /** A variable of this step's own. */
  local: string;
  /** Evaluates an expression that may throw into a variable, which `then` is given. */
  call(expression: string, then: (result: string) => string): string;
  /** Passes a record on to the next step. */
  emit(row: RecordVariables): string;
}

export interface RecordOperator {
  /** Its row always has a key. */
  takesPairs?: true;
  /** Those of an RDD that it defines. With `keepsKeys`, that keeps its parent's partitioner. */
  traits?: RddTrait[];
  write(row: RecordVariables, step: StepWriter): string;
}

const flatten = (input: string, { call, fn, caller, local }: StepWriter, body: string): string =>
  call(`asIterable(${fn}(${input}), ${caller})`, (items) => `for (const ${local} of ${items}) { ${body} }`);

export const OPERATORS = {
  pass: { write: (row, { emit }) => emit(row) },
  map: {
    traits: ['mapping'],
    write: (row, { call, fn, emit }) => call(`${fn}(${whole(row)})`, (value) => emit({ value })),
  },
  filter: {
    traits: ['filtering', 'keepsKeys'],
    write: (row, { call, fn, emit }) => call(`${fn}(${whole(row)})`, (keep) => `if (${keep}) { ${emit(row)} }`),
  },
  flatMap: { write: (row, step) => flatten(whole(row), step, step.emit({ value: step.local })) },
  keyBy: {
    write: (row, { call, fn, local, emit }) =>
      `const ${local} = ${whole(row)}; ${call(`${fn}(${local})`, (key) => emit({ key, value: local }))}`,
  },
  /** Makes the record a key, with what `fn` gives as its value. */
  pairWith: {
    write: (row, { call, fn, local, emit }) =>
      `const ${local} = ${whole(row)}; ${call(`${fn}()`, (value) => emit({ key: local, value }))}`,
  },
  keys: { takesPairs: true, write: ({ key }, { emit }) => emit({ value: `${key}` }) },
  values: { takesPairs: true, write: ({ value }, { emit }) => emit({ value }) },
  mapValues: {
    takesPairs: true,
    traits: ['mapping', 'keepsKeys'],
    write: ({ key, value }, { call, fn, emit }) => call(`${fn}(${value})`, (mapped) => emit({ key, value: mapped })),
  },
  flatMapValues: {
    takesPairs: true,
    traits: ['keepsKeys'],
    write: ({ key, value }, step) => flatten(value, step, step.emit({ key, value: step.local })),
  },

  // These end a loop. It returns the variable `result`.
  discard: { write: () => '' },
  /** Quicker than `yield`, but it cannot pause inside the loop of a `flatMap`. */
  next: { write: (row) => `return { value: ${whole(row)}, done: false };` },
  yield: { write: (row) => `yield ${whole(row)};` },
  each: { write: (row, { call, fn }) => call(`${fn}(${whole(row)})`, () => '') },
  eachPair: { takesPairs: true, write: ({ key, value }, { call, fn }) => call(`${fn}(${key}, ${value})`, () => '') },
  fold: { write: (row, { call, fn }) => call(`${fn}(result, ${whole(row)})`, (next) => `result = ${next};`) },
  /** `result` starts as `state`, which stands for nothing yet. */
  reduce: {
    write: (row, { call, fn, state }) =>
      call(`result === ${state} ? ${whole(row)} : ${fn}(result, ${whole(row)})`, (next) => `result = ${next};`),
  },
  /** `state` is a Combiner. */
  combine: {
    takesPairs: true,
    write: ({ key, value }, { call, fn, state, local }) =>
      `const ${local} = ${state}.slotOf(${key}); ${call(
        `${local} === ${state}.values.length
          ? ${state}.values.push(${state}.create(${value}))
          : ${state}.values.set(${local}, ${fn}(${state}.values.get(${local}), ${value}))`,
        () => '',
      )}`,
  },
} satisfies Record<string, RecordOperator>;

export type OperatorName = keyof typeof OPERATORS;
