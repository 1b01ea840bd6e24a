// What makes a plan a stream's. Of this folder, only what defines a stream loads with the rest of SQL.
import type { Site } from '../../engine/events/schema.ts';
import { errors } from '../../messages/en/errors/queries.ts';
import { Frame } from '../api/frame.ts';
import { dropDuplicates } from '../api/shorthands.ts';
import { AnalysisException, illegalArgument } from '../errors.ts';
import type { Attribute } from '../expressions/expression.ts';
import type { ReadRequest } from '../files/read.ts';
import { planNode, type Plan } from '../plan/plan.ts';
import { analyzed } from '../plan/query.ts';
import type { Source } from '../plan/source.ts';
import { sourcesOf, withChild } from '../plan/traverse.ts';
import { MICROS } from '../values/calendar.ts';
import { parseDuration } from '../values/datetime-text.ts';

/** Stands in a plan for the rows that each batch will bring. */
export class StreamScan implements Source {
  readonly name = 'StreamingRelation';
  readonly bytes = Infinity;

  constructor(readonly request: ReadRequest) {}

  get detail(): string {
    return this.request.format;
  }

  define(): never {
    return this.refuseBatch();
  }

  refuseBatch(): never {
    const message = 'Queries with streaming sources must be executed with writeStream.start().';
    throw new AnalysisException('STREAMING_SOURCE_IN_BATCH_QUERY', message);
  }
}

export const isStreaming = (plan: Plan): boolean => sourcesOf(plan).some((source) => source instanceof StreamScan);

/** As in Spark, a month counts as 31 days. */
export function durationMs(text: string, subject: string): number {
  const [months, days, micros] = parseDuration(String(text))?.interval ?? [];
  if (micros === undefined) throw new AnalysisException('CANNOT_PARSE_INTERVAL', errors.badInterval(subject, text));
  const ms = Math.trunc(((31 * months! + days!) * MICROS.day + Number(micros)) / MICROS.millisecond);
  if (ms < 0) throw illegalArgument('NEGATIVE_INTERVAL', `${subject} (${text}) should not be negative.`);
  return ms;
}

/** As in Spark, it does nothing to a DataFrame that is no stream. */
export function withWatermark(frame: Frame, site: Site | null, name: string, delay: string): Frame {
  const delayMs = durationMs(delay, "A watermark's delay");
  if (!isStreaming(frame.plan)) return frame;
  const column = frame.column(name) as Attribute;
  const at = frame.output.findIndex(({ id }) => id === column.id);
  if (column.type.kind !== 'timestamp' || at < 0) {
    const message = `The event time \`${name}\` must be a column of the type "TIMESTAMP". Select or cast it first.`;
    throw new AnalysisException('EVENT_TIME_IS_NOT_ON_TIMESTAMP_TYPE', message);
  }
  const watermark = { at, delayMs };
  return new Frame(frame.state, analyzed(planNode('project', [frame.plan], { exprs: frame.output, watermark })), site);
}

export function dropDuplicatesWithinWatermark(frame: Frame, site: Site | null, names: string[]): Frame {
  if (!isStreaming(frame.plan))
    throw new AnalysisException('UNSUPPORTED_FEATURE', 'dropDuplicatesWithinWatermark needs a streaming DataFrame.');
  const marked = (plan: Plan): Plan =>
    plan.kind === 'aggregate' ? { ...plan, isWithinWatermark: true } : withChild(plan, marked(plan.children[0]));
  return new Frame(frame.state, analyzed(marked(dropDuplicates(frame, site, names).plan)), site);
}
