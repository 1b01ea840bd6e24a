import type { Application, NodeLabel } from '../../engine/driver/application.ts';
import { PROGRAM_ID } from '../../engine/events/sources.ts';
import { saveParts } from '../../engine/files/save-parts.ts';
import { debugString } from '../../engine/lineage/debug-string.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { nextTakeRound } from '../../engine/lineage/take.ts';
import { storageLevelName, type StorageFlags } from '../../engine/storage/storage-level.ts';
import { computeInPython, runInPython } from '../executor/computations.ts';
import type { Shipped } from '../shipped.ts';
import type { Service } from './service.ts';
import { SHAPES, type Shape } from './shapes.ts';

/** A null `call` starts a new one. */
type Label = Omit<NodeLabel, 'call' | 'site'> & { call: number | null };

/** Spark's names for the RDDs of these calls. PySpark makes a range's numbers in Python, from empty slices. */
const CLASS_NAMES: Record<string, string> = {
  parallelize: 'ParallelCollectionRDD',
  range: 'PythonRDD over ParallelCollectionRDD',
  emptyRDD: 'EmptyRDD',
  textFile: 'MapPartitionsRDD',
  union: 'UnionRDD',
  cartesian: 'CartesianRDD',
  coalesce: 'CoalescedRDD',
};

function describe({ id, info: { operation, site, parents } }: RddNode, path: string): string {
  const name = parents.some(({ shuffle }) => shuffle !== null)
    ? 'ShuffledRDD'
    : (CLASS_NAMES[operation] ?? 'PythonRDD');
  return `${name}[${id}] at ${operation}${site?.source === PROGRAM_ID ? ` at ${path}:${site.line}` : ''}`;
}

/** The driver's side of `RDD`. Python holds each `RddNode` as a handle. */
export const rddService = {
  define({ application, site }, label: Label, kind: keyof typeof SHAPES, args: unknown[]) {
    const shape = (SHAPES[kind] as (application: Application, ...args: unknown[]) => Shape)(application, ...args);
    const call = label.call ?? application.newCall();
    const node = application.defineRdd({ ...label, call, site }, { ...shape, computation: computeInPython(null) });
    return [node, node.id, call];
  },

  /** Gives an RDD its own copy of the steps that make it. */
  freeze(_, node: RddNode, steps: Shipped) {
    node.computation = computeInPython(steps);
  },

  id: (_, node: RddNode) => node.id,
  countPartitions: (_, node: RddNode) => node.numPartitions,

  runJob: (
    { application, site },
    node: RddNode,
    action: string,
    sink: Shipped,
    partitions: number[] | null,
    isSampling: boolean,
  ) => application.runJob(node, runInPython(sink), { action, site, isSampling }, partitions ?? undefined),

  nextTakeRound: (_, progress: Parameters<typeof nextTakeRound>[1]) => nextTakeRound('python', progress),

  save: ({ application, site }, node: RddNode, action: string, sink: Shipped, path: string, codec: string | null) =>
    saveParts(application, node, { path, encode: runInPython(sink), codec: codec ?? undefined }, { action, site }),

  persist: ({ application, site }, node: RddNode, level: StorageFlags) => application.persist(node, level, site),
  unpersist: ({ application, site }, node: RddNode) => application.unpersist(node, site),
  storageLevel: (_, node: RddNode) => node.storage && { ...node.storage },

  checkpoint: ({ application, site }, node: RddNode) => application.checkpoints.mark(node, site),
  localCheckpoint: ({ application, site }, node: RddNode) => application.checkpoints.markLocal(node, false, site),
  checkpointStatus: ({ application }, node: RddNode) => application.checkpoints.status(node),

  describe: (_, node: RddNode, path: string) => describe(node, path),
  debugString: (_, last: RddNode, path: string) =>
    debugString(last, (node) => `${describe(node, path)} [${node.storage ? storageLevelName(node.storage) : ''}]`),
} satisfies Service;
