import { create } from 'zustand';
import type { SparkApplication } from '../../../logs/log-sink.ts';

export interface LogState {
  /** The file that is being read, and how much of it has been. */
  reading: { name: string; fraction: number; cancel(): void } | null;
  /** Set while the picture is of a Spark event log rather than of the program in the editor. */
  application: SparkApplication | null;
  notes: string[];
}

export const useLog = create<LogState>(() => ({ reading: null, application: null, notes: [] }));

/** The key in the address that `shuffleboard open` prints. */
export function servedLogKey(hash: string): string | undefined {
  return /^#log=([\da-f-]{36})$/.exec(hash)?.[1];
}
