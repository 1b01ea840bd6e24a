import type { EngineEvent } from '../engine/events/schema.ts';
import type { TracedProgram } from './trace-format.ts';

export const LOG_LIMITS = {
  /** A query plan can make a line of Spark's very long. */
  lineCharacters: 200_000_000,
  /** Of Spark's events that the picture uses, two for each task. A longer log is shown up to here. */
  sparkEvents: 1_000_000,
};

export interface SparkApplication {
  name: string;
  id: string;
  version: string;
  master: string;
  /** The file that line numbers refer to. */
  program: string | null;
}

export type LogSubject = { kind: 'trace'; program: TracedProgram } | { kind: 'spark'; application: SparkApplication };

/** Takes a log as it is read. `open` is called once, before the first events. Reading waits for each call. */
export interface LogSink {
  progress(fraction: number): void | Promise<void>;
  open(subject: LogSubject): void | Promise<void>;
  events(events: EngineEvent[]): void | Promise<void>;
}

/** Reads one format. */
export interface LineReader {
  /** Resolves to false once it wants no more. */
  take(lines: string[]): Promise<boolean>;
  /** Resolves to what the user should know of the log. */
  finish(): Promise<string[]>;
  /** How many lines made no sense. */
  readonly damagedLines: number;
}
