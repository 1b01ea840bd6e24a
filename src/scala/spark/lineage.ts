// An RDD's lineage as Spark prints it. Some RDDs here stand for several of Spark's, and the map-side combine for none.
import type { Driver } from '../../engine/driver/driver.ts';
import { untranslated } from '../../engine/events/message.ts';
import type { RddInfo, Source } from '../../engine/events/schema.ts';
import { debugString } from '../../engine/lineage/debug-string.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import type { RDD } from '../../rdd/index.ts';

const MAPPED = 'MapPartitionsRDD';
const JOINED = ['CoGroupedRDD', MAPPED, MAPPED];
const DEALT = [MAPPED, 'ShuffledRDD', 'CoalescedRDD', MAPPED];

/** The classes of Spark's RDDs for an operation, in the order that it defines them. */
const CLASSES: Record<string, string[] | undefined> = {
  parallelize: ['ParallelCollectionRDD'],
  makeRDD: ['ParallelCollectionRDD'],
  range: ['ParallelCollectionRDD', MAPPED],
  emptyRDD: ['EmptyRDD'],
  textFile: ['HadoopRDD', MAPPED],
  objectFile: ['HadoopRDD', MAPPED],
  sequenceFile: ['HadoopRDD', MAPPED],
  wholeTextFiles: ['WholeTextFileRDD', MAPPED],
  sample: ['PartitionwiseSampledRDD'],
  cartesian: ['CartesianRDD'],
  coalesce: ['CoalescedRDD'],
  zip: ['ZippedPartitionsRDD2'],
  zipPartitions: ['ZippedPartitionsRDD2'],
  zipWithIndex: ['ZippedWithIndexRDD'],
  pipe: ['PipedRDD'],
  subtractByKey: ['SubtractedRDD'],
  cogroup: ['CoGroupedRDD', MAPPED],
  join: JOINED,
  leftOuterJoin: JOINED,
  rightOuterJoin: JOINED,
  fullOuterJoin: JOINED,
};

function classesOf({ operation, role, detail, parents, partitioner, traits }: RddInfo): string[] {
  if (role === 'combine') return [];
  if (traits?.includes('dealing')) return DEALT;
  if (operation === 'union') return [partitioner ? 'PartitionerAwareUnionRDD' : 'UnionRDD'];
  const known = CLASSES[role === 'step' && detail ? untranslated(detail) : operation];
  return known ?? [parents.some(({ shuffle }) => shuffle !== null) ? 'ShuffledRDD' : MAPPED];
}

/** The id and the file of the first of Spark's RDDs for each. */
const origins = new WeakMap<RddInfo, { id: number; file: string }>();

/** What Spark puts in the place of a checkpointed RDD's parents, by that RDD's id. */
const checkpoints = new Map<number, string>();

/** Numbers the RDDs of a run as Spark would. The result is to be told of each source before it runs. */
export function followRdds({ log, options }: Driver): (kind: Source['kind']) => void {
  let [next, file, action] = [0, options.path, ''];
  log.subscribe((event) => {
    if (event.type === 'jobStarted' && !/checkpoint/i.test(event.action))
      action = `${event.action} at ${file}:${event.site?.line ?? 0}`;
    if (event.type === 'rddCheckpointed')
      checkpoints.set(event.rdd, `${event.path ? 'Reliable' : 'Local'}CheckpointRDD[${next++}] at ${action}`);
    if (event.type === 'applicationStarted') next = 0;
    if (event.type !== 'rddDefined') return;
    // A sort first samples its keys, with two RDDs.
    if (event.rdd.traits?.includes('sorting') && event.rdd.partitioner?.partitions !== 1) next += 2;
    origins.set(event.rdd, { id: next, file });
    next += classesOf(event.rdd).length;
  });
  return (kind) => void (file = kind === 'program' ? options.path.replace(/^.*[/\\]/, '') : '<console>');
}

const givenNames = new WeakMap<RddNode, string>();

export function setName(rdd: RDD<unknown>, name: string): RDD<unknown> {
  rdd.plan.use((node) => void givenNames.set(node, name));
  return rdd.setName(name);
}

interface SparkRdd {
  id: number;
  className: string;
  text: string;
  numPartitions: number;
  readonly dependencies: { parent: SparkRdd; shuffle: number | null }[];
}

const LEAF = { id: -1, className: 'CheckpointRDD', dependencies: [] };

/** The `index`th of Spark's RDDs for a node, and by default the last. */
function sparkRdd(node: RddNode, index = classesOf(node.info).length - 1): SparkRdd {
  if (index < 0) return sparkRdd(node.dependencies[0].parent);
  const { info } = node;
  const [classes, origin] = [classesOf(info), origins.get(info) ?? { id: info.id, file: '<console>' }];
  const [id, isDealt] = [origin.id + index, classes === DEALT];
  const path = info.parents.length === 0 && info.detail ? untranslated(info.detail) : undefined;
  const name = (index === classes.length - 1 && givenNames.get(node)) || path;
  return {
    id,
    className: classes[index],
    text: `${name ? `${name} ` : ''}${classes[index]}[${id}] at ${info.operation} at ${origin.file}:${info.site?.line ?? 0}`,
    get numPartitions() {
      return (isDealt && index === 0 ? node.dependencies[0].parent : node).numPartitions;
    },
    get dependencies() {
      if (index > 0) return [{ parent: sparkRdd(node, index - 1), shuffle: isDealt && index === 1 ? 0 : null }];
      if (node.dependencies.length < info.parents.length) {
        const parent = { ...LEAF, text: checkpoints.get(node.id) ?? '', numPartitions: node.numPartitions };
        return [{ parent, shuffle: null }];
      }
      return node.dependencies.map(({ parent, shuffle }) => ({
        parent: sparkRdd(parent),
        shuffle: isDealt ? null : shuffle,
      }));
    },
  };
}

export const rddId = ({ plan }: RDD<unknown>): number => sparkRdd(plan.value).id;
export const rddText = ({ plan }: RDD<unknown>): string => sparkRdd(plan.value).text;

/** As on Spark, every line has the storage level of the last RDD. */
export const lineageText = ({ plan }: RDD<unknown>, level: string): string =>
  debugString(sparkRdd(plan.value), ({ text }) => `${text} [${level}]`);

const NARROW: Record<string, string | undefined> = {
  UnionRDD: 'RangeDependency',
  CartesianRDD: 'NarrowDependency',
  CoalescedRDD: 'NarrowDependency',
};

/** The simple names of their classes. */
export function dependencyClasses({ plan }: RDD<unknown>): string[] {
  const { className, dependencies } = sparkRdd(plan.value);
  return dependencies.map(({ shuffle }) =>
    shuffle === null ? (NARROW[className] ?? 'OneToOneDependency') : 'ShuffleDependency',
  );
}
