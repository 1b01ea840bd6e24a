import type { Site } from '../../../engine/events/schema.ts';
import { commitFiles } from '../../../engine/files/commit.ts';
import { childOf } from '../../../engine/files/paths.ts';
import { narrow, type NodeDefinition, type RddNode } from '../../../engine/lineage/rdd-node.ts';
import type { SessionState } from '../../api/session-state.ts';
import { attributeOf, type Attribute } from '../../expressions/expression.ts';
import type { Operator, Shape } from '../../operators/operator.ts';
import { readShuffle, writeShuffle, type Dealing } from '../../operators/shuffle.ts';
import { scan, type Plan } from '../../plan/plan.ts';
import { batchRddSource } from '../../planner/cache.ts';
import { layoutOf } from '../../planner/sources.ts';
import { BOOLEAN, STRING } from '../../types/data-type.ts';
import { simpleString } from '../../types/type-text.ts';
import { numbersIn } from '../checkpoint.ts';
import type { BatchTimes } from '../event-time.ts';
import type { StateOperatorProgress } from '../progress.ts';
import type { Stateful, StatefulInput, StoredColumn } from './stateful.ts';
import { givenRows, readState, saveState, STATE_MARKER, type Fate, type SavedPartition } from './step.ts';

const IN_MEMORY = { useDisk: false, useMemory: true, useOffHeap: false, deserialized: true, replication: 1 };

export interface Turn extends BatchTimes {
  batch: number;
  partitions: number;
}

/**
 * The state of one operator, as an RDD for each batch. It is cached, so it stays on the executors, and saved to the
 * checkpoint, from which a partition is read again when its executor is lost or the query restarts.
 */
export class StateStore {
  progress: StateOperatorProgress | undefined;
  private current: RddNode | undefined;
  private readonly columns: StoredColumn[];

  constructor(
    readonly operator: Stateful,
    private readonly output: Attribute[],
    private readonly folder: string,
    private readonly session: SessionState,
    private readonly site: Site | null,
  ) {
    this.columns = [{ name: 'state', type: STRING }, { name: 'given', type: BOOLEAN }, ...operator.stored, ...output];
  }

  /** Equal for operators that can take over one another's state. */
  get layout(): string {
    const { operatorName, stored } = this.operator;
    return `${operatorName}(${stored.map(({ name, type }) => (type ? simpleString(type) : name)).join(', ')})`;
  }

  /** Takes in a batch's rows, and gives the plan that reads the rows that come of them. */
  async advance(inputs: RddNode[], { batch, partitions: wanted, ...times }: Turn): Promise<Plan> {
    const { operator, columns, output } = this;
    const partitions = operator.inputs[0].keys.length > 0 ? wanted : 1;
    const arrived = inputs.map((input, at) => this.shuffled(input, operator.inputs[at], partitions));
    const last = this.current ?? (batch > 0 ? this.restored(batch - 1, partitions) : undefined);
    const context = { ...times, inputs: inputs.length, storedWidth: operator.stored.length };
    const parents = last ? [...arrived, last] : arrived;
    const next = this.define(operator.operation, operator.step(context, Boolean(last)), columns, parents);
    this.session.application.persist(next, IN_MEMORY, this.site);
    await this.save(next, batch).finally(() => {
      this.release();
      this.current = next;
    });
    const given = this.define('StateOutput', givenRows(operator.stored.length), output, [next]);
    return scan(
      batchRddSource('Scan StateOutput', Infinity, async () => given),
      output,
    );
  }

  /** Call it once a batch is committed, as no restart will then need an earlier state. */
  forgetBefore(batch: number): void {
    const { files } = this.session;
    for (const old of numbersIn(files, this.folder)) if (old < batch) files.remove(this.folderOf(old));
  }

  release(): void {
    const { application } = this.session;
    if (this.current && !application.isStopped) application.unpersist(this.current, this.site);
  }

  private async save(node: RddNode, batch: number): Promise<void> {
    const [{ application }, folder] = [this.session, this.folderOf(batch)];
    let saved: SavedPartition[] = [];
    await commitFiles(application.driver.host, { folder, mode: 'overwrite', marker: STATE_MARKER }, async (staging) => {
      const action = saveState(this.columns.length, staging);
      saved = await application.runJob(node, action, { action: 'start', site: this.site });
      return saved.flatMap(({ files }) => files);
    });
    node.cutLineage(readState(folder)(this.shapeOf(this.columns)));
    const count = (fate: Fate): number => saved.reduce((sum, { fates }) => sum + (fates[fate] ?? 0), 0);
    this.progress = {
      operatorName: this.operator.operatorName,
      numRowsTotal: count('kept') + count('updated'),
      numRowsUpdated: count('updated'),
      numRowsRemoved: count('evicted'),
      numRowsDroppedByWatermark: count('late'),
      memoryUsedBytes: saved.reduce((sum, { bytes }) => sum + bytes, 0),
      numShufflePartitions: saved.length,
    };
  }

  private restored(batch: number, partitions: number): RddNode {
    const layout = layoutOf(partitions, () => null);
    return this.define('StateStoreRestore', readState(this.folderOf(batch)), this.columns, [], layout);
  }

  private shuffled(input: RddNode, { columns, combine, keys }: StatefulInput, partitions: number): RddNode {
    const { application, conf } = this.session;
    const shown = combine ? this.operator.stored : columns;
    const parent = combine ? this.define('HashAggregate', combine.operator, shown, [input]) : input;
    const dealing: Dealing = { kind: keys.length > 0 ? 'hash' : 'single', partitions, keys, directions: [] };
    const rows = combine?.output ?? columns.map(attributeOf);
    const writer = writeShuffle(dealing, rows, conf.semantics.timeZone);
    const dependencies = [application.defineShuffle(parent, partitions, writer)];
    return this.define('Exchange', readShuffle(), shown, [], { dependencies });
  }

  private define(
    operation: string,
    operator: Operator,
    columns: StoredColumn[],
    parents: RddNode[],
    more?: Partial<NodeDefinition>,
  ): RddNode {
    const { application } = this.session;
    const names = columns.map(({ name }) => name);
    return application.defineRdd(
      { operation, columns: names, site: this.site, call: application.newCall(), role: 'result' },
      { dependencies: parents.map(narrow), computation: operator(this.shapeOf(columns)), ...more },
    );
  }

  private shapeOf(columns: StoredColumn[]): Shape {
    return { types: columns.map(({ type }) => type), timeZone: this.session.conf.semantics.timeZone };
  }

  private folderOf(batch: number): string {
    return childOf(this.folder, String(batch));
  }
}
