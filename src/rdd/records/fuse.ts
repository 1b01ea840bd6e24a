// Compiles a source and its steps into one loop. Each loop is a function of its own, so the JIT compiler sees one
// user function at each call and inlines it. The code is made of fixed pieces only: no user's text enters it.
import type { RecordId } from '../../engine/events/records.ts';
import type { PartitionTap } from '../../engine/executor/partition-tap.ts';
import type { RecordBatch } from './batch.ts';
import { asIterable, blame, notAPair, type Caller } from './blame.ts';
import { OPERATORS, whole, type RecordOperator, type OperatorName, type RecordVariables } from './operators.ts';

export type LoopSource =
  | { kind: 'values' | 'pairs'; data: Iterable<RecordBatch> }
  | { kind: 'range'; data: { start: number; step: number; length: number } }
  | { kind: 'iterable'; data: Iterable<unknown> };

export interface LoopStep {
  operator: OperatorName;
  fn?: (...args: never[]) => unknown;
  state?: unknown;
  caller: Caller;
}

/** Watches the records that a source or a step gives. */
export interface Probe {
  tap: PartitionTap;
  parentage?: Parentage;
  sample(record: unknown): void;
}

/** The parents of a partition's record, by its position. It is asked in order, as each record is produced. */
export type Parentage = (index: number) => Iterable<RecordId | undefined>;

/** `probes[i]` watches what goes into `steps[i]`. The last step is the sink; `next` and `yield` make an iterator. */
type Loop = (
  data: LoopSource['data'],
  steps: readonly LoopStep[],
  probes: readonly Probe[],
  result: unknown,
) => unknown;

const NEXT_BATCH = 'let row = 0, end = 0, keys, values; const batches = data[Symbol.iterator]();';

const eachRow = (body: string): string => `for (;;) {
  while (row < end) { ${body} }
  const next = batches.next();
  if (next.done) break;
  ({ keys, values } = next.value); row = 0; end = values.length; }`;

/** Each keeps its place in the variables of `setup`, so its loop can be left at a record and entered again. */
const SOURCES: Record<LoopSource['kind'], { setup: string; loop(emit: (row: RecordVariables) => string): string }> = {
  values: { setup: NEXT_BATCH, loop: (emit) => eachRow(`const value = values[row++]; ${emit({ value: 'value' })}`) },
  pairs: {
    setup: NEXT_BATCH,
    loop: (emit) => eachRow(`const key = keys[row], value = values[row++]; ${emit({ key: 'key', value: 'value' })}`),
  },
  range: {
    setup: 'let row = 0; const { start, step, length } = data;',
    loop: (emit) => `while (row < length) { const value = start + row++ * step; ${emit({ value: 'value' })} }`,
  },
  iterable: {
    setup: 'const items = data[Symbol.iterator]();',
    loop: (emit) => `for (;;) {
      const { done, value } = items.next(); if (done) break; ${emit({ value: 'value' })} }`,
  },
};

const ITERATOR_PROTOTYPE: unknown = Object.getPrototypeOf(Object.getPrototypeOf([].values()));

const forSteps = (first: number, last: number, code: (at: number) => string): string =>
  Array.from({ length: last - first + 1 }, (_, at) => code(first + at)).join(' ');

/** While a loop runs, its counts are in variables, which cost far less than its taps' fields. */
const loadCounts = (last: number): string => forSteps(0, last, (at) => `let count${at} = tap${at}.count;`);
const storeCounts = (first: number, last: number): string =>
  forSteps(first, last, (at) => `tap${at}.count = count${at};`);

/** The code that hands a record to step `at`, and so to all the steps after it. */
function writeStep(steps: readonly LoopStep[], at: number, given: RecordVariables, samples: boolean): string {
  const operator: RecordOperator = OPERATORS[steps[at].operator];
  const fail = (error: string, record: string): string =>
    `throw blame(${error}, ${record}, caller${at}, tap${Math.min(at + 1, steps.length - 1)}.rdd);`;
  // Taking a pair apart before it is sampled lets the JIT compiler leave out the array that the user made.
  const unpacks = operator.takesPairs && !given.key;
  const row = unpacks ? { key: `key${at}`, value: `value${at}` } : given;
  const pair = given.value;
  const unpack = `if (!Array.isArray(${pair}) || ${pair}.length !== 2) ${fail(`notAPair(${pair}, caller${at})`, pair)}
    const key${at} = ${pair}[0], value${at} = ${pair}[1];`;
  const body = operator.write(row, {
    fn: `fn${at}`,
    state: `state${at}`,
    caller: `caller${at}`,
    local: `local${at}`,
    call: (expression, then) => `let result${at};
      try { result${at} = ${expression}; } catch (error) { ${fail('error', whole(row))} }
      ${then(`result${at}`)}`,
    emit: (next) => writeStep(steps, at + 1, next, samples),
  });
  // A sampled record's parent is found from the count before its own.
  const sample = `${storeCounts(Math.max(0, at - 1), at)} probes[${at}].sample(${whole(row)});`;
  return `${unpacks ? unpack : ''}
    ${samples ? `if (count${at}++ < limit${at}) { ${sample} }` : `count${at}++;`}
    ${operator === OPERATORS.yield ? storeCounts(0, at) : ''} ${body}`;
}

function writeLoop(source: LoopSource['kind'], steps: readonly LoopStep[]): string {
  const bindings = steps.map(
    (_, at) => `const { fn: fn${at}, state: state${at}, caller: caller${at} } = steps[${at}];
      const tap${at} = probes[${at}].tap, limit${at} = tap${at}.limit;`,
  );
  const last = steps.length - 1;
  const sink = steps[last].operator;
  const areFull = `${forSteps(0, last, (at) => `count${at} >= limit${at} &&`)} true`;
  const sampling = SOURCES[source].loop((row) => `${writeStep(steps, 0, row, true)} if (${areFull}) break sampling;`);
  const counting = SOURCES[source].loop((row) => writeStep(steps, 0, row, false));
  const loop = `${loadCounts(last)} let isDone = false;
    try { sampling: if (!(${areFull})) { ${sampling} isDone = true; } if (!isDone) ${counting} }
    finally { ${storeCounts(0, last)} }
    for (const { tap } of probes) tap.complete = true;`;
  const body =
    sink === 'next'
      ? `return { __proto__: ITERATOR_PROTOTYPE, next() { ${loop} return { value: undefined, done: true }; } };`
      : `${loop} return result;`;
  return `'use strict'; return function${sink === 'yield' ? '*' : ''} (data, steps, probes, result) {
    ${bindings.join('\n')} ${SOURCES[source].setup} ${body} }`;
}

const LOOPS_KEPT = 500;
/** Keyed by the functions' text too, so that a loop stays optimised for them from task to task and job to job. */
const loops = new Map<string, Loop>();

export function fuse(source: LoopSource['kind'], steps: readonly LoopStep[]): Loop {
  const key = `${source} ${steps.map(({ operator, fn }) => `${operator} ${fn}`).join('\n')}`;
  let loop = loops.get(key);
  if (!loop) {
    if (loops.size === LOOPS_KEPT) loops.clear();
    const make = new Function('asIterable', 'blame', 'notAPair', 'ITERATOR_PROTOTYPE', writeLoop(source, steps));
    loops.set(key, (loop = make(asIterable, blame, notAPair, ITERATOR_PROTOTYPE) as Loop));
  }
  return loop;
}
