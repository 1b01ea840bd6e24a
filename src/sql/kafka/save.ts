// Writes rows to topics, for `df.write` and as a stream's sink. As in Spark, a task that runs twice sends twice.
import type { Site } from '../../engine/events/schema.ts';
import { BuiltInTopics } from '../../servers/kafka/built-in.ts';
import { kafka } from '../../servers/kafka/calls.ts';
import type { Frame } from '../api/frame.ts';
import { AnalysisException } from '../errors.ts';
import { alias, literal, type Expr } from '../expressions/expression.ts';
import type { Options } from '../files/options.ts';
import type { SaveMode } from '../files/write.ts';
import { project } from '../plan/plan.ts';
import { Execution } from '../planner/execution.ts';
import type { Sink } from '../streaming/sinks/sink.ts';
import { BINARY, INT, sameType, STRING, type DataType } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { HEADERS, messageOf } from './columns.ts';
import { clusterIn, noteUnknownOptions } from './options.ts';
import { sendRows } from './tasks.ts';

const refusal = (message: string): AnalysisException => new AnalysisException('INVALID_KAFKA_COLUMNS', message);

/** The columns that `messageOf` takes. Any other is left out. */
function messageColumns({ output }: Frame, topic: string | undefined): Expr[] {
  function column(name: string, types: DataType[], complaint?: string): Expr {
    const [found, type] = [output.find((own) => own.name === name), types.at(-1)!];
    if (!found && complaint) throw refusal(complaint);
    if (!found) return literal(null, type);
    if (!types.some((allowed) => sameType(allowed, found.type)))
      throw refusal(
        `${name} must be a(n) ${types.map(simpleString).join(' or ')}, not ${simpleString(found.type)}. Cast it first.`,
      );
    return { kind: 'cast', args: [found], type, nullable: found.nullable, mode: 'ansi', timeZone: 'UTC' };
  }
  return [
    topic
      ? literal(topic.trim(), STRING)
      : column('topic', [STRING], "topic option required when no 'topic' attribute is present."),
    column('key', [STRING, BINARY]),
    column('value', [STRING, BINARY], "Required attribute 'value' not found. Select a column with that name."),
    column('headers', [HEADERS]),
    column('partition', [INT]),
  ];
}

const COLUMN_NAMES = ['topic', 'key', 'value', 'headers', 'partition'];

export function kafkaSink(shape: Frame, site: Site | null, options: Options, action = 'start'): Sink {
  const { application } = shape.state;
  const [cluster, builtIn] = [clusterIn(options), BuiltInTopics.of(application)];
  noteUnknownOptions(application, options, ['topic']);
  // A stream is refused before its first batch.
  messageColumns(shape, options.topic);
  let greeting: Promise<void> | undefined;
  return {
    description: 'KafkaTable',
    async write(rows) {
      const columns = messageColumns(rows, options.topic).map((own, at) => alias(own, COLUMN_NAMES[at]));
      const [plan, execution] = [project(rows.plan, columns), new Execution(rows.state, { action, site })];
      if (builtIn) {
        const messages = (await execution.rows(plan)).rows().map(messageOf);
        builtIn.send(messages);
        return messages.length;
      }
      await (greeting ??= kafka.later(application.driver.host).greet(cluster));
      application.driver.pool.requireLibrary('kafka');
      const counts = await application.runJob(await execution.rdd(plan), sendRows(cluster), { action, site });
      return counts.reduce((sum, count) => sum + count, 0);
    },
  };
}

export async function saveToKafka(frame: Frame, site: Site | null, options: Options, mode: SaveMode): Promise<void> {
  if (mode === 'overwrite' || mode === 'ignore')
    throw new AnalysisException(
      'UNSUPPORTED_DATA_SOURCE_SAVE_MODE',
      `Save mode ${mode} is not allowed for Kafka. Use append.`,
    );
  await kafkaSink(frame, site, options, 'save').write(frame, 0);
}
