import { closeSync, existsSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { EngineEvent } from '../../engine/events/schema.ts';
import { TRACE_OPENING, traceHeaderLine, traceLine, type TracedProgram } from '../../logs/trace-format.ts';
import { UsageError } from './usage-error.ts';

/** Whether writing to a path would destroy anything but an earlier trace. */
function holdsOtherData(path: string): boolean {
  if (!existsSync(path) || statSync(path).size === 0) return false;
  const start = Buffer.alloc(TRACE_OPENING.length);
  const file = openSync(path, 'r');
  readSync(file, start);
  closeSync(file);
  return start.toString() !== TRACE_OPENING;
}

/** Writes each event as it happens, so that a run that is killed leaves a trace too. */
export class TraceWriter {
  private readonly file: number;

  constructor(path: string, program: TracedProgram) {
    try {
      // `--trace job.py data.txt` is an easy slip.
      if (holdsOtherData(path)) throw new Error('it exists and is not a trace.');
      this.file = openSync(path, 'w');
    } catch (error) {
      throw new UsageError(`Cannot write the trace to ${path}: ${(error as Error).message}`);
    }
    writeFileSync(this.file, traceHeaderLine({ ...program, path: basename(program.path) }));
  }

  add(event: EngineEvent): void {
    writeFileSync(this.file, traceLine(event));
  }

  close(): void {
    closeSync(this.file);
  }
}
