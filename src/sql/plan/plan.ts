// Logical plans: immutable trees in which every name is resolved. All nodes keep their expressions in `exprs` and
// the columns that they bring into being in `produces`, so that most rules need not know their kinds.
import type { Site } from '../../engine/events/schema.ts';
import {
  attributeOf,
  stageOf,
  type Attribute,
  type Direction,
  type Expr,
  type Named,
} from '../expressions/expression.ts';
import type { Observer } from '../planner/observer.ts';
import type { Source } from './source.ts';

export type JoinType = 'inner' | 'cross' | 'left' | 'right' | 'full' | 'semi' | 'anti' | 'existence';
export type JoinHint = 'broadcast' | 'merge' | 'shuffle_hash' | 'shuffle_replicate_nl';

/** Keeps the rows whose draw is from `lower` up to `upper`; with replacement, `upper` copies of each on average. */
export interface Sampling {
  lower: number;
  upper: number;
  withReplacement: boolean;
  seed: number;
}

/** How a function of groups that keeps a state in a stream was declared. */
export interface GroupStateUse {
  outputMode: string;
  timeout: 'NoTimeout' | 'ProcessingTimeTimeout' | 'EventTimeTimeout';
}

interface PlanParts {
  /** Reads the source's columns at `ordinals`. Where that is not all of them, `whole` is. */
  scan: { source: Source; ordinals: number[]; whole?: Attribute[] };
  /**
   * After a join by name, `hidden` holds each side's key, which can still be asked for. In a stream, `watermark` makes
   * the column `at` the event time. One that `mergesSessions` is described in analyzer/sessions.ts.
   */
  project: { hidden?: Attribute[]; watermark?: { at: number; delayMs: number }; mergesSessions?: boolean };
  filter: object;
  /**
   * Its `exprs` are the keys and then the aggregates. `groupedBy` is the keys as the user wrote them. One that
   * `keepsFirstRows` gives a whole row for each key, and can be made to give more of it. In a stream, it forgets
   * a key after a while if it `isWithinWatermark`.
   */
  aggregate: {
    keyCount: number;
    groupedBy?: Expr[];
    hasSets?: boolean;
    keepsFirstRows?: boolean;
    isWithinWatermark?: boolean;
    /** A projection of it is an operator of its own. */
    staysApart?: boolean;
  };
  /**
   * Makes several rows of each: `exprs` holds them one after another, each as wide as `produces`. Where they
   * are only to be grouped, their order does not matter.
   */
  expand: { isUnordered?: boolean };
  /** Adds a column for each of `exprs`, which share their partitioning and order. */
  window: object;
  /** `dropped` are the places of the input's columns that only the generator needs. */
  generate: { isOuter: boolean; dropped?: number[] };
  /** Adds a column for each of `exprs`, which are calls into another language. */
  batchEval: object;
  /**
   * Gives the rows that the call in `exprs` makes of each batch, or with `sides` of each group. The call's arguments are
   * then each side's keys and columns. `name` is Spark's for the operator.
   */
  mapBatches: { name: string; sides?: { keyCount: number; width: number }[]; state?: GroupStateUse };
  sort: { directions: Direction[]; isGlobal: boolean };
  /** A local limit applies to each partition. */
  limit: { limit: number; offset: number; isLocal?: boolean };
  /**
   * An existence join adds a column that says whether the left row has a match. `hints` are by side. No filter is
   * inferred from a join that stands for a subquery.
   */
  join: { type: JoinType; hints?: (JoinHint | undefined)[]; isSubquery?: boolean };
  union: object;
  alias: { name: string; isView?: boolean };
  hint: { hint: JoinHint };
  repartition: {
    how: 'shuffle' | 'range' | 'coalesce';
    partitions?: number;
    isRebalance?: boolean;
    directions: Direction[];
  };
  sample: Sampling;
  /** Hands its rows on, and gives the observer the aggregates in `exprs`. */
  observe: { observer: Observer };
  /** Its second child reads `previous`, the rows of the round before, and is run until it gives none. */
  recursion: { previous: Source };
}

/** Marks the plan of a DataFrame. */
export interface Tag {
  frame: number;
  /** The ids that its columns had then, by position. */
  ids: number[];
  site: Site | null;
  variable?: string;
}

export type PlanKind = keyof PlanParts;
export type PlanOf<Kind extends PlanKind> = PlanParts[Kind] & {
  kind: Kind;
  children: Plan[];
  exprs: Expr[];
  produces: Attribute[];
  tag?: Tag;
};
export type Plan = { [Kind in PlanKind]: PlanOf<Kind> }[PlanKind];

export function planNode<Kind extends PlanKind>(
  kind: Kind,
  children: Plan[],
  parts: PlanParts[Kind] & { exprs?: Expr[]; produces?: Attribute[] },
): PlanOf<Kind> {
  return { kind, children, exprs: [], produces: [], ...parts };
}

export const project = (child: Plan, exprs: Named[]): Plan => planNode('project', [child], { exprs });

export const filter = (child: Plan, condition: Expr): Plan => planNode('filter', [child], { exprs: [condition] });

export const aggregate = (child: Plan, keys: Named[], aggregates: Named[] = []): PlanOf<'aggregate'> =>
  planNode('aggregate', [child], { exprs: [...keys, ...aggregates], keyCount: keys.length });

export const join = (type: JoinType, left: Plan, right: Plan, condition?: Expr): PlanOf<'join'> =>
  planNode('join', [left, right], { type, exprs: condition ? [condition] : [] });

export const scan = (source: Source, produces: Attribute[]): Plan =>
  planNode('scan', [], { source, produces, ordinals: [...produces.keys()] });

export const namedOf = ({ exprs }: Plan): Named[] => exprs as Named[];

/** The aggregate under a projection, which computes that projection as its results. */
export function groupingUnder({ kind, exprs, children: [child] }: Plan): PlanOf<'aggregate'> | undefined {
  return kind === 'project' && child.kind === 'aggregate' && !child.staysApart && !stageOf(exprs) ? child : undefined;
}

export const isInner = (type: JoinType): boolean => type === 'inner' || type === 'cross';

export const keepsUnmatched = (type: JoinType, side: 'left' | 'right'): boolean => type === side || type === 'full';

export const givesLeftOnly = (type: JoinType): boolean => type === 'semi' || type === 'anti' || type === 'existence';

const orNull = (columns: Attribute[], isNullable: boolean): Attribute[] =>
  isNullable ? columns.map((column) => ({ ...column, nullable: true })) : columns;

function computeOutput(plan: Plan): Attribute[] {
  const [first, second] = plan.children.map(outputOf);
  switch (plan.kind) {
    case 'scan':
    case 'expand':
    case 'mapBatches':
      return plan.produces;
    case 'project':
    case 'aggregate':
      return namedOf(plan).map(attributeOf);
    case 'window':
    case 'batchEval':
      return [...first, ...namedOf(plan).map(attributeOf)];
    case 'generate':
      return [...first.filter((_, at) => !plan.dropped?.includes(at)), ...plan.produces];
    case 'join':
      if (givesLeftOnly(plan.type)) return [...first, ...plan.produces];
      return [
        ...orNull(first, keepsUnmatched(plan.type, 'right')),
        ...orNull(second, keepsUnmatched(plan.type, 'left')),
      ];
    case 'union':
    case 'recursion':
      return first.map((column, at) => ({
        ...column,
        nullable: plan.children.some((child) => outputOf(child)[at].nullable),
      }));
    case 'alias':
      return first.map((column) => ({ ...column, qualifier: plan.name }));
    default:
      return first;
  }
}

const outputs = new WeakMap<Plan, Attribute[]>();

export function outputOf(plan: Plan): Attribute[] {
  if (!outputs.has(plan)) outputs.set(plan, computeOutput(plan));
  return outputs.get(plan) as Attribute[];
}
