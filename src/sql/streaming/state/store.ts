import type { Site } from '../../../engine/events/schema.ts';
import { commitFiles } from '../../../engine/files/commit.ts';
import { narrow, type Layout, type NodeDefinition, type RddNode } from '../../../engine/lineage/rdd-node.ts';
import type { SessionState } from '../../api/session-state.ts';
import { attributeOf, type Attribute } from '../../expressions/expression.ts';
import type { Operator, Shape } from '../../operators/operator.ts';
import { readShuffle, writeShuffle, type Dealing } from '../../operators/shuffle.ts';
import { scan, type Plan } from '../../plan/plan.ts';
import { batchRddSource } from '../../planner/cache.ts';
import { BOOLEAN, STRING } from '../../types/data-type.ts';
import { simpleString } from '../../types/type-text.ts';
import type { BatchTimes } from '../event-time.ts';
import type { StateOperatorProgress } from '../progress.ts';
import { entryOf, givenRows, MARKERS, stateFolderOf } from './entries.ts';
import { StateHistory } from './history.ts';
import type { Stateful, StatefulInput, StoredColumn } from './stateful.ts';
import { savedStep, saveState, type SavedPartition, type StepContext } from './step.ts';
import type { Entry, Fate } from './table.ts';
import { witnessing, type Testimony } from './witness.ts';

const IN_MEMORY = { useDisk: false, useMemory: true, useOffHeap: false, deserialized: true, replication: 1 };

/** How many rows of each fate a job's tasks sample in all, and each at least. */
const SAMPLED = { inAll: 128, least: 16 };

export interface Turn extends BatchTimes {
  batch: number;
  partitions: number;
  /** Whether nothing that reads the operator's rows could tell that its empty partitions were left out. */
  skipsEmpty: boolean;
}

/** What an operator did in a batch. */
export interface StateReport {
  progress: StateOperatorProgress;
  /** How many rows it gave. */
  given: number;
  sample: Entry[];
  arrivals: Testimony;
}

const sampledIn = (tasks: number): number => Math.max(SAMPLED.least, Math.ceil(SAMPLED.inAll / Math.max(1, tasks)));
const sumOf = (saved: SavedPartition[], part: (own: SavedPartition) => number | undefined): number =>
  saved.reduce((sum, own) => sum + (part(own) ?? 0), 0);

/**
 * The state of one operator, as an RDD for each batch. It is cached, so it stays on the executors, and saved to the
 * checkpoint, from which a partition is read again when its executor is lost or the query restarts.
 */
export class StateStore {
  /** Of the latest batch. */
  report: StateReport | undefined;
  readonly history: StateHistory;
  private current: RddNode | undefined;
  private readonly columns: StoredColumn[];

  constructor(
    readonly operator: Stateful,
    readonly output: Attribute[],
    folder: string,
    private readonly session: SessionState,
    private readonly site: Site | null,
  ) {
    this.history = new StateHistory(session.files, folder);
    this.columns = [{ name: 'state', type: STRING }, { name: 'given', type: BOOLEAN }, ...operator.stored, ...output];
  }

  /** Equal for operators that can take over one another's state. */
  get layout(): string {
    const { operatorName, stored } = this.operator;
    return `${operatorName}(${stored.map(({ name, type }) => (type ? simpleString(type) : name)).join(', ')})`;
  }

  /** Takes in a batch's rows, and gives the plan that reads the rows that come of them. */
  async advance(inputs: RddNode[], turn: Turn): Promise<Plan> {
    const { operator, columns, current } = this;
    const { application } = this.session;
    const partitions = operator.inputs[0].keys.length > 0 ? turn.partitions : 1;
    const arrivals: Testimony = [];
    const accumulator = application.accumulators.open((told) => void arrivals.push(...(told as Testimony)));
    const context = this.contextOf(turn, { accumulator, most: sampledIn(partitions) });
    const arrived = inputs.map((input, at) => this.shuffled(input, operator.inputs[at], partitions, context));
    const next = this.define(operator.operation, operator.step(context), columns, [
      ...arrived,
      ...(current ? [current] : []),
    ]);
    application.persist(next, IN_MEMORY, this.site);
    const saved = await this.save(next, context).finally(() => {
      application.accumulators.close(accumulator);
      this.release();
      this.current = next;
    });
    this.report = { ...this.reportOf(saved), arrivals };
    return this.planOfGiven(next, turn.skipsEmpty ? saved : null);
  }

  release(): void {
    const { application } = this.session;
    if (this.current && !application.isStopped) application.unpersist(this.current, this.site);
  }

  private contextOf({ batch, timestampMs, lateMs, evictionMs }: Turn, watch: StepContext['watch']): StepContext {
    const { operator, history, current } = this;
    if (!current) history.resume(batch);
    return {
      batch,
      timestampMs,
      lateMs,
      evictionMs,
      inputs: operator.inputs.length,
      storedWidth: operator.stored.length,
      folder: history.folder,
      lastWhole: history.lastWhole,
      isWhole: Boolean(operator.givesAll) || operator.inputs[0].keys.length === 0 || history.isDueWhole(batch),
      nowMs: operator.followsClock ? timestampMs : evictionMs,
      hasLast: current !== undefined,
      watch,
    };
  }

  private async save(node: RddNode, { batch, isWhole }: StepContext): Promise<SavedPartition[]> {
    const { application } = this.session;
    const [folder, marker] = [stateFolderOf(this.history.folder, batch), isWhole ? MARKERS.whole : MARKERS.changes];
    let saved: SavedPartition[] = [];
    await commitFiles(application.driver.host, { folder, mode: 'overwrite', marker }, async (staging) => {
      const action = saveState(this.columns.length, staging, sampledIn(node.numPartitions));
      saved = await application.runJob(node, action, { action: 'start', site: this.site });
      return saved.flatMap(({ files }) => files);
    });
    node.cutLineage(savedStep(this.shapeOf(this.columns), folder));
    const entries = sumOf(saved, ({ fates }) => Object.values(fates).reduce((sum, count) => sum + count, 0));
    this.history.add(
      batch,
      isWhole,
      entries,
      sumOf(saved, ({ size }) => size),
    );
    return saved;
  }

  private reportOf(saved: SavedPartition[]): Omit<StateReport, 'arrivals'> {
    const { operatorName, stored } = this.operator;
    const count = (fate: Fate): number => sumOf(saved, ({ fates }) => fates[fate]);
    return {
      progress: {
        operatorName,
        numRowsTotal: sumOf(saved, ({ size }) => size),
        numRowsUpdated: count('updated'),
        numRowsRemoved: count('evicted'),
        numRowsDroppedByWatermark: count('late'),
        memoryUsedBytes: Math.round(sumOf(saved, ({ bytes }) => bytes)),
        numShufflePartitions: saved.length,
      },
      given: sumOf(saved, ({ given }) => given),
      sample: saved.flatMap(({ sample }) => sample.map((row) => entryOf(row, stored.length))),
    };
  }

  /** With `saved`, it reads only the partitions that gave rows, or else the first. */
  private planOfGiven(state: RddNode, saved: SavedPartition[] | null): Plan {
    const giving = saved?.flatMap(({ given }, partition) => (given > 0 ? [[partition]] : []));
    const groups = giving?.length === 0 ? [[0]] : giving;
    const layout = groups && ((): Layout => ({ partitions: groups.length, mappings: [{ kind: 'groups', groups }] }));
    const given = this.define('StateOutput', givenRows(this.operator.stored.length), this.output, [state], { layout });
    return scan(
      batchRddSource('Scan StateOutput', Infinity, async () => given),
      this.output,
    );
  }

  private shuffled(input: RddNode, own: StatefulInput, partitions: number, context: StepContext): RddNode {
    const [{ application, conf }, { columns, combine, keys }] = [this.session, own];
    const shown = combine ? this.operator.stored : columns;
    const watch = { ...context.watch, most: sampledIn(input.numPartitions) };
    const witnessed = combine && witnessing(combine.operator, watch, own.judged, context.lateMs);
    const parent = witnessed ? this.define('HashAggregate', witnessed, shown, [input]) : input;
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
}
