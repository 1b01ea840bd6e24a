import type { Host } from '../engine/host.ts';
import type { PythonHost } from '../python/platform.ts';

/** The code that tasks may need. An executor loads a library only once a program has asked for it. */
const LIBRARIES: Record<string, (host: Host) => Promise<unknown>> = {
  async typescript() {
    const [{ captureTaskPrints }] = await Promise.all([import('./console.ts'), import('../rdd/index.ts')]);
    captureTaskPrints();
  },
  sql: () => import('../sql/index.ts'),
  graph: () => import('../graph/index.ts'),
};

let python: Promise<typeof import('../python/executor/library.ts')> | undefined;
const loaded = new Map<string, Promise<unknown>>();

export function loadLibrary(name: string, host: PythonHost): Promise<unknown> {
  // Python remembers for itself, since its interpreter may have to be started again.
  if (name.startsWith('python'))
    return (python ??= import('../python/executor/library.ts')).then((each) => each.loadPythonLibrary(name, host));
  const loading = loaded.get(name) ?? LIBRARIES[name](host);
  loaded.set(name, loading);
  return loading;
}
