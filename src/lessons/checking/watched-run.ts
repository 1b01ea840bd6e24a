// One sandbox, given sources one at a time, each under a limit of time.
import type { EngineEvent, ProgramError, Source } from '../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import type { RunHandle } from '../../host/browser/run-handle.ts';
import type { RunRequest } from '../../session/run-request.ts';
import type { Files } from '../lesson.ts';

/** More than this from one source would fill the page's memory. */
const MOST_EVENTS = 200_000;
/** The time to load a language is not the student's. With no program to hang, it may be long. */
const SECONDS_TO_START = { empty: 180, program: 30 };

export interface SandboxListener {
  onEvents(events: EngineEvent[]): void;
  onCrash(): void;
}

/** Starts a program in a sandbox of its own. */
export type StartSandbox = (
  request: RunRequest,
  files: Files,
  listener: SandboxListener,
) => Pick<RunHandle, 'evaluate' | 'isSilent' | 'stop'>;

/** Why a sandbox is gone. */
export type Breakdown = 'time' | 'memory' | 'flood';

export interface SourceRun {
  source: number;
  events: EngineEvent[];
  error: ProgramError | null;
  value?: string;
  breakdown?: Breakdown;
}

export class WatchedRun {
  /** The run of the program that the session begins with. */
  readonly started: Promise<SourceRun>;
  private readonly handle: ReturnType<StartSandbox>;
  private lastSource = PROGRAM_ID;
  private events: EngineEvent[] = [];
  private end: (how: Omit<SourceRun, 'source' | 'events'>) => void = () => {};
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    start: StartSandbox,
    request: RunRequest,
    files: Files,
    private readonly seconds: number,
  ) {
    this.started = this.watch(request.code ? seconds + SECONDS_TO_START.program : SECONDS_TO_START.empty);
    this.handle = start(request, files, {
      onEvents: (events) => this.hear(events),
      onCrash: () => this.break('memory'),
    });
  }

  /** Call it only when the last source has ended without a breakdown. */
  evaluate(source: Omit<Source, 'id'>): Promise<SourceRun> {
    const id = ++this.lastSource;
    const run = this.watch(this.seconds);
    this.handle.evaluate({ ...source, id });
    return run;
  }

  stop(): void {
    clearTimeout(this.timer);
    this.handle.stop();
  }

  private watch(seconds: number): Promise<SourceRun> {
    this.allow(seconds);
    return new Promise((resolve) => {
      this.end = (how) => {
        clearTimeout(this.timer);
        resolve({ ...how, source: this.lastSource, events: this.events.splice(0) });
      };
    });
  }

  private allow(seconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.break(this.handle.isSilent() ? 'memory' : 'time'), seconds * 1000);
  }

  private hear(events: EngineEvent[]): void {
    for (const event of events) {
      if (this.events.push(event) > MOST_EVENTS) return this.break('flood');
      if (event.type === 'applicationStarted' && this.lastSource === PROGRAM_ID) this.allow(this.seconds);
      if (event.type === 'sourceEnded' && event.source === this.lastSource)
        this.end({ error: event.error, value: event.value });
    }
  }

  private break(breakdown: Breakdown): void {
    this.stop();
    this.end({ error: null, breakdown });
  }
}
