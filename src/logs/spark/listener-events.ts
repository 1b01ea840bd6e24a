// The events of Spark 3.5 and 4 that the picture uses, cut down to the fields that it uses.
import * as v from 'valibot';
import { count } from '../../engine/events/count-schema.ts';
import { storageLevelName } from '../../engine/storage/storage-level.ts';
import { parseLine } from '../parse-line.ts';

const counts = v.array(count);
const time = v.pipe(v.number(), v.safeInteger());
/** Spark leaves out what it did not measure. */
const amount = v.fallback(count, 0);
const text = v.fallback(v.string(), '');
const flag = v.fallback(v.boolean(), false);

/** As the name of its constant. */
const storageLevel = v.pipe(
  v.object({ 'Use Disk': flag, 'Use Memory': flag, 'Use Off Heap': flag, Deserialized: flag, Replication: amount }),
  v.transform((level) =>
    storageLevelName({
      useDisk: level['Use Disk'],
      useMemory: level['Use Memory'],
      useOffHeap: level['Use Off Heap'],
      deserialized: level.Deserialized,
      replication: level.Replication,
    }),
  ),
);

const rddInfo = v.object({
  'RDD ID': count,
  Name: text,
  /** JSON within a string. */
  Scope: text,
  Callsite: text,
  'Parent IDs': counts,
  'Storage Level': storageLevel,
  'Number of Partitions': count,
});

const stageAttempt = { 'Stage ID': count, 'Stage Attempt ID': amount };

const stageInfo = v.object({
  'Stage ID': count,
  'Stage Name': text,
  /** The stack of the call that made it. */
  Details: text,
  'Number of Tasks': count,
  'RDD Info': v.array(rddInfo),
  'Parent IDs': counts,
});

const stageProgress = v.object({
  ...stageAttempt,
  'Number of Tasks': count,
  'Submission Time': v.optional(time),
  'Completion Time': v.optional(time),
  'Failure Reason': v.optional(v.string()),
});

const taskInfo = v.object({
  'Task ID': count,
  Index: count,
  'Partition ID': v.fallback(v.optional(count), undefined),
  Attempt: amount,
  'Launch Time': time,
  'Finish Time': time,
  'Executor ID': v.string(),
  Speculative: flag,
});

/** An object whose fields all have fallbacks, and which may itself be left out. */
function section<const Fields extends v.ObjectEntries>(fields: Fields) {
  const schema = v.object(fields);
  return v.fallback(schema, () => v.parse(schema, {}));
}

const taskMetrics = section({
  'Result Size': amount,
  'Shuffle Read Metrics': section({
    'Remote Bytes Read': amount,
    'Local Bytes Read': amount,
    'Total Records Read': amount,
  }),
  'Shuffle Write Metrics': section({ 'Shuffle Bytes Written': amount, 'Shuffle Records Written': amount }),
  'Input Metrics': section({ 'Bytes Read': amount }),
});

const blockManager = v.object({ 'Executor ID': v.string() });

function event<const Name extends string, const Fields extends v.ObjectEntries>(name: Name, fields: Fields) {
  return v.object({ Event: v.literal(`SparkListener${name}` as const), ...fields });
}

const SCHEMAS = [
  event('LogStart', { 'Spark Version': text }),
  event('EnvironmentUpdate', {
    'Spark Properties': v.object({ 'spark.master': text, 'spark.shuffle.service.enabled': text }),
  }),
  event('ApplicationStart', { 'App Name': text, 'App ID': text, Timestamp: time }),
  event('ApplicationEnd', { Timestamp: time, ExitCode: v.fallback(v.number(), 0) }),
  event('ExecutorAdded', {
    Timestamp: time,
    'Executor ID': v.string(),
    'Executor Info': section({ 'Total Cores': amount }),
  }),
  event('ExecutorRemoved', { Timestamp: time, 'Executor ID': v.string(), 'Removed Reason': text }),
  event('BlockManagerAdded', { 'Block Manager ID': blockManager, 'Maximum Memory': amount }),
  event('BlockUpdated', {
    'Block Updated Info': v.object({
      'Block Manager ID': blockManager,
      'Block ID': v.string(),
      'Storage Level': storageLevel,
      'Memory Size': amount,
      'Disk Size': amount,
    }),
  }),
  event('UnpersistRDD', { 'RDD ID': count }),
  event('JobStart', {
    'Job ID': count,
    'Submission Time': time,
    'Stage Infos': v.array(stageInfo),
    Properties: section({ 'callSite.short': text, 'spark.rdd.scope': text }),
  }),
  event('JobEnd', {
    'Job ID': count,
    'Completion Time': time,
    'Job Result': v.object({ Result: v.string(), Exception: v.optional(v.object({ Message: text })) }),
  }),
  event('StageSubmitted', { 'Stage Info': stageProgress }),
  event('StageCompleted', { 'Stage Info': stageProgress }),
  event('TaskStart', { ...stageAttempt, 'Task Info': taskInfo }),
  event('TaskEnd', {
    ...stageAttempt,
    'Task Type': text,
    'Task End Reason': v.object({ Reason: v.string(), 'Class Name': text, Description: text }),
    'Task Info': taskInfo,
    'Task Metrics': taskMetrics,
  }),
];

export type ListenerEvent = v.InferOutput<(typeof SCHEMAS)[number]>;
export type Listened<Name extends string> = Extract<ListenerEvent, { Event: `SparkListener${Name}` }>;
export type SparkRddInfo = v.InferOutput<typeof rddInfo>;

const SCHEMA_OF = new Map<string, (typeof SCHEMAS)[number]>(SCHEMAS.map((own) => [own.entries.Event.literal, own]));
const EVENT_NAME = /^\{\s*"Event"\s*:\s*"([^"]*)"/;

/**
 * Most of a log is what lies between these two keys of a task's end, which nothing here uses. A quote inside a JSON
 * string is escaped, so neither can be mistaken for text.
 */
function withoutAccumulators(line: string): string {
  const start = line.indexOf(',"Accumulables":[{');
  const end = line.lastIndexOf(',"Task Metrics":{');
  return start > 0 && end > start ? `${line.slice(0, start)}}${line.slice(end)}` : line;
}

/** An event that the picture has no use for is not parsed. */
export function parseListenerEvent(line: string): ListenerEvent | 'unused' | 'damaged' {
  const name = EVENT_NAME.exec(line)?.[1];
  if (name === undefined) return 'damaged';
  const schema = SCHEMA_OF.get(name);
  if (!schema) return 'unused';
  const short = name === 'SparkListenerTaskEnd' ? withoutAccumulators(line) : line;
  return parseLine(schema, short) ?? (short === line ? undefined : parseLine(schema, line)) ?? 'damaged';
}
