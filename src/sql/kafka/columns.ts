// Kafka's messages as rows, and rows as messages.
import { errors } from '../../messages/en/errors/servers.ts';
import type { KafkaMessage, OutgoingMessage } from '../../servers/kafka/calls.ts';
import type { OffsetRange } from '../../servers/kafka/offsets.ts';
import { runtimeError } from '../errors.ts';
import type { Options } from '../files/options.ts';
import { flagOption } from '../streaming/sources/source.ts';
import { arrayOf, BINARY, field, INT, LONG, STRING, structOf, TIMESTAMP, type Field } from '../types/data-type.ts';
import { MICROS } from '../values/calendar.ts';
import { multiply } from '../values/long.ts';
import type { Value } from '../values/value.ts';

export const HEADERS = arrayOf(structOf([field('key', STRING), field('value', BINARY)]));

const FIELDS = [
  field('key', BINARY),
  field('value', BINARY),
  field('topic', STRING),
  field('partition', INT),
  field('offset', LONG),
  field('timestamp', TIMESTAMP),
  field('timestampType', INT),
];

export const kafkaFields = (options: Options): Field[] =>
  flagOption(options, 'includeHeaders') ? [...FIELDS, field('headers', HEADERS)] : FIELDS;

/** With every column, the headers too. */
export function rowOf({ topic, partition }: OffsetRange, message: KafkaMessage): Value[] {
  const { key, value, offset, timestampMs, isAppendTime, headers } = message;
  const time = multiply(timestampMs, MICROS.millisecond);
  return [key, value, topic, partition, offset, time, Number(isAppendTime), headers.length > 0 ? headers : null];
}

/** The row has the columns topic, key, value, headers and partition. */
export function messageOf([topic, key, value, headers, partition]: Value[]): OutgoingMessage {
  if (topic === null) throw runtimeError('KAFKA_NULL_TOPIC_IN_DATA', errors.noTopic());
  return { topic, key, value, headers: headers ?? [], partition } as OutgoingMessage;
}
