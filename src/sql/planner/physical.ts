// Physical plans: operators that know how to become RDDs.
import type { Action } from '../../engine/computation.ts';
import type { Application, NodeLabel } from '../../engine/driver/application.ts';
import type { Concern } from '../../engine/events/schema.ts';
import type { RddTrait } from '../../engine/events/traits.ts';
import type { NodeDefinition, RddNode } from '../../engine/lineage/rdd-node.ts';
import type { StorageFlags } from '../../engine/storage/storage-level.ts';
import type { Attribute, Direction, Expr } from '../expressions/expression.ts';
import type { Batch } from '../operators/batch.ts';
import type { Operator } from '../operators/operator.ts';
import type { Dealing } from '../operators/shuffle.ts';
import type { Ordering } from '../operators/row-order.ts';
import type { Plan, Tag } from '../plan/plan.ts';
import type { RuntimeConfig } from '../settings.ts';
import type { DataType } from '../types/data-type.ts';
import type { SentRows } from './broadcasts.ts';
import type { Pruning } from './dynamic-pruning.ts';
import type { Outcome } from './execution.ts';

/** What is known of where rows are. `keySets` are equivalent lists of keys, as a join leaves. */
export interface Placement {
  kind: 'hash' | 'range' | 'single';
  partitions: number;
  keySets: Expr[][];
  directions?: Direction[];
}

/** Who asked for a shuffle: an operator that needs it, or the user, with or without a number of partitions. */
export type Origin =
  | 'ENSURE_REQUIREMENTS'
  | `REPARTITION_BY_${'COL' | 'NUM'}`
  | `REBALANCE_PARTITIONS_BY_${'COL' | 'NONE'}`;

/** What an operator is given to define its RDD with. */
export interface Stagehand {
  application: Application;
  conf: RuntimeConfig;
  /** By default, each partition reads the parents' partitions of the same number. */
  define(operator: Operator, parents: RddNode[], more?: Partial<NodeDefinition>, label?: Partial<NodeLabel>): RddNode;
  runJob<Result>(node: RddNode, action: Action<unknown, Result>, partitions?: number[]): Promise<Result[]>;
  /** What a broadcast exchange has sent. */
  sentBy(exchange: Physical): SentRows;
  /** Runs another query, within the same action. */
  rowsOf(plan: Plan): Promise<Batch>;
  /** Defines the RDD of a cached query. As in Spark, its last shuffle keeps all its partitions. */
  cacheRdd(plan: Plan): Promise<[RddNode, Outcome | undefined]>;
}

/** How `explain` prints an operator. */
export interface Wording {
  /** As Spark names the operator. */
  name: string;
  detail: string;
  /** No space comes between the name and the detail. */
  isTight?: boolean;
  /** Its name in the formatted mode, and the lines that describe it there, where they are not the usual ones. */
  heading?: string;
  lines?(): string[];
  /** The extended mode adds its output to the detail's brackets. */
  listsOutput?: boolean;
  /** Spark reads it by column, and so prints a ColumnarToRow above it. */
  isColumnar?: boolean;
  /** The part of the plan that turned out to have no rows. */
  standsFor?: Plan;
  /** The cached query that it reads. */
  cached?: { plan: Plan; level: StorageFlags; outcome?: Outcome };
  /** The broadcasts that choose a scan's folders. */
  prunings?: Pruning[];
  /** The conditions that a scan prints. */
  filters?: Expr[];
}

export interface Physical extends Wording {
  /** It is a part of the operator above it, and is not printed. */
  isHidden?: boolean;
  traits?: RddTrait[];
  concern?: Concern;
  output: Attribute[];
  /** Where some columns hold aggregates' states: the types by which to print them. */
  shownAs?: (DataType | null)[];
  children: Physical[];
  /** What it computes: all of this plan, or with a `step`, the plan up to there. Added shuffles and sorts have none. */
  logical?: Plan;
  step?: string;
  tag?: Tag;

  placement?: Placement;
  /** Its parent needs that placement, and has no shuffle because of it. */
  isReliedOn?: boolean;
  /** The same scan without regard to buckets, for where nothing gains from them. */
  unbucketed?(): Physical;
  /** The same scan with its folders chosen by a broadcast's keys, if they can be. */
  prunedBy?(pruning: Pruning): Physical | undefined;
  /** Orders that all hold within each partition. */
  sortedBy?: Ordering[];
  /** Its children's partitions need not line up, so each has its shuffles coalesced apart. */
  separatesChildren?: boolean;

  exchange?: Dealing & { origin: Origin };
  /** Set on a broadcast exchange, with the size for which it was chosen and the largest that would do. */
  broadcast?: { keys: Expr[]; bytes: number; threshold: number };
  /** Set on a join of shuffled sides: whether several tasks can share a partition of each. */
  splittable?: boolean[];

  code?(): string;
  /** It has a parent for each child but a broadcast exchange. */
  define?(stagehand: Stagehand, parents: RddNode[]): RddNode | Promise<RddNode>;
  /** Where it ends a query, gives the result from its child's RDD without a stage of its own. */
  collect?(stagehand: Stagehand, parent: RddNode): Promise<Batch>;
}

/** Whether the operator ends a stage. */
export const isExchange = ({ exchange, broadcast }: Physical): boolean => Boolean(exchange ?? broadcast);

/** Whether it is a shuffle that the user did not ask for. */
export const isAdded = ({ exchange }: Physical): boolean => exchange?.origin === 'ENSURE_REQUIREMENTS';

/** Every operator, each before its children. */
export const operatorsOf = (root: Physical): Physical[] => [root, ...root.children.flatMap(operatorsOf)];

/** An operator that leaves each row in its partition, and the rows in their order. */
export function narrow(
  name: string,
  detail: string,
  child: Physical,
  operator: Operator,
  more: Partial<Physical> = {},
): Physical {
  const { output, placement, sortedBy } = child;
  return {
    name,
    detail,
    output,
    placement,
    sortedBy,
    children: [child],
    define: (stagehand, parents) => stagehand.define(operator, parents),
    ...more,
  };
}
