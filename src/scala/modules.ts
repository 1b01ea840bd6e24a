// The parts of Scala's runtime. The driver and the executors load one only if a program names something in it.
import { registerNames } from '../engine/serialization/index.ts';

type Module = Record<string, unknown>;

export const MODULES: Record<string, () => Promise<Module>> = {
  scala: () => import('./library/index.ts').then((library) => ({ ...library, ...library.EXCEPTIONS })),
  'scala/text': () => import('./library/java/text.ts'),
  'scala/time': async () => ({
    ...(await import('./library/java/time.ts')),
    ...(await import('./library/java/calendar.ts')),
  }),
  'scala/kryo': () =>
    import('./library/values.ts').then(({ serializer }) => Object.assign(serializer, { isKryo: true })),
  'scala/sequence-files': () => import('./spark/sequence-files.ts'),
  'scala/rdd': () => import('./spark/rdd.ts'),
  'scala/sql': () => import('./spark/sql/index.ts'),
  'scala/sql/functions': async () => (await import('./spark/sql/functions.ts')).functions,
  'scala/ml': () => import('./spark/ml/index.ts'),
  'scala/streaming': () => import('./spark/streaming/index.ts'),
  'scala/graph': () => import('./spark/graph.ts'),
};

const loaded = new Map<string, Promise<Module>>();

export function loadModule(name: string): Promise<Module> {
  const loading =
    loaded.get(name) ??
    MODULES[name]().then((module) => {
      registerNames(name, module);
      return { ...module };
    });
  loaded.set(name, loading);
  return loading;
}
