import type { Host } from '../host.ts';
import { LIMITS } from '../limits.ts';
import { ExecutorProcess } from './executor-process.ts';

/** Starts executors, ahead of need if asked. None is ever reused, so an application inherits no state. */
export class ExecutorPool {
  /** The libraries that every executor must have loaded before a task. */
  readonly libraries: string[] = [];
  private readonly spares: ExecutorProcess[] = [];
  private readonly host: Host;

  constructor(host: Host) {
    this.host = host;
  }

  requireLibrary(name: string): void {
    if (!this.libraries.includes(name)) this.libraries.push(name);
  }

  /** Starts spares up to `count`, and resolves when they have loaded the libraries or failed to. */
  async warm(count: number): Promise<void> {
    while (this.spares.length < Math.min(count, LIMITS.executors)) this.spares.push(new ExecutorProcess(this.host));
    await Promise.allSettled(this.spares.map(({ runner }) => runner.loadLibraries(this.libraries)));
  }

  take(): ExecutorProcess {
    return this.spares.shift() ?? new ExecutorProcess(this.host);
  }

  close(): void {
    for (const spare of this.spares.splice(0)) spare.terminate();
  }
}
