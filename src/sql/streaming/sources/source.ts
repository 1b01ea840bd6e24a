import type { SessionState } from '../../api/session-state.ts';
import { illegalArgument } from '../../errors.ts';
import type { Options } from '../../files/options.ts';
import type { ReadRequest } from '../../files/read.ts';
import type { Plan } from '../../plan/plan.ts';
import type { Log } from '../checkpoint.ts';
import type { Timekeeper } from '../timekeeper.ts';

export interface SourceSetting {
  session: SessionState;
  request: ReadRequest;
  timekeeper: Timekeeper;
  /** The source's own part of the checkpoint. */
  log: Log<unknown>;
  /** Whether it is to give only what there is when the query starts, and whether all that in one batch. */
  isBounded: boolean;
  isSingleBatch: boolean;
}

/** Where a stream's rows come from. An offset is JSON, and null before the first. */
export interface StreamSource<Offset = unknown> {
  description: string;
  /** Asks a server what it has. It is awaited before each `advance`. */
  refresh?(): Promise<void>;
  /** Where the next batch should end. It equals `from` if there is nothing new. */
  advance(from: Offset | null): Offset | null;
  /** The rows between two offsets, with the stream's columns in order. The same offsets give the same rows. */
  rowsBetween(from: Offset | null, to: Offset): Plan;
  close?(): void;
}

/** An option that is a whole number. Without a fallback it must be given. */
export function wholeOption(options: Options, name: string, least: number, fallback?: number): number {
  const text = options[name.toLowerCase()];
  if (text === undefined && fallback !== undefined) return fallback;
  if (/^\d+$/.test(text ?? '') && Number(text) >= least) return Number(text);
  const found = text === undefined ? 'is missing' : `is '${text}'`;
  throw illegalArgument('INVALID_OPTIONS', `The option ${name} must be a whole number from ${least} up, but ${found}.`);
}

export function flagOption(options: Options, name: string, fallback = false): boolean {
  const text = options[name.toLowerCase()] ?? String(fallback);
  if (/^(true|false)$/i.test(text)) return /^true$/i.test(text);
  throw illegalArgument('INVALID_OPTIONS', `The option ${name} must be true or false, not '${text}'.`);
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000, d: 86_400_000 };

/** An option such as `7d`, in milliseconds. */
export function timeOption(options: Options, name: string, fallback: string, usualUnit = 'ms'): number {
  const text = options[name.toLowerCase()] ?? fallback;
  const [, amount, unit = usualUnit] = /^(\d+)([a-z]+)?$/.exec(text.toLowerCase()) ?? [];
  if (amount && Object.hasOwn(UNIT_MS, unit)) return Number(amount) * UNIT_MS[unit];
  throw illegalArgument('INVALID_OPTIONS', `The option ${name} must be a time such as 30s or 7d, not '${text}'.`);
}
