// A trace file is JSON lines: a header with the format's version and the program, then the run's events.
// A change to the events that an older file does not satisfy needs a new version, and a step in trace-upgrade.ts.
import { redact } from '../engine/conf.ts';
import type { EngineEvent } from '../engine/events/schema.ts';
import { jsonLineWithoutPasswords } from '../engine/passwords.ts';
import type { RunRequest } from '../session/run-request.ts';

export const TRACE_VERSION = 2;
/** What every trace file starts with. */
export const TRACE_OPENING = '{"format":"shuffleboard-trace"';

export type TracedProgram = Pick<RunRequest, 'language' | 'path' | 'code'>;

export function traceHeaderLine({ language, path, code }: TracedProgram): string {
  return jsonLineWithoutPasswords({ format: 'shuffleboard-trace', version: TRACE_VERSION, language, path, code });
}

export function traceLine(event: EngineEvent): string {
  return jsonLineWithoutPasswords(event.type === 'applicationStarted' ? { ...event, conf: redact(event.conf) } : event);
}
