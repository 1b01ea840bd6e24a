import { message } from '../../engine/events/message.ts';
import type { EngineEvent } from '../../engine/events/schema.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import type { StreamCommand } from '../../engine/events/stream-schema.ts';
import { parentOf } from '../../engine/files/paths.ts';
import { describeError } from '../../engine/program-error.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/streaming.ts';
import { Feeds } from '../sources/feeds.ts';
import { Clock } from './clock.ts';
import { countBatch } from './count-batch.ts';
import type { StreamGraph } from './graph.ts';
import { Recovery } from './recovery.ts';
import type { BatchRdd } from './stream.ts';

/** How long `stop` waits for a batch that runs no job. Its output function may be the one that awaits `stop`. */
const PATIENCE = { ms: 2000, gracefulIntervals: 10 };

export type StreamingState = 'INITIALIZED' | 'ACTIVE' | 'STOPPED';

/** Runs a graph: it cuts a batch at every tick of the clock, and processes the batches one at a time, in order. */
export class StreamRunner<R extends BatchRdd> {
  readonly graph: StreamGraph<R>;
  state: StreamingState = 'INITIALIZED';
  /** The folder that `getOrCreate` named. */
  recoveryPath: string | undefined;
  private readonly clock = new Clock();
  private readonly feeds = new Feeds();
  private recovery: Recovery<R> | undefined;
  private restoring: Promise<void> | undefined;
  /** The sources' positions after each batch that is queued. */
  private readonly positions = new Map<number, unknown[]>();
  private queued = 0;
  private started = 0;
  /** A graceful stop sets it. */
  private lastBatch = Infinity;
  private isProcessing = false;
  private runningJobs = 0;
  private failure: { error: unknown } | undefined;
  private stopping: Promise<void> | undefined;
  private waiters = 0;
  /** Each is called whenever what it waits for may have happened. */
  private readonly watchers = new Set<() => void>();
  private readonly hangUps: (() => void)[] = [];
  private cancelTick = (): void => {};
  private unsubscribe = (): void => {};

  constructor(graph: StreamGraph<R>) {
    this.graph = graph;
  }

  start(): void {
    const { graph, clock, feeds } = this;
    const { application, intervalMs } = graph;
    const { driver, log } = application;
    if (this.state === 'ACTIVE') return log.notice(message('stream.alreadyStarted'));
    if (this.state === 'STOPPED' || application.isStopped) {
      throw new SparkError(errors.stopped());
    }
    if (driver.stream instanceof StreamRunner)
      throw new SparkError(driver.stream.stopping ? errors.otherIsStopping() : errors.secondContext());
    graph.seal(Math.floor(clock.now() / intervalMs) * intervalMs);
    const positions = this.resume();
    for (const [at, source] of graph.sources.entries())
      this.hangUps.push(source.open({ application, clock, feeds, intervalMs, resumeFrom: positions[at] ?? undefined }));
    this.state = 'ACTIVE';
    driver.stream = this;
    const streams = graph.streams.map((stream) => stream.describe());
    log.emit({ type: 'streamStarted', intervalMs, zeroTime: graph.zeroTime, streams, feeds: feeds.list() });
    this.unsubscribe = log.subscribe((event) => this.hear(event));
    this.awaitTick();
  }

  obey(command: StreamCommand): void {
    if (command.kind === 'send') return this.feeds.send(command.feed, command.messages);
    if (command.kind === 'step') return this.step();
    if (command.kind === 'count') {
      const stream = this.graph.streams.find(({ id }) => id === command.stream)!;
      return void countBatch(stream, command.batch).catch((error: unknown) => this.report(error));
    }
    const { paused, speed } = command;
    this.clock.set(paused, speed);
    this.graph.application.log.emit({ type: 'streamClockSet', paused, speed });
  }

  /** Whether it stopped in time, by the stream's own clock. It rejects with the error of a batch that has failed. */
  async awaitTermination(timeoutMs = Infinity): Promise<boolean> {
    if (this.state === 'INITIALIZED') {
      this.graph.application.log.notice(message('stream.notStarted'));
    }
    let isLate = false;
    const cancel = this.clock.at(this.clock.now() + timeoutMs, () => {
      isLate = true;
      this.changed();
    });
    this.waiters++;
    const ended = this.until(() => isLate || this.state === 'STOPPED' || this.failure !== undefined);
    await this.graph.application.driver.interruption.ends(ended).finally(() => {
      this.waiters--;
      cancel();
    });
    if (this.failure) throw this.failure.error;
    return this.state === 'STOPPED';
  }

  /**
   * Lets the running batch end. A graceful stop also processes all that has been received. `mayBeInBatch` says that
   * the language cannot tell whether the caller is that batch's own output function.
   */
  stop(gracefully: boolean, mayBeInBatch: boolean): Promise<void> {
    return (this.stopping ??= this.drain(gracefully, mayBeInBatch).then(() => this.halt()));
  }

  /** Stops at once. A batch that is running ends with its current output. */
  halt(): void {
    const wasActive = this.state === 'ACTIVE';
    this.state = 'STOPPED';
    if (wasActive) {
      const { driver, log } = this.graph.application;
      this.closeSources();
      this.cancelTick();
      this.unsubscribe();
      driver.stream = undefined;
      log.emit({ type: 'streamStopped' });
    }
    this.changed();
  }

  /** The RDDs of a stream whose times are in a range. Only batches that have begun and are remembered have one. */
  batchesBetween(fromMs: number, toMs: number): [after: number, last: number] {
    if (this.state === 'INITIALIZED') throw new SparkError(errors.sliceTooEarly());
    const batchAt = (time: number): number => Math.floor((time - this.graph.zeroTime) / this.graph.intervalMs);
    return [batchAt(fromMs) - 1, Math.min(batchAt(toMs), this.started)];
  }

  /** Gives the positions that the sources go on from. As on Spark, only the context's own checkpoints count. */
  private resume(): unknown[] {
    const { graph, recoveryPath: path } = this;
    const { checkpoints, driver, log } = graph.application;
    if (path === undefined) return [];
    if (parentOf(checkpoints.directory ?? '/') !== driver.host.files.resolve(path)) {
      log.notice(message('stream.notSaved', { path }));
      return [];
    }
    this.recovery = new Recovery(graph, path);
    const { batch = 0, positions = [] } = this.recovery.resume() ?? {};
    this.queued = this.started = batch;
    return positions;
  }

  private async drain(gracefully: boolean, mayBeInBatch: boolean): Promise<void> {
    if (this.state !== 'ACTIVE') return;
    this.closeSources();
    this.lastBatch = gracefully ? this.queued + 1 : this.started;
    if (gracefully && this.clock.paused) this.step();
    const suspect = mayBeInBatch && this.isProcessing && this.runningJobs === 0 ? this.started : null;
    const patience = Math.max(PATIENCE.ms, gracefully ? PATIENCE.gracefulIntervals * this.graph.intervalMs : 0);
    let timer: ReturnType<typeof setTimeout> | undefined;
    await this.until(() => {
      clearTimeout(timer);
      if (this.state === 'STOPPED' || (this.started >= this.lastBatch && !this.isProcessing)) return true;
      const isStuck = this.isProcessing && this.started === suspect && this.runningJobs === 0;
      if (isStuck) timer = setTimeout(() => this.abandonBatch(gracefully), patience);
      return false;
    });
  }

  private abandonBatch(gracefully: boolean): void {
    if (gracefully) {
      this.graph.application.log.notice(message('stream.batchAbandoned'));
    }
    this.halt();
  }

  private closeSources(): void {
    for (const hangUp of this.hangUps.splice(0)) hangUp();
  }

  private step(): void {
    this.clock.advanceTo(this.graph.timeOf(this.queued + 1));
  }

  private awaitTick(): void {
    this.cancelTick = this.clock.at(this.graph.timeOf(this.queued + 1), () => {
      if (this.queued >= this.lastBatch) return;
      this.queued++;
      this.positions.set(this.queued, this.graph.cut(this.queued));
      this.awaitTick();
      if (!this.isProcessing) void this.processQueue();
    });
  }

  private async processQueue(): Promise<void> {
    this.isProcessing = true;
    while (this.state === 'ACTIVE' && this.started < Math.min(this.queued, this.lastBatch)) {
      await this.process(++this.started);
      this.changed();
    }
    this.isProcessing = false;
    this.changed();
  }

  /** As in Spark, a failure ends neither the other outputs nor the later batches; `awaitTermination` throws it. */
  private async process(batch: number): Promise<void> {
    const { graph } = this;
    const { log } = graph.application;
    let failed = false;
    const fail = (error: unknown): undefined => {
      failed = true;
      this.report(error);
    };
    log.emit({ type: 'batchStarted', batch });
    const plan = async () => {
      await (this.restoring ??= this.recovery?.restore());
      return graph.plan(batch);
    };
    for (const output of (await plan().catch(fail)) ?? []) {
      if (this.state === 'ACTIVE') await output().catch(fail);
    }
    if (!failed && this.state === 'ACTIVE') await this.recovery?.save(batch, this.positions.get(batch)!).catch(fail);
    this.positions.delete(batch);
    log.emit({ type: 'batchEnded', batch, failed });
    if (this.state === 'ACTIVE') await graph.forgetAfter(batch).catch(fail);
  }

  private report(error: unknown): void {
    if (this.state === 'STOPPED') return;
    this.failure ??= { error };
    if (this.waiters > 0) return this.changed();
    const { name, message: text, site } = describeError(error);
    this.graph.application.log.notice(message('stream.batchFailed', { name, error: text }), site);
  }

  private hear(event: EngineEvent): void {
    if (event.type === 'jobStarted' || event.type === 'jobEnded') {
      this.runningJobs = Math.max(0, this.runningJobs + (event.type === 'jobStarted' ? 1 : -1));
      this.changed();
    } else if (event.type === 'applicationEnded') {
      this.halt();
    } else if (event.type === 'sourceEnded' && event.source === PROGRAM_ID) {
      // A stream that a shell entry starts goes on between entries, as in spark-shell.
      if (!event.error && !this.stopping && this.started === 0) {
        this.graph.application.log.notice(message('stream.endedBeforeBatch'));
      }
      this.halt();
    }
  }

  private until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!holds()) return;
        this.watchers.delete(check);
        resolve();
      };
      this.watchers.add(check);
      check();
    });
  }

  private changed(): void {
    for (const check of this.watchers) check();
  }
}
