// The options of the Kafka source and sink.
import type { Application } from '../../engine/driver/application.ts';
import { message } from '../../engine/events/message.ts';
import { nearest } from '../values/edit-distance.ts';
import { errors } from '../../messages/en/errors/servers.ts';
import { clusterOf, type Cluster } from '../../servers/kafka/cluster.ts';
import { EARLIEST, LATEST, offsetsOf, placesOf, type Offsets, type Place } from '../../servers/kafka/offsets.ts';
import { illegalArgument, type SqlError } from '../errors.ts';
import type { Options } from '../files/options.ts';
import { flagOption, wholeOption } from '../streaming/sources/source.ts';
import type { Field } from '../types/data-type.ts';
import { kafkaFields } from './columns.ts';

export type Subscription = { topics: string[] } | { pattern: string } | { partitions: Offsets };

/** Where reading begins or ends: one offset or time for all partitions, or one for each. */
export interface Limit {
  option: string;
  isTime: boolean;
  at: number | Offsets;
}

export interface KafkaReading {
  cluster: Cluster;
  fields: Field[];
  subscription: Subscription;
  start: Limit;
  end: Limit;
  /** Whether a partition with nothing after the starting time begins at its end, rather than being an error. */
  startsLateAtEnd: boolean;
  failOnDataLoss: boolean;
  minPartitions: number;
  maxRecordsPerPartition: number;
}

const PREFIX = 'kafka.';
/** On its last line are those that only tune Spark's consumers, and change no result. */
const READING = `subscribe subscribepattern assign failondataloss includeheaders minpartitions maxrecordsperpartition
  startingoffsets startingtimestamp startingoffsetsbytimestamp startingoffsetsbytimestampstrategy
  endingoffsets endingtimestamp endingoffsetsbytimestamp maxoffsetspertrigger minoffsetspertrigger maxtriggerdelay
  groupidprefix kafkaconsumer.polltimeoutms fetchoffset.numretries fetchoffset.retryintervalms`.split(/\s+/);

export const invalidOption = (text: string): SqlError => illegalArgument('INVALID_OPTIONS', text);

/** Spark ignores these, which is a surprise if one is misspelt. */
export function noteUnknownOptions({ log }: Application, options: Options, known = READING): void {
  for (const name of Object.keys(options)) {
    if (name.startsWith(PREFIX) || known.includes(name)) continue;
    log.notice(message('files.unknownOption', { format: 'kafka', name, nearest: nearest(name, known)[0] }));
  }
}

export function clusterIn(options: Options): Cluster {
  const entries = Object.entries(options);
  if (options['kafka.auto.offset.reset'])
    throw invalidOption(
      "Kafka option 'auto.offset.reset' is not supported. Set startingOffsets to earliest or latest.",
    );
  // Spark keeps the offsets itself, so a group has no effect on what is read.
  const own = entries.filter(([name]) => name.startsWith(PREFIX) && name !== 'kafka.group.id');
  const cluster = clusterOf(Object.fromEntries(own.map(([name, value]) => [name.slice(PREFIX.length), value])), PREFIX);
  if (cluster.brokers.length > 0) return cluster;
  throw invalidOption(errors.needsBrokers());
}

/** Reads JSON that has something for each topic. */
function parsePlaces(option: string, text: string, example: string, placesIn: (own: never) => unknown[][]): Offsets {
  try {
    const topics = Object.entries(JSON.parse(text) as Record<string, never>);
    const places = topics.flatMap(([topic, own]) => placesIn(own).map((place) => [topic, ...place] as Place));
    const isWhole = ([, ...numbers]: Place): boolean =>
      numbers.every((each) => Number.isInteger(each) && each >= EARLIEST);
    if (text.trim().startsWith('{') && places.length > 0 && places.every(isWhole)) return offsetsOf(places);
  } catch {
    // It is reported below, like any other that is not as it should be.
  }
  throw invalidOption(errors.badOption(option, example, text));
}

function subscriptionOf({ subscribe, subscribepattern, assign }: Options): Subscription {
  const given = [subscribe, subscribepattern, assign].filter((text) => text?.replaceAll(',', '').trim());
  if (given.length !== 1) {
    const demand = given.length > 0 ? 'Only one of the following options can' : 'One of the following options must';
    throw invalidOption(`${demand} be specified for Kafka source: subscribe, subscribePattern, assign.`);
  }
  if (subscribe) return { topics: [...new Set(subscribe.match(/[^,\s]+/g))] };
  if (subscribepattern) return { pattern: subscribepattern.trim() };
  return { partitions: parsePlaces('assign', assign!, '{"a":[0,1]}', (own: number[]) => own.map((at) => [at, 0])) };
}

function limitOf(options: Options, edge: 'starting' | 'ending', fallback: number): Limit {
  const option = ['Timestamp', 'OffsetsByTimestamp', 'Offsets']
    .map((kind) => edge + kind)
    .find((name) => options[name.toLowerCase()] !== undefined);
  if (!option) return { option: `${edge}Offsets`, isTime: false, at: fallback };
  if (option === `${edge}Timestamp`) return { option, isTime: true, at: wholeOption(options, option, 0) };
  const [text, isTime] = [options[option.toLowerCase()]!.trim(), option.endsWith('Timestamp')];
  if (!isTime && /^(earliest|latest)$/i.test(text)) return { option, isTime, at: /^e/i.test(text) ? EARLIEST : LATEST };
  const example = `${isTime ? '' : 'earliest, latest or '}{"a":{"0":23,"1":45}}`;
  const placesIn = (own: object): unknown[][] => Object.entries(own).map(([partition, at]) => [Number(partition), at]);
  return { option, isTime, at: parsePlaces(option, text, example, placesIn) };
}

const names = ({ at }: Limit, offset: number): boolean =>
  typeof at === 'number' ? at === offset : placesOf(at).some((place) => place[2] === offset);

export function readingOf(options: Options, use: 'batch' | 'stream'): KafkaReading {
  const [subscription, cluster] = [subscriptionOf(options), clusterIn(options)];
  const start = limitOf(options, 'starting', use === 'batch' ? EARLIEST : LATEST);
  const end = limitOf(options, 'ending', LATEST);
  if (use === 'stream' && options[end.option.toLowerCase()] !== undefined)
    throw invalidOption(`${end.option}: ending offset not valid in streaming queries.`);
  if (use === 'batch' && names(start, LATEST))
    throw invalidOption("starting offset can't be latest for batch queries on Kafka.");
  if (names(end, EARLIEST)) throw invalidOption("ending offset can't be earliest for batch queries on Kafka.");
  const { startingoffsetsbytimestampstrategy: strategy = 'error' } = options;
  if (!/^(error|latest)$/i.test(strategy))
    throw invalidOption(`The option startingOffsetsByTimestampStrategy must be error or latest, not '${strategy}'.`);
  return {
    cluster,
    subscription,
    start,
    end,
    fields: kafkaFields(options),
    startsLateAtEnd: /^latest$/i.test(strategy),
    failOnDataLoss: flagOption(options, 'failOnDataLoss', true),
    minPartitions: wholeOption(options, 'minPartitions', 1, 1),
    maxRecordsPerPartition: wholeOption(options, 'maxRecordsPerPartition', 1, Infinity),
  };
}
