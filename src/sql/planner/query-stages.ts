// The exchanges of a query that have run, and what they measured.
import type { Application } from '../../engine/driver/application.ts';
import type { Site } from '../../engine/events/schema.ts';
import type { ShuffleDependency } from '../../engine/lineage/rdd-node.ts';
import type { Attribute } from '../expressions/expression.ts';
import type { Plan } from '../plan/plan.ts';
import type { SentRows } from './broadcasts.ts';
import { exchangeKey } from './identity.ts';
import { isAdded, isExchange, type Physical } from './physical.ts';
import { variesInSize, type Measure } from './sizes.ts';

/** A shuffle with rows in fewer than this share of its partitions is sparse. */
const LEAST_FILLED = 0.2;
/** About this many bytes of a shuffle block describe its columns, and hold no row. */
const BLOCK_FRAME = 128;

export interface QueryStage {
  /** From 0, in the order that they began. */
  number: number;
  isRun?: boolean;
  rows: number;
  /** The size that Spark's rows would have in memory. */
  bytes: number;
  sent?: SentRows;
  shuffle?: ShuffleDependency;
  /** Of a written shuffle: the bytes for each reduce partition, from each map task. */
  blocks: number[][];
}

/** An operator with the line of the program that it comes from. */
export type Sited = [operator: Physical, site: Site | null];

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** Spark's row has eight bytes of flags and eight for each column, and then what does not fit in those. */
function sizeInMemory(columns: Attribute[], rows: number, blocks: number[]): number {
  const varying = columns.filter(variesInSize).length;
  const contents = sum(blocks.map((bytes) => Math.max(0, bytes - BLOCK_FRAME)));
  return rows * 8 * (columns.length + 1) + (varying > 0 ? Math.max(rows * 8 * varying, contents) : 0);
}

export class QueryStages {
  readonly measures = new Map<Plan, Measure>();
  private readonly stages = new Map<string, QueryStage>();

  constructor(private readonly application: Application) {}

  get count(): number {
    return this.stages.size;
  }

  of(exchange: Physical): QueryStage {
    return this.stages.get(exchangeKey(exchange)) as QueryStage;
  }

  /** The exchanges that have not run. */
  pending(operator: Physical, outer: Site | null = null): Sited[] {
    if (isExchange(operator) && this.of(operator)?.isRun) return [];
    const site = operator.tag?.site ?? outer;
    const below = operator.children.flatMap((child) => this.pending(child, site));
    return isExchange(operator) ? [...below, [operator, site]] : below;
  }

  /** Those of them that wait for no other. */
  ready(root: Physical, site: Site | null): Sited[] {
    return this.pending(root, site).filter(([{ children }]) => this.pending(children[0]).length === 0);
  }

  /** Gives an exchange its stage, which a twin may have. */
  open(exchange: Physical): void {
    const stage = { number: this.stages.size, rows: 0, bytes: 0, blocks: [] };
    if (!this.of(exchange)) this.stages.set(exchangeKey(exchange), stage);
  }

  /** Lets go of the shuffles and broadcasts, which the RDDs that read them keep alive from now on. */
  release(): void {
    for (const stage of this.stages.values()) Object.assign(stage, { shuffle: undefined, sent: undefined, blocks: [] });
  }

  /** Takes the sizes of an exchange that has been written or sent. */
  measure(exchange: Physical): void {
    const [stage, [child]] = [this.of(exchange), exchange.children];
    const { shuffle, sent } = stage;
    const outputs = Array.from({ length: shuffle?.parent.numPartitions ?? 0 }, (_, map) =>
      this.application.cluster.locations.mapOutput(shuffle?.shuffle ?? -1, map),
    );
    stage.blocks = Array.from({ length: shuffle?.partitions ?? 0 }, (_, reduce) =>
      outputs.map((output) => output?.bytes[reduce] ?? 0),
    );
    stage.rows = sum(sent?.sizes ?? outputs.map((output) => sum(output?.records ?? [])));
    const sizes = stage.blocks.map(sum);
    stage.bytes = sizeInMemory(exchange.output, stage.rows, stage.blocks.flat());

    const logical = child.logical ?? child.children[0]?.logical;
    if (!logical) return;
    // A total has a row even of no input, and a repartitioning has its partitions.
    const isTotal = logical.kind === 'aggregate' && logical.keyCount === 0;
    const isEmpty = stage.rows === 0 && !isTotal && (Boolean(sent) || isAdded(exchange));
    const known = { bytes: stage.bytes, isEmpty, ...this.measures.get(logical) };
    if (sent) return void this.measures.set(logical, { ...known, isSent: true });
    const filled = sizes.filter((size) => size > 0).length;
    const holdsAll = isAdded(exchange) && child.logical && !child.step;
    this.measures.set(logical, {
      bytes: stage.bytes,
      isEmpty,
      ...(holdsAll && { shuffle: exchange, isSparse: filled > 0 && filled < LEAST_FILLED * sizes.length }),
    });
  }
}
