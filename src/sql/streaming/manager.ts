import type { Site } from '../../engine/events/schema.ts';
import type { Frame } from '../api/frame.ts';
import type { SessionState } from '../api/session-state.ts';
import { illegalArgument } from '../errors.ts';
import type { StreamingQueryProgress } from './progress.ts';
import type { StreamingQuery } from './query.ts';
import type { WriteRequest } from './start.ts';
import { Signal } from './signal.ts';

interface QueryEvent {
  id: string;
  runId: string;
}

/** Hears of a session's queries. */
export interface StreamingQueryListener {
  onQueryStarted?(event: QueryEvent & { name: string | null; timestamp: string }): unknown;
  onQueryProgress?(event: { progress: StreamingQueryProgress }): unknown;
  onQueryIdle?(event: QueryEvent & { timestamp: string }): unknown;
  onQueryTerminated?(event: QueryEvent & { exception: string | null }): unknown;
}

/** The streaming queries of a session: `spark.streams`. */
export class StreamingQueryManager {
  static readonly #all = new WeakMap<SessionState, StreamingQueryManager>();
  readonly #queries = new Set<StreamingQuery>();
  readonly #listeners = new Set<StreamingQueryListener>();
  readonly #state: SessionState;
  #ended: StreamingQuery | undefined;
  #nextEnd = new Signal();

  private constructor(state: SessionState) {
    this.#state = state;
  }

  /** @internal */
  static of(state: SessionState): StreamingQueryManager {
    const all = StreamingQueryManager.#all;
    return all.get(state) ?? all.set(state, new StreamingQueryManager(state)).get(state)!;
  }

  get active(): StreamingQuery[] {
    return [...this.#queries];
  }

  get(id: string): StreamingQuery | null {
    return this.active.find((query) => query.id === id) ?? null;
  }

  /** Whether a query has ended since `resetTerminated`, or does so in time. It rejects with that query's failure. */
  async awaitAnyTermination(timeoutMs?: number): Promise<boolean> {
    const { Timekeeper } = await import('./timekeeper.ts');
    if (!this.#ended) await Timekeeper.of(this.#state.application).wait(this.#nextEnd.promise, timeoutMs);
    const failure = this.#ended?.exception();
    if (failure) throw failure;
    return this.#ended !== undefined;
  }

  resetTerminated(): void {
    this.#ended = undefined;
  }

  addListener(listener: StreamingQueryListener): void {
    this.#listeners.add(listener);
  }

  removeListener(listener: StreamingQueryListener): void {
    this.#listeners.delete(listener);
  }

  /** @internal */
  get listeners(): StreamingQueryListener[] {
    return [...this.#listeners];
  }

  /** @internal */
  checkNameIsFree(name: string | null): void {
    if (name === null || !this.active.some((query) => query.name === name)) return;
    const message = `Cannot start query with name ${name} as a query with that name is already active in this SparkSession.`;
    throw illegalArgument('QUERY_NAME_IN_USE', message);
  }

  /** @internal */
  began(query: StreamingQuery): void {
    this.#queries.add(query);
  }

  /** @internal */
  ended(query: StreamingQuery): void {
    this.#queries.delete(query);
    if (!this.#ended || query.exception()) this.#ended = query;
    this.#nextEnd.resolve();
    this.#nextEnd = new Signal();
  }
}

/** Loads the streaming engine, and starts a query on it. */
export const startQuery = (frame: Frame, site: Site | null, request: WriteRequest): Promise<StreamingQuery> =>
  frame.state.application.driver.track(import('./start.ts').then(({ start }) => start(frame, site, request)));
