import { Driver, setCurrentDriver } from '../engine/driver/driver.ts';
import { ExecutorPool } from '../engine/driver/executor-pool.ts';
import type { EventListener } from '../engine/events/event-log.ts';
import type { Fault, ProgramError, Source } from '../engine/events/schema.ts';
import { programSource } from '../engine/events/sources.ts';
import type { StreamCommand } from '../engine/events/stream-schema.ts';
import type { FileChange } from '../engine/files/file-change.ts';
import { baseName } from '../engine/files/paths.ts';
import { stagingOf } from '../engine/files/staging.ts';
import type { Host } from '../engine/host.ts';
import { describeError } from '../engine/program-error.ts';
import { namingCells } from '../engine/serialization/sites.ts';
import { errors } from '../messages/en/errors/engine.ts';
import { LANGUAGES, type Interpreter, type OpenInterpreter } from './languages.ts';
import type { Language, RunRequest } from './run-request.ts';

/** One program, in any language and on any host, from its first line to the last shell entry after it. */
export class Session {
  private readonly host: Host;
  private readonly pool: ExecutorPool;
  private readonly language: Promise<OpenInterpreter>;
  private driver: Driver | undefined;
  private request: RunRequest | undefined;
  /** The program's, and those that cells in other languages have needed. */
  private readonly interpreters = new Map<Language, Promise<Interpreter>>();
  private readonly sources = new Map<number, Source>();
  private failSource: ((error: unknown) => void) | undefined;

  /** Starts the executors and loads the language, so that a later `run` need not wait for them. */
  constructor(host: Host, language: Language, executors: number) {
    this.host = host;
    this.pool = new ExecutorPool(host);
    this.language = this.load(language);
    void this.pool.warm(executors);
    // `run` reports the failure.
    this.language.catch(() => {});
  }

  /** Resolves to the error that ended the program, if one did. */
  run(request: RunRequest, listener: EventListener): Promise<ProgramError | null> {
    const { path, code, conf, executors: cores, mostExecutors, faults, paceMs } = request;
    const driver = new Driver(this.host, this.pool, { path, code, conf, cores, mostExecutors, faults, paceMs });
    this.driver = driver;
    setCurrentDriver(driver);
    driver.log.subscribe(listener);
    this.request = request;
    return this.evaluate(programSource(baseName(path), code));
  }

  /** A source ends when its last line has run and so have the jobs and timers that it started. */
  async evaluate(source: Source): Promise<ProgramError | null> {
    const { driver, request } = this;
    if (!driver || !request) throw new Error('No program has been run.');
    this.sources.set(source.id, source);
    driver.log.emit({ type: 'sourceDeclared', source });
    const { language } = request;
    const interpreterOf = (wanted: Language): Promise<Interpreter> => this.interpreterOf(wanted, driver, request);
    const runToEnd = async (): Promise<string | undefined> => {
      const value =
        source.kind === 'cell'
          ? await (await import('../notebook/kernel/kernel.ts')).runCell({ driver, language, interpreterOf }, source)
          : await (await interpreterOf(language)).run(source);
      await driver.idle();
      await this.host.awaitUncaughtErrors?.();
      return value;
    };
    const failure = new Promise<never>((_, reject) => (this.failSource = reject));
    const end = await Promise.race([runToEnd(), failure]).then(
      (value) => ({ value, error: null }),
      (error: unknown) => ({ error: namingCells(describeError(error), this.sources) }),
    );
    this.failSource = undefined;
    driver.interruption.clear();
    if (end.error) this.cancelJobs(errors.programFailed());
    driver.log.emit({ type: 'sourceEnded', source: source.id, ...end });
    return end.error;
  }

  /** For the host to call with an error that nothing caught or awaited. It ends the source that is running. */
  fail(error: unknown): void {
    this.failSource?.(error);
  }

  /** Cancels the running source's jobs and waits, and any that it goes on to start. */
  interrupt(): void {
    if (!this.driver || !this.failSource) return;
    const cancel = (): void => this.cancelJobs(errors.pressedStop());
    const unsubscribe = this.driver.log.subscribe(({ type }) => {
      if (type === 'jobStarted') queueMicrotask(cancel);
      else if (type === 'sourceEnded') unsubscribe();
    });
    cancel();
    this.driver.interruption.raise();
  }

  cancelJobs(reason: string): void {
    this.driver?.active?.cancelJobs(reason);
  }

  injectFault(fault: Fault): void {
    this.driver?.active?.faults.inject(fault);
  }

  setPace(paceMs: number): void {
    this.driver?.setPace(paceMs);
  }

  steerStream(command: StreamCommand): void {
    this.driver?.stream?.obey(command);
  }

  /** Takes in changes that the user made to the page's files. */
  changeFiles(changes: readonly FileChange[]): void {
    this.driver?.journal.merge(this, changes);
  }

  /** What the program has done to the page's files since the last call. A save shows only once it has committed. */
  takeFileChanges(): FileChange[] {
    return this.driver?.journal.newsFor(this).filter(({ path }) => !stagingOf(path)) ?? [];
  }

  close(): void {
    for (const opening of this.interpreters.values())
      opening.then((interpreter) => interpreter.close?.()).catch(() => {});
    this.driver?.close();
    this.pool.close();
    setCurrentDriver(undefined);
  }

  private interpreterOf(language: Language, driver: Driver, request: RunRequest): Promise<Interpreter> {
    if (!this.interpreters.has(language)) {
      const loading = language === request.language ? this.language : this.load(language);
      this.interpreters.set(
        language,
        loading.then((open) => open(driver, request)),
      );
    }
    return this.interpreters.get(language)!;
  }

  private load(language: Language): Promise<OpenInterpreter> {
    this.pool.requireLibrary(LANGUAGES[language].library);
    return LANGUAGES[language].load(this.host, this.pool);
  }
}
