import type { Host } from '../engine/host.ts';
import { registerNames } from '../engine/serialization/index.ts';
import type { PythonHost } from '../python/platform.ts';

/** Lets every export travel by name, so that a task can use a module that was imported whole. */
async function shared(name: string, loading: Promise<Record<string, unknown>>): Promise<object> {
  const exports = await loading;
  registerNames(name, exports);
  return exports;
}

export const loadMl = (): Promise<object> => shared('shuffleboard/ml', import('../ml/index.ts'));
export const loadGraph = (): Promise<object> => shared('shuffleboard/graph', import('../graph/index.ts'));

/** The code that tasks may need. An executor loads a library only once a program has asked for it. */
const LIBRARIES: Record<string, (host: Host) => Promise<unknown>> = {
  async typescript() {
    const [{ captureTaskPrints }] = await Promise.all([import('./console.ts'), import('../rdd/index.ts')]);
    captureTaskPrints();
  },
  sql: () => import('../sql/index.ts'),
  sqlForPython: () => import('../python/sql/tasks.ts'),
  streamState: () => import('../sql/streaming/state/operators.ts'),
  jdbc: () => import('../sql/jdbc/tasks.ts'),
  kafka: () => import('../sql/kafka/tasks.ts'),
  pandas: () => import('../python/sql/pandas-functions.ts'),
  ml: loadMl,
  streaming: () => import('../streaming/api/task-functions.ts'),
  mlForPython: () =>
    Promise.all([import('../ml/index.ts'), import('../python/ml/records.ts'), import('../python/sql/tasks.ts')]),
  graph: loadGraph,
  unpackers: () => import('../codecs/unpackers.ts'),
  packers: () => import('../codecs/packers.ts'),
  zstdPacker: async () => (await import('../codecs/zstd-packer.ts')).loadZstdPacker(),
};

let python: Promise<typeof import('../python/executor/library.ts')> | undefined;
const loaded = new Map<string, Promise<unknown>>();

export function loadLibrary(name: string, host: PythonHost): Promise<unknown> {
  // Python remembers for itself, since its interpreter may have to be started again.
  if (name.startsWith('python'))
    return (python ??= import('../python/executor/library.ts')).then((each) => each.loadPythonLibrary(name, host));
  if (name.startsWith('scala')) return import('../scala/modules.ts').then(({ loadModule }) => loadModule(name));
  const loading = loaded.get(name) ?? LIBRARIES[name](host);
  loaded.set(name, loading);
  return loading;
}
