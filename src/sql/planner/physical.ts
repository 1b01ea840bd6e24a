// Physical plans: operators that know how to become RDDs.
import type { Action } from '../../engine/computation.ts';
import type { Application, NodeLabel } from '../../engine/driver/application.ts';
import type { PlanTree } from '../../engine/events/schema.ts';
import type { RddTrait } from '../../engine/events/traits.ts';
import type { NodeDefinition, RddNode } from '../../engine/lineage/rdd-node.ts';
import type { Attribute, Direction, Expr } from '../expressions/expression.ts';
import type { Batch } from '../operators/batch.ts';
import type { Operator } from '../operators/operator.ts';
import type { Dealing } from '../operators/shuffle.ts';
import type { Ordering } from '../operators/sort.ts';
import { treeOf } from '../plan/plan-text.ts';
import type { Plan, Tag } from '../plan/plan.ts';
import type { RuntimeConfig } from '../settings.ts';
import type { DataType } from '../types/data-type.ts';

/** What is known of where rows are. `keySets` are equivalent lists of keys, as a join leaves. */
export interface Placement {
  kind: 'hash' | 'range' | 'single';
  partitions: number;
  keySets: Expr[][];
  directions?: Direction[];
}

/** What an operator is given to define its RDD with. */
export interface Stagehand {
  application: Application;
  conf: RuntimeConfig;
  /** By default, each partition reads the parents' partitions of the same number. */
  define(operator: Operator, parents: RddNode[], more?: Partial<NodeDefinition>, label?: Partial<NodeLabel>): RddNode;
  runJob<Result>(node: RddNode, action: Action<unknown, Result>, partitions?: number[]): Promise<Result[]>;
  /** These run another query, within the same action. */
  rowsOf(plan: Plan): Promise<Batch>;
  rddOf(plan: Plan): Promise<RddNode>;
}

export interface Physical {
  /** As Spark names the operator. */
  name: string;
  detail: string;
  traits?: RddTrait[];
  output: Attribute[];
  /** Where some columns hold aggregates' states: the types by which to print them. */
  shownAs?: (DataType | null)[];
  children: Physical[];
  placement?: Placement;
  sortedBy?: Ordering;
  tag?: Tag;
  /** Set on a shuffle. A fixed one has a number of partitions that the user chose. */
  exchange?: Dealing & { isFixed: boolean };
  /** Its children's partitions need not line up, so each has its shuffles coalesced apart. */
  separatesChildren?: boolean;
  code?(): string;
  define?(stagehand: Stagehand, parents: RddNode[]): RddNode | Promise<RddNode>;
  /** Where it ends a query, gives the result from its child's RDD without a stage of its own. */
  collect?(stagehand: Stagehand, parent: RddNode): Promise<Batch>;
}

export const physicalTree = (root: Physical, onNumbered?: (operator: Physical, id: number) => void): PlanTree =>
  treeOf(root, (operator) => operator, onNumbered);
