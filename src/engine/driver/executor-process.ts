import { transfer, wrap, type Remote } from 'comlink';
import type { Executor } from '../executor/executor.ts';
import type { TaskMessages } from '../executor/task-protocol.ts';
import type { Host, WorkerHandle } from '../host.ts';
import type { BlockServer } from '../shuffle/block-server.ts';

const sent = (port: MessagePort): MessagePort => transfer(port, [port]);

/** The driver's hold on an executor's two workers, which live and die together. */
export class ExecutorProcess {
  readonly runner: Remote<Executor>;
  readonly blockServer: Remote<BlockServer>;
  /** The broadcasts that it has been sent. */
  readonly broadcasts = new Set<number>();
  /** How long each task is held back, to play a slow machine. */
  delayMs = 0;
  hasJoined = false;
  private onTerminated: (() => void) | undefined;
  private readonly workers: [WorkerHandle, WorkerHandle];

  constructor(host: Host) {
    this.workers = [host.startWorker('executor'), host.startWorker('blockServer')];
    this.runner = wrap(this.workers[0].port);
    this.blockServer = wrap(this.workers[1].port);
  }

  /** Resolves when it is ready for tasks, or dead. A library that fails to load is left for the first task to report. */
  async join(id: number, memory: number, libraries: string[]): Promise<void> {
    const { port1, port2 } = new MessageChannel();
    const steps = [
      this.runner.join(id, memory, sent(port1)),
      this.blockServer.attachCache(sent(port2)),
      this.runner.loadLibraries(libraries),
    ];
    await new Promise<unknown>((resolve) => {
      this.onTerminated = () => resolve(undefined);
      void Promise.allSettled(steps).then(resolve);
    });
    this.hasJoined = true;
  }

  /** Lets this executor fetch from another's block server, or from its own. */
  connectTo(id: number, other: ExecutorProcess): void {
    const { port1, port2 } = new MessageChannel();
    void other.blockServer.accept(sent(port1));
    void this.runner.connect(id, sent(port2));
  }

  onTaskMessages(listener: (messages: TaskMessages) => void): void {
    this.workers[0].port.addEventListener('message', ({ data }) => {
      if ('messages' in data) listener(data);
    });
  }

  onCrash(listener: (reason: string) => void): void {
    for (const worker of this.workers) worker.onCrash(listener);
  }

  terminate(): void {
    this.onTerminated?.();
    for (const worker of this.workers) {
      worker.port.close();
      worker.terminate();
    }
  }
}
