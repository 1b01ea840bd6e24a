import type { StateSample } from '../../../engine/events/query-schema.ts';
import type { Attribute, Named } from '../../expressions/expression.ts';
import type { Operator } from '../../operators/operator.ts';
import type { DataType } from '../../types/data-type.ts';
import type { Value } from '../../values/value.ts';
import type { StepContext } from './step.ts';

/** A column of state. An aggregate's has no type, and is named after its function and arguments' types. */
export interface StoredColumn {
  name: string;
  type: DataType | null;
}

export interface StatefulInput {
  /** What is taken from the child. */
  columns: Named[];
  /** Reduces each partition before the shuffle, to the stored columns. */
  combine?: { operator: Operator; output: Attribute[] };
  /** They choose a row's partition. With none there is one partition. */
  keys: Attribute[];
  /** Positions among `columns`, or -1: a record's own event time, and the time or window by which it is late. */
  time: number;
  judged: number;
}

/** How the picture shows a stored row. */
export interface StateView extends Pick<StateSample, 'kind' | 'keyCount'> {
  columns: StoredColumn[];
  cellsOf(stored: Value[]): Value[];
  /** In milliseconds, which are not finite where it has none. */
  spanOf?(stored: Value[]): number[];
}

/** A node of a plan that remembers something from batch to batch. It gives the columns that the node does. */
export interface Stateful {
  /** Spark's names for it in a plan and in progress. */
  operation: string;
  operatorName: string;
  inputs: StatefulInput[];
  stored: StoredColumn[];
  view: StateView;
  /** Whether a watermark that has moved is reason enough for a batch. */
  followsWatermark: boolean;
  /** Whether every trigger is. */
  followsClock?: boolean;
  /** Whether every key gives a row in every batch. */
  givesAll?: boolean;
  step(context: StepContext): Operator;
}
