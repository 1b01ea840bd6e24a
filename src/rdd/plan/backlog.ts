import type { Application } from '../../engine/driver/application.ts';

interface Entry {
  run(): void | Promise<void>;
  /** Only an action has a promise through which to report a failure. */
  reject?(error: unknown): void;
}

/**
 * In Scala, `sortBy` and `zipWithIndex` block while they run a job. Here they return at once, and whatever would
 * have come after that job waits its turn in the backlog.
 */
export class Backlog {
  private static readonly all = new WeakMap<Application, Backlog>();
  private readonly application: Application;
  private entries: Entry[] | null = null;

  private constructor(application: Application) {
    this.application = application;
  }

  static of(application: Application): Backlog {
    const backlog = Backlog.all.get(application) ?? new Backlog(application);
    Backlog.all.set(application, backlog);
    return backlog;
  }

  /** Runs a step now, or in its turn. If it returns a promise, later steps and actions wait for that. */
  add(run: Entry['run']): void {
    if (this.entries) return void this.entries.push({ run });
    const blocking = run();
    if (!blocking) return;
    const entries = (this.entries = [{ run: () => blocking }]);
    // The extra `then` leaves a failure unhandled, so that it ends the program.
    void this.application.driver.track(this.drain(entries)).then();
  }

  /** Starts an action now, or in its turn. Nothing waits for it. */
  start<Result>(action: () => Promise<Result>): Promise<Result> {
    const { entries } = this;
    if (!entries) return action();
    return new Promise((resolve, reject) => entries.push({ run: () => resolve(action()), reject }));
  }

  /** A step's failure, which Scala would have thrown at its call, goes to the next action. */
  private async drain(entries: Entry[]): Promise<void> {
    const failures: unknown[] = [];
    for (const { run, reject } of entries) {
      try {
        if (reject && failures.length > 0) reject(failures.splice(0)[0]);
        else {
          const blocking = run();
          if (blocking) await blocking;
        }
      } catch (error) {
        failures.push(error);
      }
    }
    this.entries = null;
    if (failures.length > 0) throw failures[0];
  }
}
