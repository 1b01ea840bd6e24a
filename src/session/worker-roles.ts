import { expose } from 'comlink';
import { Executor } from '../engine/executor/executor.ts';
import type { Host, WorkerRole } from '../engine/host.ts';
import { BlockServer } from '../engine/shuffle/block-server.ts';
import { loadLibrary } from './libraries.ts';

/** What a new worker does with the port that leads to its driver. */
export const WORKER_ROLES: Record<WorkerRole, (host: Host, port: MessagePort) => unknown> = {
  executor: (host, port) => expose(new Executor(host, port, loadLibrary), port),
  blockServer: (_host, port) => expose(new BlockServer(), port),
};
