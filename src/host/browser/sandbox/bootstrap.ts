// The first script of every worker in the sandbox. Module workers cannot start there and nothing can be requested,
// so the rest of the code arrives as CommonJS text, a chunk at a time, and this is its loader.
import type { WorkerRole } from '../../../engine/host.ts';
import { requestResources, type FetchResource } from '../resource-channel.ts';

/** A worker's first message. It carries two ports: one for its role, and one to ask for resources. */
export interface WorkerStart {
  role: WorkerRole | 'driver';
  /** The text of this script, from which to start more workers. */
  script: string;
  /** The most that a WebAssembly memory, such as Python's, may grow to. */
  memoryBytes?: number;
}

export type StartWorker = (start: WorkerStart, port: MessagePort, fetchResource: FetchResource) => void;

function createRequire(fetchResource: FetchResource) {
  const texts: Record<string, string> = {};
  const modules = new Map<string, { exports: object }>();
  const nameOf = (path: string): string => path.replace('./', '');

  function require(path: string): object {
    const name = nameOf(path);
    let module = modules.get(name);
    if (!module) {
      modules.set(name, (module = { exports: {} }));
      const define = new Function('require', 'module', 'exports', `${texts[name]}\n//# sourceURL=${name}`);
      define(require, module, module.exports);
    }
    return module.exports;
  }
  /** The build calls this before each dynamic import. */
  require.fetch = async (path: string): Promise<void> => void Object.assign(texts, await fetchResource(nameOf(path)));
  return require;
}

onmessage = ({ data, ports: [port, resources] }: MessageEvent<WorkerStart>) => {
  onmessage = null;
  const fetchResource = requestResources(resources);
  const require = createRequire(fetchResource);
  require
    .fetch('worker.js')
    .then(() => (require('worker.js') as { start: StartWorker }).start(data, port, fetchResource))
    .catch(reportError);
};
