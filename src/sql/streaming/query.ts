import { message } from '../../engine/events/message.ts';
import type { EngineEvent } from '../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import { newSaveId } from '../../engine/files/staging.ts';
import { describeError } from '../../engine/program-error.ts';
import { SqlError } from '../errors.ts';
import type { BatchRunner } from './batch-runner.ts';
import { StreamingQueryManager, type StreamingQueryListener } from './manager.ts';
import { isoTime, type StreamingQueryProgress } from './progress.ts';
import { Signal } from './signal.ts';

/** How long a query with no interval rests when it has found nothing, and how often it says that it is idle. */
const POLL_MS = 50;
const IDLE_EVENT_MS = 10_000;
const PROGRESS_KEPT = 100;

export interface Schedule {
  kind: 'processingTime' | 'once' | 'availableNow';
  intervalMs: number;
}

/** A query that runs in the background, a batch at a time, until it is stopped or fails. */
export class StreamingQuery {
  /** The same after a restart from its checkpoint, unlike `runId`. */
  readonly id: string;
  readonly runId = newSaveId();
  readonly #runner: BatchRunner;
  readonly #schedule: Schedule;
  readonly #manager: StreamingQueryManager;
  readonly #end = new Signal();
  #progress: StreamingQueryProgress[] = [];
  #phase: 'resting' | 'running' | 'ended' = 'resting';
  #failure: SqlError | null = null;
  #waiters = 0;
  #loggedId = 0;
  /** Each is called when a trigger that began after it was added has found nothing to do. */
  readonly #awaitingIdle: (() => void)[] = [];
  #wake = (): void => {};
  #told: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(
    readonly name: string | null,
    runner: BatchRunner,
    schedule: Schedule,
  ) {
    this.id = runner.parts.checkpoint.id;
    this.#runner = runner;
    this.#schedule = schedule;
    this.#manager = StreamingQueryManager.of(runner.parts.session);
  }

  get isActive(): boolean {
    return this.#phase !== 'ended';
  }

  get status(): { message: string; isDataAvailable: boolean; isTriggerActive: boolean } {
    const resting = this.#schedule.intervalMs > 0 ? 'Waiting for next trigger' : 'Waiting for data to arrive';
    const ended = this.#failure ? `Terminated with exception: ${this.#failure.message}` : 'Stopped';
    const isRunning = this.#phase === 'running';
    const text = { resting, running: 'Processing new data', ended }[this.#phase];
    return { message: text, isDataAvailable: isRunning, isTriggerActive: isRunning };
  }

  /** Of the last 100 batches. */
  get recentProgress(): StreamingQueryProgress[] {
    return [...this.#progress];
  }

  get lastProgress(): StreamingQueryProgress | null {
    return this.#progress.at(-1) ?? null;
  }

  /** What made it fail, if it has. */
  exception(): Error | null {
    return this.#failure;
  }

  /** Whether it ended in time. It rejects if the query has failed. */
  async awaitTermination(timeoutMs?: number): Promise<boolean> {
    await this.#wait(this.#end.promise, timeoutMs);
    return !this.isActive;
  }

  /** Waits until all that the sources have is processed. */
  async processAllAvailable(): Promise<void> {
    const idle = new Promise<void>((resolve) => this.#awaitingIdle.push(resolve));
    if (this.#schedule.intervalMs === 0) this.#wake();
    await this.#wait(Promise.race([idle, this.#end.promise]));
  }

  /** Lets the running batch end. One that the function of `foreachBatch` has is given up, and runs again on a restart. */
  stop(): Promise<void> {
    this.#runner.isAbandoned = true;
    if (this.#runner.isWithUser) this.#finish();
    this.#wake();
    return this.#end.promise;
  }

  /** @internal Runs it in the background. `release` is called when nothing more will be read or written. */
  async begin(release: () => void): Promise<void> {
    const { timekeeper, session } = this.#runner.parts;
    const { id, runId, name } = this;
    const unsubscribe = session.application.log.subscribe((event) => {
      if (!endsQueries(event)) return;
      void this.stop();
      release();
    });
    this.#loggedId = timekeeper.join(this.#schedule.intervalMs);
    this.#manager.began(this);
    const timestamp = isoTime(timekeeper.clock.now());
    await this.#tell((listener) => listener.onQueryStarted?.({ id, runId, name, timestamp }));
    void this.#run()
      .catch((error: unknown) => this.#fail(error))
      .then(() => {
        unsubscribe();
        release();
        this.#finish();
      });
  }

  async #run(): Promise<void> {
    const [runner, { kind, intervalMs }, { id, runId }] = [this.#runner, this.#schedule, this];
    const { clock } = runner.parts.timekeeper;
    let lastEventMs = clock.now();
    while (!runner.isAbandoned) {
      const startMs = clock.now();
      const hasRun = await this.#trigger();
      if (kind === 'once' || (kind === 'availableNow' && !hasRun)) return;
      const isLongIdle = !hasRun && startMs - lastEventMs >= IDLE_EVENT_MS;
      if (isLongIdle) void this.#tell((listener) => listener.onQueryIdle?.({ id, runId, timestamp: isoTime(startMs) }));
      if (hasRun || isLongIdle) lastEventMs = startMs;
      if (intervalMs > 0) await this.#restUntil((Math.floor(startMs / intervalMs) + 1) * intervalMs);
      else await this.#restUntil(hasRun ? startMs : startMs + POLL_MS);
    }
  }

  /** Whether there was a batch to run. */
  async #trigger(): Promise<boolean> {
    const runner = this.#runner;
    const waiting = this.#awaitingIdle.length;
    for (const source of runner.parts.sources.values()) if (source.refresh) await source.refresh();
    const planned = runner.isAbandoned ? undefined : runner.plan();
    if (!planned) {
      for (const resolve of this.#awaitingIdle.splice(0, waiting)) resolve();
      return false;
    }
    this.#phase = 'running';
    const [{ timekeeper, mode }, intervalMs] = [runner.parts, this.#schedule.intervalMs || null];
    const query = { id: this.#loggedId, name: this.name, batch: runner.number, mode, intervalMs };
    const outcome = await timekeeper.logged(query, () => runner.run(planned));
    if (!outcome) return true;
    this.#phase = 'resting';
    const progress = { id: this.id, runId: this.runId, name: this.name, ...outcome.progress };
    this.#progress = [...this.#progress, progress].slice(-PROGRESS_KEPT);
    void this.#tell((listener) => listener.onQueryProgress?.({ progress }));
    return true;
  }

  async #restUntil(timeMs: number): Promise<void> {
    if (this.#runner.isAbandoned) return;
    const { promise, resolve } = new Signal();
    this.#wake = resolve;
    await promise.then(this.#runner.parts.timekeeper.clock.at(timeMs, resolve));
  }

  async #wait(event: Promise<void>, timeoutMs?: number): Promise<void> {
    this.#waiters++;
    await this.#runner.parts.timekeeper.wait(event, timeoutMs).finally(() => this.#waiters--);
    if (this.#failure) throw this.#failure;
  }

  #fail(error: unknown): void {
    if (this.#runner.isAbandoned) return;
    const { name, message: text, site, stack } = describeError(error);
    const cause = `${name}: ${text}${stack?.startsWith('Traceback') ? `\n${stack}` : ''}`;
    const summary = `Query ${this.name ?? ''}${this.name ? ' ' : ''}[id = ${this.id}, runId = ${this.runId}]`;
    this.#failure = new SqlError(
      'StreamingQueryException',
      'STREAM_FAILED',
      `${summary} terminated with exception: ${cause}`,
    );
    this.#failure.cause = error;
    const { log } = this.#runner.parts.session.application;
    if (this.#waiters === 0) log.notice(message('stream.queryFailed', { name, error: text }), site);
  }

  #finish(): void {
    if (!this.isActive) return;
    this.#phase = 'ended';
    const event = { id: this.id, runId: this.runId, exception: this.#failure?.message ?? null };
    void this.#tell((listener) => listener.onQueryTerminated?.(event));
    this.#runner.parts.timekeeper.leave();
    this.#manager.ended(this);
    this.#end.resolve();
  }

  /** Listeners hear of events in order. As in Spark, their errors do not end the query. */
  #tell(call: (listener: StreamingQueryListener) => unknown): Promise<unknown> {
    const { log } = this.#runner.parts.session.application;
    for (const listener of this.#manager.listeners) {
      this.#told = this.#told
        .then(() => call(listener))
        .catch((error: unknown) => {
          const { name, message: text, site } = describeError(error);
          log.notice(message('stream.listenerFailed', { name, error: text }), site);
        });
    }
    return this.#told;
  }
}

/** A query that a cell or a shell entry starts goes on after it. */
const endsQueries = (event: EngineEvent): boolean =>
  event.type === 'applicationEnded' || (event.type === 'sourceEnded' && event.source === PROGRAM_ID);
