import { spawnSync } from 'node:child_process';
import { Worker, type TransferListItem } from 'node:worker_threads';
import type { CommandResult, WorkerHandle, WorkerRole } from '../../engine/host.ts';
import type { PythonHost } from '../../python/platform.ts';
import { beforeExit } from './before-exit.ts';
import { disk } from './disk.ts';
import type { PythonLine } from './native-python/host.ts';
import { readSocket } from './read-socket.ts';
import { serverLine } from './servers/line.ts';

export interface WorkerData {
  role: WorkerRole;
  port: MessagePort;
  python?: PythonLine;
}

export interface NodeHost extends PythonHost {
  /** Where the build put Pyodide and the `pyspark` package. */
  pythonFolder: URL;
  /** An executor's tasks use the native interpreter on the line, if one is given. */
  startWorker(role: WorkerRole, python?: PythonLine): WorkerHandle;
}

/** Tasks make many short-lived records, and the default nursery and stack are sized for small helpers. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 192, stackSizeMb: 16 };

function startWorker(script: URL, role: WorkerRole, python?: PythonLine): WorkerHandle {
  const { port1, port2 } = new MessageChannel();
  const worker = new Worker(script, {
    workerData: { role, port: port2, python } satisfies WorkerData,
    transferList: [port2, ...(python ? [python.port] : [])] as unknown as TransferListItem[],
    resourceLimits: RESOURCE_LIMITS,
  });
  return {
    port: port1,
    onCrash(listener) {
      worker.on('error', (error) => listener(error.message));
      worker.on('exit', (code) => listener(`it exited with code ${code}`));
    },
    terminate: () => void worker.terminate(),
  };
}

function runCommand([program, ...args]: string[], input: string, env: Record<string, string>): CommandResult {
  const options = { input, env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: Infinity } as const;
  const { stdout, stderr, status, error } = spawnSync(program, args, options);
  // A command such as `head` may exit without reading all its input.
  if (error && !('code' in error && error.code === 'EPIPE')) throw error;
  return { stdout, stderr, exitCode: status ?? 1 };
}

/** `workerScript` is the build of worker.ts. */
export function createNodeHost(workerScript: URL): NodeHost {
  const pythonFolder = new URL('python/', workerScript);
  return {
    kind: 'commandLine',
    files: disk,
    startWorker: (role, python) => startWorker(workerScript, role, python),
    pythonFolder,
    runCommand,
    beforeExit,
    readSocket,
    servers: serverLine(new URL('server-clients.js', workerScript)),
    loadPythonPlatform: async () => (await import('./python-platform.ts')).createPythonPlatform(pythonFolder),
  };
}
