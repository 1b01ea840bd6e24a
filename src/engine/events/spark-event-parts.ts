// The pieces of Spark's listener events that need no memory of earlier events.
import { storageFlags } from '../storage/storage-level.ts';
import type { EventOf, ProgramError, RddInfo } from './schema.ts';

export type Json = Record<string, unknown>;

export const HOST = 'localhost';

export function blockManager(executor: number): Json {
  // Spark insists on a port, though nothing listens.
  return { 'Executor ID': String(executor), Host: HOST, Port: 1 };
}

export function storageLevel(name: string): Json {
  const { useDisk, useMemory, useOffHeap, deserialized, replication } = storageFlags(name);
  const places = { 'Use Disk': useDisk, 'Use Memory': useMemory, 'Use Off Heap': useOffHeap };
  return { ...places, Deserialized: deserialized, Replication: replication };
}

/** The class that Spark would use for an RDD, which is its name until it is given one. */
export function rddClass({ parents }: RddInfo, mappingKinds: readonly (string | undefined)[]): string {
  if (parents.length === 0) return 'SourceRDD';
  if (parents.some(({ shuffle }) => shuffle !== null)) return parents.length > 1 ? 'CoGroupedRDD' : 'ShuffledRDD';
  if (mappingKinds.includes('offset')) return 'UnionRDD';
  if (mappingKinds.includes('cycle')) return 'CartesianRDD';
  if (mappingKinds.includes('groups')) return 'CoalescedRDD';
  return parents.length > 1 ? 'ZippedPartitionsRDD' : 'MapPartitionsRDD';
}

export function jobResult(error: ProgramError | null): Json {
  if (!error) return { Result: 'JobSucceeded' };
  return { Result: 'JobFailed', Exception: { Message: `${error.name}: ${error.message}`, 'Stack Trace': [] } };
}

export function taskEndReason({ outcome, error }: EventOf<'taskEnded'>, executor: number): Json {
  switch (outcome) {
    case 'success':
      return { Reason: 'Success' };
    case 'failed':
      return {
        Reason: 'ExceptionFailure',
        'Class Name': error?.name ?? 'Error',
        Description: error?.message ?? '',
        'Stack Trace': [],
        'Full Stack Trace': [`${error?.name}: ${error?.message}`, error?.stack].filter(Boolean).join('\n'),
        'Accumulator Updates': [],
      };
    case 'fetchFailed': {
      // Which output was missing is not among a task's facts.
      const unknown = { 'Shuffle ID': -1, 'Map ID': -1, 'Map Index': -1, 'Reduce ID': -1 };
      const address = { 'Block Manager Address': blockManager(executor) };
      return { Reason: 'FetchFailed', ...address, ...unknown, Message: 'A map output is missing.' };
    }
    case 'executorLost':
      return { Reason: 'ExecutorLostFailure', 'Executor ID': String(executor), 'Exit Caused By App': false };
    case 'superseded':
      return { Reason: 'TaskKilled', 'Kill Reason': 'its result was no longer needed', 'Accumulator Updates': [] };
  }
}

export interface TaskFigures {
  runTime: number;
  resultBytes: number;
  shuffleRead: EventOf<'taskEnded'>['shuffleRead'];
  shuffleWrite: { records: number; bytes: number };
  /** What was read from the cache. */
  input: { records: number; bytes: number };
}

/** Spark requires each of these fields. What Shuffleboard does not measure is 0. */
export function taskMetrics({ runTime, resultBytes, shuffleRead, shuffleWrite, input }: TaskFigures): Json {
  return {
    'Executor Deserialize Time': 0,
    'Executor Run Time': runTime,
    'Result Size': resultBytes,
    'JVM GC Time': 0,
    'Result Serialization Time': 0,
    'Memory Bytes Spilled': 0,
    'Disk Bytes Spilled': 0,
    'Shuffle Read Metrics': {
      'Remote Blocks Fetched': 0,
      'Local Blocks Fetched': 0,
      'Fetch Wait Time': 0,
      'Remote Bytes Read': shuffleRead.remoteBytes,
      'Local Bytes Read': shuffleRead.bytes - shuffleRead.remoteBytes,
      'Total Records Read': shuffleRead.records,
    },
    'Shuffle Write Metrics': {
      'Shuffle Bytes Written': shuffleWrite.bytes,
      'Shuffle Write Time': 0,
      'Shuffle Records Written': shuffleWrite.records,
    },
    'Input Metrics': { 'Bytes Read': input.bytes, 'Records Read': input.records },
  };
}
