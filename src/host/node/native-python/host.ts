// The main thread owns every native interpreter and relays its messages, so that ending one never waits for a task.
import { fileURLToPath } from 'node:url';
import type { WorkerHandle } from '../../../engine/host.ts';
import type { NodeHost } from '../node-host.ts';
import type { PythonChoice } from './choice.ts';
import { PythonProcess, type Launch, type PythonNews } from './python-process.ts';

/** A thread's line to its interpreter. The doorbell is added to and notified after each piece of news. */
export interface PythonLine {
  port: MessagePort;
  doorbell: Int32Array;
}

/** Starts an interpreter at once, and another for the first message after one has died. */
function relay(launch: Launch): PythonLine & { close(): void } {
  const { port1, port2 } = new MessageChannel();
  const doorbell = new Int32Array(new SharedArrayBuffer(4));

  function pass(news: PythonNews): void {
    if ('death' in news) python = undefined;
    port1.postMessage(news, 'message' in news ? [news.message.buffer] : []);
    Atomics.add(doorbell, 0, 1);
    Atomics.notify(doorbell, 0);
  }

  let python: PythonProcess | undefined = new PythonProcess(launch, pass);
  port1.onmessage = ({ data }) => (python ??= new PythonProcess(launch, pass)).send(data.message);
  return {
    port: port2,
    doorbell,
    close() {
      port1.close();
      python?.kill();
    },
  };
}

/** A host whose Python programs and tasks run in the chosen interpreters. */
export function withNativePython(host: NodeHost, { driver, executors }: PythonChoice): NodeHost {
  const script = fileURLToPath(new URL('native/launch.py', host.pythonFolder));

  function startProgram(): WorkerHandle {
    const { port, close } = relay({ ...driver, script, isDriver: true });
    return { port, onCrash() {}, terminate: close };
  }

  function startExecutor(): WorkerHandle {
    const { close, ...line } = relay({ ...executors, script, isDriver: false });
    const worker = host.startWorker('executor', line);
    return {
      ...worker,
      terminate() {
        close();
        worker.terminate();
      },
    };
  }

  return {
    ...host,
    startWorker: (role) =>
      role === 'python' ? startProgram() : role === 'executor' ? startExecutor() : host.startWorker(role),
  };
}
