import type { Host } from '../engine/host.ts';

/** The code that tasks may need. An executor loads a library only once a program has asked for it. */
const LIBRARIES: Record<string, (host: Host) => Promise<unknown>> = {
  async typescript() {
    const [{ captureTaskPrints }] = await Promise.all([import('./console.ts'), import('../rdd/index.ts')]);
    captureTaskPrints();
  },
  graph: () => import('../graph/index.ts'),
};

const loaded = new Map<string, Promise<unknown>>();

export function loadLibrary(name: string, host: Host): Promise<unknown> {
  const loading = loaded.get(name) ?? LIBRARIES[name](host);
  loaded.set(name, loading);
  return loading;
}
