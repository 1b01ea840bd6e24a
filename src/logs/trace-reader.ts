import * as v from 'valibot';
import { eventSchema, type EngineEvent } from '../engine/events/schema.ts';
import { errors } from '../messages/en/errors/logs.ts';
import { LogError } from './log-error.ts';
import type { LineReader, LogSink } from './log-sink.ts';
import { parseLine } from './parse-line.ts';
import { TRACE_VERSION, type TracedProgram } from './trace-format.ts';
import { figureAsDisplay, upgraderFor } from './trace-upgrade.ts';

const versionSchema = v.object({ version: v.number() });
const programSchema = v.object({
  language: v.picklist(['typescript', 'python', 'scala']),
  path: v.string(),
  code: v.string(),
});

function readEvents(line: string): EngineEvent[] {
  const event = parseLine(eventSchema, line) ?? parseLine(figureAsDisplay, line);
  return event ? [event] : [];
}

function readHeader(line: string): { version: number; program: TracedProgram } {
  const version = parseLine(versionSchema, line)?.version ?? 0;
  if (version > TRACE_VERSION) {
    throw new LogError(errors.tooNew());
  }
  const program = parseLine(programSchema, line);
  if (!program) throw new LogError(errors.badFirstLine());
  return { version, program };
}

/** Passes a trace's events on as they are read, so its length costs no memory here. */
export class TraceReader implements LineReader {
  damagedLines = 0;
  private readonly sink: LogSink;
  /** Chosen by the header. */
  private read: typeof readEvents | undefined;
  private hasEnded = false;

  constructor(sink: LogSink) {
    this.sink = sink;
  }

  async take(lines: string[]): Promise<boolean> {
    const events: EngineEvent[] = [];
    for (const line of lines) {
      if (!this.read) {
        const { version, program } = readHeader(line);
        await this.sink.open({ kind: 'trace', program });
        this.read = version === 1 ? upgraderFor(program) : readEvents;
        continue;
      }
      const found = this.read(line);
      if (found.length === 0) this.damagedLines++;
      events.push(...found);
      this.hasEnded ||= found.at(-1)?.type === 'sourceEnded';
    }
    if (events.length > 0) await this.sink.events(events);
    return true;
  }

  async finish(): Promise<string[]> {
    return this.hasEnded ? [] : [errors.traceUnfinished()];
  }
}
