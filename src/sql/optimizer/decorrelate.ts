// Takes the outer query's columns out of a subquery's plan, so that it can run once and be joined to the outer rows.
// Conditions are pulled up where that is safe. Elsewhere the plan is joined to the distinct outer values, and carries them.
import { foldOf } from '../codegen/accumulation.ts';
import { unsupported } from '../errors.ts';
import { allOf, conjunctsOf, isCall, predicate, typedCall } from '../expressions/build.ts';
import {
  alias,
  attributeOf,
  literal,
  TRUE,
  unaliased,
  type AggregateCall,
  type Attribute,
  type Expr,
  type Literal,
  type Named,
} from '../expressions/expression.ts';
import { distinctColumns, idsOf, readsOnly, referencesOf, replaceIn, substitute } from '../expressions/traverse.ts';
import {
  aggregate,
  givesLeftOnly,
  join,
  keepsUnmatched,
  namedOf,
  outputOf,
  planNode,
  project,
  type Plan,
  type PlanOf,
} from '../plan/plan.ts';
import { outerColumns, withChild } from '../plan/traverse.ts';
import { DOUBLE, INT } from '../types/data-type.ts';
import { filterBy, partitioned } from './rule.ts';

/** A plan that no longer mentions the outer query, and the conditions that tie it to that query's rows. */
export interface Pulled {
  plan: Plan;
  ties: Expr[];
  /** Its copies of the outer columns, if the ties say no more than that those are equal. */
  copies?: Attribute[];
}

/** The plan's own columns that the ties use. */
const keysOf = ({ plan, ties }: Pulled): Attribute[] =>
  distinctColumns(referencesOf(ties)).filter((column) => readsOnly(column, outputOf(plan)));

/** Whether the ties fix the value of each of the plan's columns that they use, so that it can be grouped by those. */
function areEqualities({ plan, ties }: Pulled): boolean {
  const own = idsOf(outputOf(plan));
  const isOuter = (expr: Expr): boolean => referencesOf([expr]).every(({ id }) => !own.has(id));
  const isEquality = (tie: Expr): boolean =>
    (isCall(tie, '=') || isCall(tie, '<=>')) &&
    tie.args.some(isOuter) &&
    tie.args.every((arg) => isOuter(arg) || arg.kind === 'attribute');
  return ties.every((tie) => isOuter(tie) || isEquality(tie));
}

const pairedUp = (left: Attribute[], right: Attribute[]): Expr[] =>
  left.map((column, at) => predicate('<=>', column, right[at]));

/** Makes one step work apart on the rows of each key, and hand the keys on. */
function perKey(node: Plan, keys: Attribute[]): Plan {
  const added = keys.filter((key) => !readsOnly(key, outputOf(node)));
  switch (node.kind) {
    case 'project':
      return project(node.children[0], [...namedOf(node), ...added]);
    case 'aggregate':
      return aggregate(
        node.children[0],
        [...added, ...namedOf(node).slice(0, node.keyCount)],
        namedOf(node).slice(node.keyCount),
      );
    case 'expand': {
      const exprs = node.exprs.flatMap((expr, at) => (at % node.produces.length === 0 ? [...added, expr] : [expr]));
      return { ...node, exprs, produces: [...added, ...node.produces] };
    }
    case 'window': {
      const partition = (expr: Expr): Expr | undefined =>
        expr.kind === 'window' ? { ...expr, args: expr.args.toSpliced(1, 0, ...keys) } : undefined;
      return { ...node, exprs: node.exprs.map((expr) => replaceIn(expr, partition)) };
    }
    case 'generate':
    case 'hint':
    case 'repartition':
      return node;
    default:
      throw unsupported(`A ${node.kind} in a correlated subquery`);
  }
}

export function resultOfNoRows(call: Named): Literal {
  const { zero, result = (state: unknown) => state } = foldOf(unaliased(call) as AggregateCall);
  return literal(result(zero()), call.type);
}

export class Decorrelator {
  private readonly outer: Attribute[];

  /** `input` gives the rows of the outer query. */
  constructor(
    subquery: Plan,
    private readonly input: Plan,
  ) {
    this.outer = outerColumns(subquery);
  }

  /** The result has the columns of `plan`, and perhaps more. */
  pull(plan: Plan): Pulled {
    if (outerColumns(plan).length === 0) return { plan, ties: [] };
    switch (plan.kind) {
      case 'filter':
        return this.filtered(this.pull(plan.children[0]), plan.exprs[0]);
      case 'sort':
        return this.pull(plan.children[0]);
      case 'limit':
        return this.limit(plan);
      case 'join':
        return this.join(plan);
      case 'union':
        return this.union(plan);
      default:
        return plan.kind === 'aggregate' && plan.keyCount === 0 ? this.total(plan) : this.step(plan);
    }
  }

  /** Joins an aggregate without keys to `rows`, and gives its columns. A row with no match sees the aggregates of no rows. */
  joinTotal(rows: Plan, node: Plan, rename = (tie: Expr): Expr => tie): [Plan, Expr[]] {
    const calls = namedOf(node).map((named) => alias(named, named.name));
    const pulled = this.step({ ...node, exprs: calls });
    const mark = alias(TRUE, 'alwaysTrue');
    const values = calls.map((call) => {
      const [column, empty] = [attributeOf(call), resultOfNoRows(call)];
      if (empty.value === null) return column;
      return typedCall('if', call.type, [predicate('isnull', attributeOf(mark)), empty, column]);
    });
    const totals = project(pulled.plan, [...calls.map(attributeOf), ...keysOf(pulled), mark]);
    return [join('left', rows, totals, allOf(pulled.ties.map(rename))), values];
  }

  /** Joins a result of an aggregate without keys to the outer rows. A row with no match sees NULL. */
  joinResult(node: Plan, result: Named): Plan {
    const pulled = this.step(node);
    return join('left', this.input, project(pulled.plan, [result, ...keysOf(pulled)]), allOf(pulled.ties));
  }

  private outerValues(): Plan {
    return aggregate(
      this.input,
      this.outer.map((column) => alias(column, column.name)),
    );
  }

  private carrying(plan: Plan, copies: Attribute[]): Required<Pulled> {
    return { plan, copies, ties: pairedUp(this.outer, copies) };
  }

  private over(copies: Attribute[] = []): (expr: Expr) => Expr {
    const byId = new Map(copies.map((copy, at) => [this.outer[at].id, copy]));
    return (expr) => substitute(expr, byId);
  }

  private withCopies({ plan, ties, copies }: Pulled): Required<Pulled> {
    if (copies) return { plan, ties, copies };
    const values = this.outerValues();
    return this.carrying(join('inner', plan, values, allOf(ties.map(this.over(outputOf(values))))), outputOf(values));
  }

  private isCorrelated(exprs: Expr[]): boolean {
    const outer = idsOf(this.outer);
    return referencesOf(exprs).some(({ id }) => outer.has(id));
  }

  private filtered(below: Pulled, condition?: Expr): Pulled {
    const conditions = conjunctsOf(condition).map(this.over(below.copies));
    const [ties, own] = partitioned(conditions, (part) => this.isCorrelated([part]));
    return { ...below, plan: filterBy(below.plan, own), ties: [...below.ties, ...ties] };
  }

  /** A node with one child. */
  private step(node: Plan): Pulled {
    const pulled = this.pull(node.children[0]);
    const mixesRows = node.kind === 'aggregate' || node.kind === 'window';
    const below =
      this.isCorrelated(node.exprs) || (mixesRows && !areEqualities(pulled)) ? this.withCopies(pulled) : pulled;
    const exprs = node.exprs.map(this.over(below.copies));
    return { ...below, plan: perKey({ ...withChild(node, below.plan), exprs }, keysOf(below)) };
  }

  private total(node: Plan): Pulled {
    const rows = this.outerValues();
    const copies = outputOf(rows);
    const [joined, values] = this.joinTotal(rows, node, this.over(copies));
    const columns = namedOf(node).map((named, at): Named => ({ ...named, kind: 'alias', args: [values[at]] }));
    return this.carrying(project(joined, [...columns, ...copies]), copies);
  }

  /** A limit holds for each outer row, so the rows are numbered within each value of the columns that tie them to it. */
  private limit(node: PlanOf<'limit'>): Pulled {
    const [child] = node.children;
    if (child.kind === 'project') return this.pull(withChild(child, withChild(node, child.children[0])));
    const [orderBy, directions] = child.kind === 'sort' ? [child.exprs, child.directions] : [[], []];
    const args = [typedCall('row_number', INT, []), ...orderBy];
    const frame = { unit: 'rows' as const, lower: -Infinity, upper: 0 };
    const place = alias({ kind: 'window', args, directions, frame, type: INT, nullable: false }, 'rn');
    const isPast = (count: number): Expr => predicate('>', attributeOf(place), literal(count, DOUBLE));
    const kept = [isPast(node.offset), predicate('not', isPast(node.offset + node.limit))];
    return this.pull(filterBy(planNode('window', [child], { exprs: [place] }), kept));
  }

  private join(node: PlanOf<'join'>): Pulled {
    const { type, exprs } = node;
    const pulled = node.children.map((child) => this.pull(child));
    if (type === 'inner' || type === 'cross') {
      const plan = join('inner', pulled[0].plan, pulled[1].plan);
      return this.filtered({ plan, ties: pulled.flatMap(({ ties }) => ties) }, exprs[0]);
    }
    const left = this.withCopies(pulled[0]);
    const bound = this.over(left.copies);
    const joined = (right: Plan, ties: Expr[]): Plan => {
      const condition = allOf([...exprs, ...ties].map(bound));
      return { ...node, children: [left.plan, right], exprs: condition ? [condition] : [] };
    };
    if (givesLeftOnly(type) || !keepsUnmatched(type, 'right'))
      return { ...left, plan: joined(pulled[1].plan, pulled[1].ties) };
    const right = this.withCopies(pulled[1]);
    const plan = joined(right.plan, right.ties);
    const copies = left.copies.map((copy, at) =>
      alias(typedCall('coalesce', copy.type, [copy, right.copies[at]]), copy.name),
    );
    return this.carrying(project(plan, [...outputOf(node), ...copies]), copies.map(attributeOf));
  }

  private union(node: Plan): Pulled {
    const children = node.children.map((child) => {
      const { plan, copies } = this.withCopies(this.pull(child));
      return project(plan, [...outputOf(child), ...copies]);
    });
    const plan = { ...node, children };
    return this.carrying(plan, outputOf(plan).slice(outputOf(node).length));
  }
}
