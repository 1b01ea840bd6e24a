// Topics as a source of rows. It is all of this folder's work that is done before a query runs.
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { EARLIEST } from '../../servers/kafka/offsets.ts';
import { columnsText } from '../expressions/expression-text.ts';
import { attributesOf } from '../expressions/expression.ts';
import type { ReadRequest } from '../files/read.ts';
import { scan, type Plan } from '../plan/plan.ts';
import type { Source } from '../plan/source.ts';
import type { Engine } from '../planner/execution.ts';
import type { Stagehand } from '../planner/physical.ts';
import type { Field } from '../types/data-type.ts';
import { noteUnknownOptions, readingOf, type Limit, type Subscription } from './options.ts';

export function subscriptionText(subscription: Subscription): string {
  if ('topics' in subscription) return `Subscribe[${subscription.topics.join(', ')}]`;
  if ('pattern' in subscription) return `SubscribePattern[${subscription.pattern}]`;
  const named = Object.entries(subscription.partitions).flatMap(([topic, own]) =>
    Object.keys(own).map((at) => `${topic}-${at}`),
  );
  return `Assign[${named.join(', ')}]`;
}

function limitText({ isTime, at }: Limit): string {
  if (typeof at !== 'number') return `Specific${isTime ? 'Timestamp' : 'Offset'}RangeLimit(${JSON.stringify(at)})`;
  return isTime ? `GlobalTimestampRangeLimit(${at})` : `${at === EARLIEST ? 'Earliest' : 'Latest'}OffsetRangeLimit`;
}

export function scanOfTopics(
  title: string,
  fields: Field[],
  define: (stagehand: Stagehand, ordinals: number[]) => RddNode | Promise<RddNode>,
): Plan {
  const source: Source = {
    name: `Scan ${title} `,
    detail: '',
    bytes: Infinity,
    relation: (columns) => `Relation ${columnsText(columns)} ${title}`,
    define: (stagehand, { ordinals }) => define(stagehand, ordinals),
  };
  return scan(source, attributesOf(fields));
}

/** As in Spark, each action finds the offsets anew. */
export function readKafka({ application }: Engine, { options }: ReadRequest): Plan {
  const reading = readingOf(options, 'batch');
  noteUnknownOptions(application, options);
  const { subscription, start, end } = reading;
  const title = `KafkaRelation(strategy=${subscriptionText(subscription)}, start=${limitText(start)}, end=${limitText(end)})`;
  return scanOfTopics(title, reading.fields, async (stagehand, ordinals) => {
    const { TopicReader } = await import('./reader.ts');
    const reader = new TopicReader(application, reading);
    return reader.define(await reader.batchRanges(), stagehand, ordinals);
  });
}
