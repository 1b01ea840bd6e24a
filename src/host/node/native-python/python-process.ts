import { spawn, type ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';
import type { OutputStream } from '../../../engine/executor/task-protocol.ts';
import type { PythonCommand } from './choice.ts';
import { frameReader, headerOf } from './frames.ts';

export type PythonNews = { message: Uint8Array } | { prints: [OutputStream, string][] } | { death: string };

export interface Launch extends PythonCommand {
  /** The path of launch.py. */
  script: string;
  isDriver: boolean;
}

/** Python ends when the lifeline closes, as it does however this process ends. It also carries a refusal to start. */
const [REQUESTS, ANSWERS, LIFELINE] = [3, 4, 5];
/** A group of its own is out of reach of the terminal's Ctrl+C, and can be ended with all that it started. */
const HAS_GROUPS = process.platform !== 'win32';
const CAUSES: Partial<Record<NodeJS.Signals, string>> = {
  SIGKILL: ' The system does that when memory runs out.',
  SIGSEGV: ' A value or a recursion may be nested too deeply.',
};

function environmentOf({ isDriver }: Launch): NodeJS.ProcessEnv {
  // As on Spark, a task has one core.
  const defaults = { PYTHONHASHSEED: '0', ...(!isDriver && { OMP_NUM_THREADS: '1' }) };
  return { ...defaults, ...process.env, PYTHONIOENCODING: 'utf-8' };
}

/** A native interpreter that speaks the gateway over pipes. Its death is the last news of it. */
export class PythonProcess {
  private readonly child: ChildProcess;
  private readonly launch: Launch;
  private listener: ((news: PythonNews) => void) | undefined;
  private hasSpoken = false;
  private refusal = '';

  constructor(launch: Launch, listener: (news: PythonNews) => void) {
    this.launch = launch;
    this.listener = listener;
    this.child = spawn(launch.program, [launch.script], {
      stdio: [launch.isDriver ? 'inherit' : 'ignore', 'pipe', 'pipe', 'pipe', 'pipe', 'pipe'],
      env: environmentOf(launch),
      detached: HAS_GROUPS,
    });
    this.child.on('error', (error: NodeJS.ErrnoException) =>
      this.die(this.unfit(error.code === 'ENOENT' ? 'was not found' : `could not be started (${error.code})`)),
    );
    this.listen();
  }

  send(message: Uint8Array): void {
    const pipe = this.pipe(REQUESTS);
    pipe?.cork();
    pipe?.write(headerOf(message));
    pipe?.write(message);
    pipe?.uncork();
  }

  kill(): void {
    const { pid } = this.child;
    if (!this.listener) return;
    this.listener = undefined;
    for (const pipe of this.child.stdio) pipe?.destroy();
    try {
      if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
  }

  private pipe(number: number): Duplex | undefined {
    return this.child.stdio.at(number) as Duplex | undefined;
  }

  private listen(): void {
    // The exit says more than a broken pipe.
    for (const pipe of this.child.stdio) pipe?.on('error', () => {});
    for (const stream of ['stdout', 'stderr'] as const) {
      this.child[stream]?.setEncoding('utf8').on('data', (text) => this.listener?.({ prints: [[stream, text]] }));
    }
    this.pipe(LIFELINE)?.on('data', (text) => (this.refusal += text));
    const read = frameReader((message) => {
      this.hasSpoken = true;
      afterPrints(() => this.listener?.({ message }));
    });
    this.pipe(ANSWERS)?.on('data', read);
    this.child.on('exit', (code, signal) => afterPrints(() => this.die(this.describeExit(code, signal))));
  }

  private describeExit(code: number | null, signal: NodeJS.Signals | null): string {
    if (signal) return `The Python interpreter died: it was killed by ${signal}.${CAUSES[signal] ?? ''}`;
    if (this.refusal) return this.unfit(this.refusal);
    const exit = `exited with code ${code}`;
    return this.hasSpoken ? `The Python interpreter died: it ${exit}.` : this.unfit(`${exit} before it was ready`);
  }

  private unfit(reason: string): string {
    const { namedBy, program } = this.launch;
    return `${namedBy} names ${program}, which ${reason}. Name CPython 3.10 to 3.14, or unset it to use the built-in Python.`;
  }

  private die(death: string): void {
    const { listener } = this;
    this.kill();
    listener?.({ death });
  }
}

/** What Python printed before a message is in another pipe, which the event loop must poll once more. */
function afterPrints(act: () => void): void {
  setImmediate(() => setImmediate(act));
}
