import type { EventBody, PartitionMapping, RddInfo } from '../../engine/events/schema.ts';
import { hasTrait, type RddTrait } from '../../engine/events/traits.ts';
import { LIMITS } from '../../engine/limits.ts';
import { traitsByName } from '../traits-by-name.ts';
import { isSparksOwn, parseScope } from './call-sites.ts';
import type { History, LoggedStage } from './history.ts';
import { guessMappings } from './layouts.ts';
import { labelRdds } from './rdd-labels.ts';
import type { Shuffles } from './shuffles.ts';

/** A method's name starts with a small letter, and an operator's with a capital. */
const QUERY_OPERATOR = /^[A-Z]/;

export interface LoggedRdd {
  info: RddInfo;
  name: string | null;
  partitions: number;
  mappings: (PartitionMapping | null)[];
  /** These three change as the log is retold. */
  isDefined: boolean;
  level: string | null;
  isCheckpointed: boolean;
}

/** A log's RDDs. Spark tells of one only when a job needs it, so that is when the picture hears of it too. */
export class Lineage {
  readonly rdds = new Map<number, LoggedRdd>();
  private readonly shuffles: Shuffles;
  private readonly emit: (event: EventBody) => void;

  constructor(history: History, shuffles: Shuffles, emit: (event: EventBody) => void) {
    this.shuffles = shuffles;
    this.emit = emit;
    const logged = [...history.rdds.values()].sort((a, b) => a['RDD ID'] - b['RDD ID']);
    const labels = labelRdds(logged, history.application.program);
    for (const rdd of logged) {
      const id = rdd['RDD ID'];
      const { name, ...label } = labels.get(id)!;
      const parents = rdd['Parent IDs'].map((own, ordinal) => ({
        rdd: own,
        shuffle: shuffles.ofDependency(id, ordinal),
      }));
      const partitions = Math.min(rdd['Number of Partitions'], LIMITS.partitions);
      const sizes = parents.map((parent) => this.rdds.get(parent.rdd)?.partitions ?? 0);
      const mappings = guessMappings(`${rdd.Name} ${label.operation}`, partitions, sizes).map((mapping, ordinal) =>
        parents[ordinal].shuffle === null ? mapping : null,
      );
      // The user can change how a query shuffles, but not its other operators.
      const isInternal = QUERY_OPERATOR.test(parseScope(rdd.Scope)?.name ?? '')
        ? parents.every(({ shuffle }) => shuffle === null)
        : isSparksOwn(rdd.Callsite, history.application.program, history.sparkFiles);
      const traits: RddTrait[] = [...traitsByName(label), ...(isInternal ? (['internal'] as const) : [])];
      const info = { ...label, id, parents, partitioner: null, traits };
      this.rdds.set(id, { info, name, partitions, mappings, isDefined: false, level: null, isCheckpointed: false });
    }
    this.markInputsOfSpark();
  }

  /** PySpark's libraries convert records in Python first. Those RDDs have no line or name, and only Spark reads them. */
  private markInputsOfSpark(): void {
    const readByUser = new Set<number>();
    const readBySpark = new Set<number>();
    for (const { info, name } of [...this.rdds.values()].reverse()) {
      const isInput = info.site === null && name === null && readBySpark.has(info.id) && !readByUser.has(info.id);
      const isShuffled = info.parents.some(({ shuffle }) => shuffle !== null);
      if (isInput && !isShuffled && !hasTrait(info, 'internal')) info.traits?.push('internal');
      for (const { rdd } of info.parents) (hasTrait(info, 'internal') ? readBySpark : readByUser).add(rdd);
    }
  }

  /** Tells what a job's stages reveal: new RDDs, and what has been persisted or checkpointed since the last job. */
  reveal(stages: readonly LoggedStage[]): void {
    // The picture knows a shuffle by its reader, which may belong to a later job.
    const readers = stages.map(({ id }) => this.shuffles.readers[this.shuffles.writtenBy(id) ?? -1] ?? -1);
    const ids = new Set([...stages.flatMap(({ rdds }) => rdds), ...readers]);
    for (const id of ids) {
      const rdd = this.rdds.get(id);
      if (rdd && !rdd.isDefined) for (const parent of rdd.info.parents) ids.add(parent.rdd);
    }
    for (const id of [...ids].sort((a, b) => a - b)) this.define(id);
    for (const { levels, checkpointed } of stages) {
      for (const [id, level] of levels) this.persist(id, level);
      for (const id of checkpointed) this.checkpoint(id);
    }
  }

  unpersist(id: number): void {
    const rdd = this.rdds.get(id);
    if (!rdd?.level) return;
    rdd.level = null;
    this.emit({ type: 'rddUnpersisted', rdd: id, site: null });
  }

  private define(id: number): void {
    const rdd = this.rdds.get(id);
    if (!rdd || rdd.isDefined) return;
    rdd.isDefined = true;
    this.emit({ type: 'rddDefined', rdd: rdd.info });
    this.emit({ type: 'rddLaidOut', rdd: id, partitions: rdd.partitions, mappings: rdd.mappings });
    if (rdd.name !== null) this.emit({ type: 'named', target: 'rdd', id, name: rdd.name, by: 'setName' });
  }

  private persist(id: number, level: string): void {
    const rdd = this.rdds.get(id);
    if (!rdd || rdd.level === level) return;
    rdd.level = level;
    this.emit({ type: 'rddPersisted', rdd: id, level, site: rdd.info.site });
  }

  private checkpoint(id: number): void {
    const rdd = this.rdds.get(id);
    if (!rdd || rdd.isCheckpointed) return;
    rdd.isCheckpointed = true;
    this.emit({ type: 'rddCheckpointed', rdd: id, path: null });
  }
}
