import { errors } from '../../messages/en/errors/engine.ts';
import type { Action, Computation, RecordFormat } from '../computation.ts';
import { message } from '../events/message.ts';
import type { Site } from '../events/schema.ts';
import { commitFiles, type Save } from '../files/commit.ts';
import { childOf } from '../files/paths.ts';
import { partName } from '../files/save-parts.ts';
import { stageFile, type StagedFile } from '../files/staging.ts';
import type { RddNode } from '../lineage/rdd-node.ts';
import { shippable } from '../serialization/index.ts';
import { SparkError } from '../spark-error.ts';
import type { Application } from './application.ts';

const writeCheckpoint = shippable('engine.writeCheckpoint', (staging: string): Action<unknown, StagedFile> => ({
  run: (records, { task, format }) =>
    stageFile(task.host.files, staging, partName(task.partition), format.encode(format.hold(records))),
}));

export const readCheckpoint = shippable(
  'engine.readCheckpoint',
  (folder: string, format: RecordFormat): Computation => ({
    format,
    compute({ task, partition, tap }) {
      tap.source = 'checkpoint';
      return format.read(format.decode(task.host.files.read(childOf(folder, partName(partition)))), tap);
    },
  }),
);

/** Writes an RDD's partitions as `readCheckpoint` reads them. */
export async function saveCheckpoint(
  application: Application,
  node: RddNode,
  save: Save,
  site: Site | null,
): Promise<void> {
  await commitFiles(application.driver.host, save, (staging) =>
    application.runJob(node, writeCheckpoint(staging), { action: 'checkpoint', site }),
  );
}

/** Computes a partition for its side effects alone: it is cached, if it is to be, and counted. */
export const readToEnd = shippable('engine.readToEnd', (): Action => ({
  run: (records, { format }) => void format.hold(records),
}));

const lostCheckpoint = shippable('engine.lostCheckpoint', (format: RecordFormat): Computation => ({
  format,
  compute({ partition }) {
    throw new SparkError(errors.localCheckpointLost(partition));
  },
}));

interface Mark {
  /** Null for a local checkpoint. */
  folder: string | null;
  site: Site | null;
  isDone: boolean;
}

/** Saves marked RDDs after the first job that uses them, and cuts their lineage. */
export class Checkpoints {
  private folder: string | null = null;
  private readonly marks = new WeakMap<RddNode, Mark>();
  private readonly visited = new WeakSet<RddNode>();
  private readonly application: Application;

  constructor(application: Application) {
    this.application = application;
  }

  get directory(): string | null {
    return this.folder;
  }

  setDirectory(path: string): void {
    const { files } = this.application.driver.host;
    this.folder = childOf(files.resolve(path), this.application.id);
    files.mkdir(this.folder);
  }

  mark(node: RddNode, site: Site | null): void {
    if (!this.folder) throw new SparkError(errors.noCheckpointFolder());
    if (!this.marks.has(node)) this.addMark(node, childOf(this.folder, `rdd-${node.id}`), site);
  }

  /** A local checkpoint is the RDD's own cached blocks, which may then spill to disk. */
  markLocal(node: RddNode, deserialized: boolean, site: Site | null): void {
    const level = node.storage ?? { useMemory: true, useOffHeap: false, deserialized, replication: 1 };
    node.storage = null;
    this.application.persist(node, { ...level, useDisk: true }, site);
    if (!this.marks.get(node)?.isDone) this.addMark(node, null, site);
  }

  status(node: RddNode): { isDone: boolean; isLocal: boolean; folder: string | null } {
    const mark = this.marks.get(node);
    return { isDone: mark?.isDone ?? false, isLocal: mark?.folder === null, folder: mark?.isDone ? mark.folder : null };
  }

  /** As in Spark, each RDD is looked at after its first job only, and nothing behind a marked one is. */
  async saveAfterJob(last: RddNode): Promise<void> {
    const stack = [last];
    for (let node = stack.pop(); node; node = stack.pop()) {
      if (this.visited.has(node)) continue;
      this.visited.add(node);
      const mark = this.marks.get(node);
      if (mark) await this.save(node, mark);
      else stack.push(...node.dependencies.map(({ parent }) => parent).reverse());
    }
  }

  private addMark(node: RddNode, folder: string | null, site: Site | null): void {
    this.marks.set(node, { folder, site, isDone: false });
    if (!this.visited.has(node)) return;
    this.application.log.notice(message('run.lateCheckpoint'), site);
  }

  private async save(node: RddNode, mark: Mark): Promise<void> {
    const { application } = this;
    const { folder, site } = mark;
    const { format } = node.computation;
    if (folder) {
      await saveCheckpoint(application, node, { folder, mode: 'create' }, site);
    } else {
      const all = Array.from({ length: node.numPartitions }, (_, partition) => partition);
      const missing = all.filter((partition) => !application.cluster.locations.holders(node.id, partition));
      if (missing.length > 0) await application.runJob(node, readToEnd(), { action: 'localCheckpoint', site }, missing);
    }
    node.cutLineage(folder ? readCheckpoint(folder, format) : lostCheckpoint(format));
    mark.isDone = true;
    application.log.emit({ type: 'rddCheckpointed', rdd: node.id, path: folder });
  }
}
