// The function's side of `mapGroupsWithState`. The other side is in sql/streaming/state/group-state.ts.
import { deserialize, serialize, shippable } from '../../../engine/serialization/index.ts';
import type { UserFunction } from '../../../sql/expressions/expression.ts';
import { Batch } from '../../../sql/operators/batch.ts';
import type { GroupStateUse } from '../../../sql/plan/plan.ts';
import { durationMs } from '../../../sql/streaming/marks.ts';
import * as T from '../../../sql/types/data-type.ts';
import type { Value } from '../../../sql/values/value.ts';
import { iterator } from '../../library/collections/index.ts';
import { raise } from '../../library/exceptions.ts';
import { None, Some, type Fn, type Option } from '../../library/option.ts';
import { readerOf, rowReader, rowWriter, schemaOf, type Encoder } from './encoders.ts';
import { toSql } from './row.ts';

type Timeout = GroupStateUse['timeout'];

/** One group's state during one call. A timeout must be set anew in each call. */
export class GroupState {
  timeoutMs: number | null = null;

  constructor(
    public option: Option,
    private readonly timeout: Timeout,
    readonly hasTimedOut = false,
    readonly getCurrentProcessingTimeMs = Date.now(),
    private readonly watermarkMs: number | null = null,
  ) {}

  get(): unknown {
    return this.option.getOrElse(() =>
      raise('NoSuchElementException', 'State is either not defined or has already been removed'),
    );
  }

  update(value: unknown): void {
    this.option = new Some(value ?? raise('IllegalArgumentException', "'null' is not a valid state value"));
  }

  remove(): void {
    this.option = None;
  }

  setTimeoutDuration(duration: number | string): void {
    this.require('ProcessingTimeTimeout');
    const length = typeof duration === 'string' ? durationMs(duration, 'A timeout') : duration;
    if (length <= 0) raise('IllegalArgumentException', 'Timeout duration must be positive');
    this.timeoutMs = this.getCurrentProcessingTimeMs + length;
  }

  setTimeoutTimestamp(timestampMs: number, more?: string): void {
    this.require('EventTimeTimeout');
    const time = timestampMs + (more === undefined ? 0 : durationMs(more, 'A timeout'));
    if (time < (this.watermarkMs ?? 1))
      raise(
        'IllegalArgumentException',
        `Timeout timestamp (${time}) cannot be earlier than the current watermark (${this.watermarkMs})`,
      );
    this.timeoutMs = time;
  }

  getCurrentWatermarkMs(): number {
    return (
      this.watermarkMs ?? raise('UnsupportedOperationException', 'There is no watermark. Call withWatermark first.')
    );
  }

  private require(timeout: Timeout): void {
    if (this.timeout !== timeout)
      raise('UnsupportedOperationException', `This timeout needs GroupStateTimeout.${timeout}.`);
  }
}

export interface StatefulCall {
  name: 'mapGroupsWithState' | 'flatMapGroupsWithState';
  fn: Fn;
  timeout: Timeout;
  state: Encoder;
  output: Encoder;
}

function resultsOf({ name, fn }: StatefulCall, ...args: unknown[]): unknown[] {
  return name === 'mapGroupsWithState' ? [fn(...args)] : [...(fn(...args) as Iterable<unknown>)];
}

/** Outside a stream, each group is called once, with no state. */
export const withoutState = shippable(
  'scala.withoutState',
  (call: StatefulCall): Fn =>
    (key, values) =>
      resultsOf(call, key, values, new GroupState(None, call.timeout)),
);

export const statefulFunction = shippable(
  'scala.groupState',
  (call: StatefulCall, key: Encoder, value: Encoder, schema: T.StructType): UserFunction => ({
    name: call.name,
    returns: T.structOf([
      T.field('output', schemaOf(call.output)),
      T.field('state', T.BINARY),
      T.field('timeoutMs', T.LONG),
    ]),
    *perPartition(steps) {
      const { state: kept, timeout } = call;
      const [readKey, readState] = [key, kept].map((encoder) => readerOf(encoder, encoder.type, 'value'));
      const [read, write] = [rowReader(value, schema), rowWriter(call.output)];
      for (const [arrivals, calls] of steps) {
        const rows = arrivals.rows.rows();
        const answers = calls.rows.rows().map(([own, saved, , ...rest], at): Value[][] => {
          const before = saved === null ? None : new Some(readState(deserialize(saved as Uint8Array) as Value));
          const state = new GroupState(before, timeout, ...(rest as [boolean, number, number | null]));
          // A row is the key, and then the columns.
          const values = rows
            .slice(arrivals.bounds[2 * at], arrivals.bounds[2 * at + 1])
            .map((row) => read(row.slice(1)));
          const results = resultsOf(call, readKey(own), iterator(values), state);
          const after = state.option.isDefined ? serialize(toSql(state.get(), kept.type)) : null;
          return [[null, after, state.timeoutMs], ...results.map((result) => [write(result), null, null])];
        });
        yield { rows: Batch.ofRows(answers.flat(), 3), lengths: answers.map(({ length }) => length) };
      }
    },
  }),
);
