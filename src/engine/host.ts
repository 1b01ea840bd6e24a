import type { FileSystem } from './files/file-system.ts';

export type WorkerRole = 'executor' | 'blockServer' | 'python';

export interface WorkerHandle {
  /** Queues messages until the worker listens. */
  port: MessagePort;
  /** Called if the worker dies by itself, as when it runs out of memory. */
  onCrash(listener: (reason: string) => void): void;
  terminate(): void;
}

/** All that differs between the page and the command line. Each thread has its own. */
export interface Host {
  kind: 'page' | 'commandLine';
  files: FileSystem;
  /** Whether anything can write to the built-in Kafka topics and Flume feeds, as the page's Sources panel does. */
  hasFeeds?: boolean;
  startWorker(role: WorkerRole): WorkerHandle;
  /** For a host that reports rejections later than the next timer: resolves once it has reported those so far. */
  awaitUncaughtErrors?(): Promise<void>;
  /** Runs a program with its arguments for `pipe`, and waits for it. */
  runCommand(command: string[], input: string, env: Record<string, string>): CommandResult;
  /** Runs `clean` if the process ends, as by Ctrl+C, before the function that this returns is called. */
  beforeExit?(clean: () => void): () => Promise<void>;
  /** Reads lines from a TCP server, where there is a network. Returns the function that hangs up. */
  readSocket?(hostname: string, port: number, listener: SocketListener): () => void;
  /** The clients of databases, brokers and agents, where there is a network. */
  servers?: ServerLine;
}

/** Calls a client, which runs on another thread. `servers/calls.ts` declares the calls. */
export interface ServerLine {
  /** Blocks this thread until the answer is there. */
  wait(client: string, call: string, args: unknown[]): unknown;
  ask(client: string, call: string, args: unknown[]): Promise<unknown>;
}

export interface SocketListener {
  onLine(line: string): void;
  /** `failure` is null if the server closed the connection, or else a code such as `ECONNREFUSED`. */
  onClose(failure: string | null): void;
}

export interface CommandResult {
  stdout: string;
  stderr: string;
  exitCode: number;
}
