// One call can make several RDDs. Those that only add noise are hidden, and lineage is composed through them.
import type { PartitionMapping } from '../../engine/events/schema.ts';
import { parentPartitions } from '../../engine/lineage/partition-mapping.ts';
import { hasTrait } from '../../engine/events/traits.ts';
import type { TracedApplication } from '../model/application.ts';
import type { TracedStage } from '../model/jobs.ts';
import type { Rdd } from '../model/program.ts';

/** No call makes a chain of hidden RDDs this long. */
const LONGEST_CHAIN = 64;

/** A library's pass over its data, such as a gradient. It is all that its job has to show. */
const isPass = (rdd: Rdd): boolean => rdd.role === 'step' && hasTrait(rdd, 'opaque') && rdd.children.length === 0;

/** The last operator of `show` and `take`, which would only repeat the rows before it. */
export const isClosingLimit = (rdd: Rdd): boolean =>
  hasTrait(rdd, 'limiting') && rdd.name === null && rdd.children.length === 0;

export function isDrawn(application: TracedApplication, rdd: Rdd): boolean {
  if (isClosingLimit(rdd)) return false;
  if (rdd.role !== 'step' || rdd.name !== null || rdd.parents.length > 1 || rdd.persistence.length > 0) return true;
  if (isPass(rdd)) return true;
  return rdd.children.some((child) =>
    application.rdds.get(child)?.parents.some((parent) => parent.rdd === rdd.id && parent.shuffle !== null),
  );
}

/** A stage's RDDs that are worth drawing; never none, since an action can run a stage of its own. */
export function drawnOf(application: TracedApplication, all: readonly Rdd[]): Rdd[] {
  const drawn = all.filter((rdd) => isDrawn(application, rdd));
  return drawn.length > 0 ? drawn : all.slice(-1);
}

export function drawnIn(application: TracedApplication, stage: TracedStage): Rdd[] {
  return drawnOf(
    application,
    [...new Set(stage.rdds)].flatMap((id) => application.rdds.get(id) ?? []),
  );
}

/** How an RDD depends on the nearest drawn RDD above one of its parents. */
export interface Input {
  parent: Rdd;
  shuffle: number | null;
  /** The narrow dependencies on the way up, the child's first. Null is one that is not laid out. */
  hops: (PartitionMapping | null)[];
  /** The parent was collected by an earlier job, and sent whole to every task. */
  isBroadcast?: boolean;
}

export function inputsOf(application: TracedApplication, rdd: Rdd): Input[] {
  return rdd.parents.flatMap((_, ordinal) => inputOf(application, rdd, ordinal) ?? []);
}

/** The small side of a broadcast join, which is no parent of it in the lineage. */
export function broadcastInputs(application: TracedApplication, rdd: Rdd): Input[] {
  const parent = application.rdds.get(rdd.broadcastFrom ?? -1);
  return parent && parent.at < rdd.at ? [{ parent, shuffle: null, hops: [], isBroadcast: true }] : [];
}

function inputOf(application: TracedApplication, rdd: Rdd, ordinal: number): Input | undefined {
  const hops: Input['hops'] = [];
  for (let child = rdd, index = ordinal; hops.length < LONGEST_CHAIN; index = 0) {
    const dependency = child.parents.at(index);
    const parent = dependency && application.rdds.get(dependency.rdd);
    // A parent is always older, which rules out cycles.
    if (!dependency || !parent || parent.at >= child.at) return undefined;
    const mapping = child.mappings[index] ?? null;
    // A shuffle has a mapping where an adaptive query has coalesced its partitions.
    if (dependency.shuffle !== null)
      return { parent, shuffle: dependency.shuffle, hops: mapping ? [...hops, mapping] : hops };
    hops.push(mapping);
    if (isDrawn(application, parent)) return { parent, shuffle: null, hops };
    child = parent;
  }
  return undefined;
}

/** What a partition reads through an input: the parent's partitions, or the shuffle's reduce partitions. */
export function partitionsRead({ hops }: Input, partition: number): readonly number[] {
  let partitions: readonly number[] = [partition];
  for (const hop of hops) {
    if (hop === null) return [];
    if (hop.kind !== 'same') partitions = [...new Set(partitions.flatMap((own) => parentPartitions(hop, own)))];
  }
  return partitions;
}
