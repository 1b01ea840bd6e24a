import type { Application } from '../../engine/driver/application.ts';
import type { BatchSample, QueryBatch } from '../../engine/events/query-schema.ts';
import type { StreamCommand } from '../../engine/events/stream-schema.ts';
import { Clock } from '../../streaming/core/clock.ts';
import { Feeds } from '../../streaming/sources/feeds.ts';
import { illegalArgument } from '../errors.ts';
import type { BatchProgress } from './progress.ts';
import { Signal } from './signal.ts';

export interface BatchOutcome {
  progress: BatchProgress;
  sample: BatchSample;
}

/** How far the page's Step moves the clock of a query that has no interval. */
const USUAL_STEP_MS = 1000;

/** The clock and the feeds that all of an application's queries share, and that the page steers. */
export class Timekeeper {
  private static readonly all = new WeakMap<Application, Timekeeper>();
  readonly clock = new Clock();
  readonly feeds = new Feeds();
  private running = 0;
  private queries = 0;
  private batches = 0;
  private stepMs = USUAL_STEP_MS;

  private constructor(readonly application: Application) {}

  static of(application: Application): Timekeeper {
    const { all } = Timekeeper;
    return all.get(application) ?? all.set(application, new Timekeeper(application)).get(application)!;
  }

  /** Call it once a query's sources are open. Gives the number by which the log knows it. */
  join(intervalMs: number): number {
    const { driver } = this.application;
    this.running++;
    this.stepMs = intervalMs || USUAL_STEP_MS;
    if ((driver.stream ?? this) === this) this.announce();
    return this.queries++;
  }

  leave(): void {
    const { driver, log } = this.application;
    if (--this.running > 0 || driver.stream !== this) return;
    driver.stream = undefined;
    log.emit({ type: 'streamStopped' });
  }

  obey(command: StreamCommand): void {
    if (command.kind === 'send') this.feeds.send(command.feed, command.messages);
    else if (command.kind === 'step') this.clock.advanceTo(this.clock.now() + this.stepMs);
    else if (command.kind === 'setClock') this.setClock(command.paused, command.speed);
  }

  /** Runs a batch, and tells the log of it. The log numbers the batches of all queries together. */
  async logged(query: QueryBatch, run: () => Promise<BatchOutcome | undefined>): Promise<BatchOutcome | undefined> {
    const { driver, log } = this.application;
    // A StreamingContext has the page while it runs.
    if (!driver.stream) this.announce();
    if (driver.stream !== this) return run();
    const batch = ++this.batches;
    log.emit({ type: 'batchStarted', batch, query });
    try {
      const outcome = await run();
      log.emit({
        type: 'batchEnded',
        batch,
        failed: false,
        records: outcome?.progress.numInputRows,
        sample: outcome?.sample,
      });
      return outcome;
    } catch (error) {
      log.emit({ type: 'batchEnded', batch, failed: true });
      throw error;
    }
  }

  /** Waits for an event, for a time on the clock, or for Stop. */
  async wait(event: Promise<void>, timeoutMs = Infinity): Promise<void> {
    if (!(timeoutMs > 0)) throw illegalArgument('VALUE_NOT_POSITIVE', 'A timeout must be above 0.');
    const late = new Signal();
    const cancel = this.clock.at(this.clock.now() + timeoutMs, late.resolve);
    await this.application.driver.interruption.ends(Promise.race([event, late.promise])).finally(cancel);
  }

  private announce(): void {
    const { driver, log } = this.application;
    driver.stream = this;
    const [zeroTime, feeds] = [Math.floor(this.clock.now()), this.feeds.list()];
    log.emit({ type: 'streamStarted', intervalMs: this.stepMs, zeroTime, streams: [], feeds });
    if (this.clock.paused || this.clock.speed !== 1) this.setClock(this.clock.paused, this.clock.speed);
  }

  private setClock(paused: boolean, speed: number): void {
    this.clock.set(paused, speed);
    this.application.log.emit({ type: 'streamClockSet', paused, speed });
  }
}
