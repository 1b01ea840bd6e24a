import { expose } from 'comlink';
import { Executor } from '../engine/executor/executor.ts';
import type { WorkerRole } from '../engine/host.ts';
import { BlockServer } from '../engine/shuffle/block-server.ts';
import type { PythonHost } from '../python/platform.ts';
import { loadLibrary } from './libraries.ts';

/** What a new worker does with the port that leads to its driver. */
export const WORKER_ROLES: Record<WorkerRole, (host: PythonHost, port: MessagePort) => unknown> = {
  executor: (host, port) => expose(new Executor(host, port, (name) => loadLibrary(name, host)), port),
  blockServer: (_host, port) => expose(new BlockServer(), port),
  python: async (host, port) => (await import('../python/driver/program-worker.ts')).serveProgram(host, port),
};
