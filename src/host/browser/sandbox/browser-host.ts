import { Workspace } from '../../../engine/files/workspace.ts';
import type { WorkerHandle, WorkerRole } from '../../../engine/host.ts';
import type { PythonHost } from '../../../python/platform.ts';
import { serveResources, type FetchResource } from '../resource-channel.ts';
import type { WorkerStart } from './bootstrap.ts';
import { runBuiltInCommand } from './commands.ts';
import { awaitUncaughtErrors } from './uncaught-errors.ts';

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

export function createBrowserHost({ script, memoryBytes }: WorkerStart, fetchResource: FetchResource): PythonHost {
  let scriptUrl: string | undefined;

  function startWorker(role: WorkerRole): WorkerHandle {
    const [own, resources] = [new MessageChannel(), new MessageChannel()];
    serveResources(resources.port1, fetchResource);
    const worker = new Worker((scriptUrl ??= URL.createObjectURL(new Blob([script]))));
    worker.postMessage({ role, script, memoryBytes } satisfies WorkerStart, [own.port2, resources.port2]);
    // Left alone, a worker's error would be raised again in its parent.
    worker.onerror = (event) => event.preventDefault();
    return {
      port: own.port1,
      onCrash: (listener) =>
        worker.addEventListener('error', (event) => listener(event.message ?? 'it could not start')),
      terminate() {
        resources.port1.close();
        worker.terminate();
      },
    };
  }

  const files = new Workspace((blob) => new FileReaderSync().readAsArrayBuffer(blob));
  return {
    kind: 'page',
    hasFeeds: true,
    files,
    startWorker,
    awaitUncaughtErrors,
    runCommand: runBuiltInCommand,
    loadPythonPlatform: async () => (await import('../python/platform.ts')).createPythonPlatform(fetchResource),
  };
}
