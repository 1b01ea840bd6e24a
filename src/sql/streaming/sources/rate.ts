// The sources that count: `rate` by the clock, and `rate-micro-batch` by the batch.
import { analyze } from '../../analyzer/analyze.ts';
import { parseExpression } from '../../parser/statements.ts';
import { planNode, type Plan } from '../../plan/plan.ts';
import { analyzed, query } from '../../plan/query.ts';
import { rangePlan } from '../../planner/sources.ts';
import { timeOption, wholeOption, type SourceSetting, type StreamSource } from './source.ts';

/** Gives the numbers of a range, dealt round the partitions. `millis` is SQL for the time of the number `id`. */
function counter({ session, request }: SourceSetting): (from: number, to: number, millis: string) => Plan {
  const length = wholeOption(request.options, 'numPartitions', 1, session.application.settings.defaultParallelism);
  return (from, to, millis) => {
    const ranges = Array.from({ length }, (_, partition) => rangePlan(from + partition, to, length, 1));
    const numbers = length > 1 ? planNode('union', ranges, {}) : ranges[0];
    const items = [`timestamp_millis(${millis})`, 'id'].map((text) => parseExpression(text));
    return analyze(query('select', { items }, analyzed(numbers)), session.namespace);
  };
}

/** An offset is the number of seconds since the query first started, which the source's log holds. */
export function rateStream(setting: SourceSetting): StreamSource<number> {
  const { request, timekeeper, log, isBounded } = setting;
  const [rate, count] = [wholeOption(request.options, 'rowsPerSecond', 1, 1), counter(setting)];
  const rampUp = Math.floor(timeOption(request.options, 'rampUpTime', '0s', 's') / 1000);
  // Each second of the ramp has a whole number of rows more than the one before.
  const rowsBy = (second: number): number => {
    const ramped = Math.min(second, rampUp);
    return (Math.floor(rate / (rampUp + 1)) * ramped * (ramped + 1)) / 2 + (second - ramped) * rate;
  };
  if (log.last < 0) log.add(0, Math.floor(timekeeper.clock.now()));
  const startMs = log.read(0) as number;
  const elapsed = (): number => Math.floor((timekeeper.clock.now() - startMs) / 1000);
  const end = isBounded ? elapsed() : Infinity;
  return {
    description: `RateStreamV2[rowsPerSecond=${rate}]`,
    advance: (from) => Math.max(from ?? 0, Math.min(elapsed(), end)),
    rowsBetween(given, to) {
      const from = given ?? 0;
      const [first, last] = [rowsBy(from), rowsBy(to)];
      const sinceFirst = `(id - ${first}L) * ${(to - from) * 1000}L / ${Math.max(1, last - first)}`;
      return count(first, last, `${startMs + from * 1000}L + bigint(round(${sinceFirst}))`);
    },
  };
}

export function ratePerBatchStream(setting: SourceSetting): StreamSource<{ offset: number; timestamp: number }> {
  const { options } = setting.request;
  const [rows, count] = [wholeOption(options, 'rowsPerBatch', 1), counter(setting)];
  const stepMs = wholeOption(options, 'advanceMillisPerBatch', 0, 1000);
  const first = { offset: 0, timestamp: wholeOption(options, 'startTimestamp', 0, 0) };
  let batchesLeft = setting.isBounded ? 1 : Infinity;
  return {
    description: `RatePerMicroBatchStream[rowsPerBatch=${rows}]`,
    advance(from) {
      const { offset, timestamp } = from ?? first;
      return batchesLeft-- > 0 ? { offset: offset + rows, timestamp: timestamp + stepMs } : from;
    },
    rowsBetween: (from, to) => count((from ?? first).offset, to.offset, `${(from ?? first).timestamp}L`),
  };
}
