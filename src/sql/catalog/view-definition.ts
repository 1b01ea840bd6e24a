import { errors } from '../../messages/en/errors/tables.ts';
import { analyze } from '../analyzer/analyze.ts';
import { castTo } from '../analyzer/calls.ts';
import { sameName, type Namespace } from '../analyzer/environment.ts';
import { aliased } from '../analyzer/relations.ts';
import type { SessionState } from '../api/session-state.ts';
import { AnalysisException } from '../errors.ts';
import { alias, type Attribute } from '../expressions/expression.ts';
import { outputOf, project, type Plan } from '../plan/plan.ts';
import type { Query } from '../plan/query.ts';
import type { Semantics } from '../settings.ts';
import { canAssign, canUpCast } from '../types/assignment.ts';
import { sameType } from '../types/data-type.ts';
import { sqlName } from '../types/type-text.ts';
import { isTable, type Entry } from './entries.ts';

export interface ViewDefinition {
  /** As it was last analyzed. */
  readonly plan: Plan;
  /** The tables and views that its text names. A DataFrame's view has no text. */
  readonly reads?: readonly Entry[];
  planIn(state: SessionState): Plan;
}

export const fixedView = (plan: Plan): ViewDefinition => ({ plan, planIn: () => plan });

/** A view made in SQL. It keeps its columns and settings, but looks up its tables and functions at each use. */
export class SqlView implements ViewDefinition {
  plan: Plan;
  reads: Entry[] = [];
  /** Whether it names a temporary view or function. */
  readonly isTransient: boolean;
  /** For each name that the plan looked up, whether it still means the same. If all do, the plan and its cache hold. */
  private checks: ((state: SessionState) => boolean)[] = [];
  private usesFunction = false;
  private readonly columns: Attribute[];
  private readonly semantics: Semantics;
  /** A temporary view that is made later does not take the place of a table. */
  private readonly temporaryNames: Set<string>;

  constructor(
    state: SessionState,
    private readonly query: Query,
    private readonly names: string[] | undefined,
    private readonly isTemporary: boolean,
  ) {
    this.semantics = state.namespace.semantics;
    this.temporaryNames = new Set(state.catalog.list().flatMap(({ database, name }) => (database ? [] : name)));
    const plan = this.analyzeIn(state);
    this.columns = outputOf(plan);
    this.plan = aliased(plan, undefined, names);
    this.isTransient = this.usesFunction || this.reads.some(({ kind }) => kind === 'TEMPORARY');
  }

  /** Whether a column is named only by the text of the call that computes it. */
  get hasUnnamedColumn(): boolean {
    const isUnnamed = ({ name }: Attribute): boolean => name.includes('(');
    const { query, names, columns } = this;
    return (
      !names && query.kind === 'select' && query.items.some(({ kind }) => kind === 'call') && columns.some(isUnnamed)
    );
  }

  planIn(state: SessionState): Plan {
    if (this.checks.every((holds) => holds(state))) return this.plan;
    try {
      this.plan = aliased(this.withOwnColumns(this.analyzeIn(state), state.namespace), undefined, this.names);
      return this.plan;
    } catch (error) {
      this.checks = [() => false];
      throw error;
    }
  }

  private lookUp({ catalog }: SessionState, parts: string[]): Entry | undefined {
    const isOwnView = parts.length === 1 && this.temporaryNames.has(parts[0].toLowerCase());
    return (
      (isOwnView ? catalog.find(parts) : undefined) ?? catalog.at(catalog.identify(parts, this.semantics.database))
    );
  }

  private analyzeIn(state: SessionState): Plan {
    const { namespace } = state;
    [this.reads, this.checks] = [[], []];
    return analyze(this.query, {
      ...namespace,
      semantics: this.semantics,
      findTable: (parts) => {
        const entry = this.lookUp(state, parts);
        const plan = entry ? state.planOf(entry) : state.filesAt(parts);
        if (entry) this.reads.push(entry);
        this.checks.push(
          (now) => !!entry && this.lookUp(now, parts) === entry && (isTable(entry) || now.planOf(entry) === plan),
        );
        return plan;
      },
      findUdf: (name) => {
        const udf = namespace.findUdf(name);
        this.usesFunction ||= udf !== undefined;
        this.checks.push((now) => now.udfs.get(name) === udf);
        return udf;
      },
    });
  }

  private withOwnColumns(plan: Plan, namespace: Namespace): Plan {
    const output = outputOf(plan);
    const unused = [...output];
    const items = this.columns.map(({ name, type }) => {
      const at = unused.findIndex((column) => sameName(column.name, name, namespace));
      if (at < 0) {
        const message = errors.viewLostColumn(name);
        throw new AnalysisException('INCOMPATIBLE_VIEW_SCHEMA_CHANGE', message);
      }
      const [column] = unused.splice(at, 1);
      if (sameType(column.type, type)) return column;
      const fits = this.isTemporary ? canUpCast : canAssign;
      if (fits(column.type, type) || (!this.isTemporary && column.type.kind === 'string'))
        return alias(castTo(column, type, { ...this.semantics, ansi: true }), name);
      const message = `A view's column \`${name}\` is ${sqlName(type)}, but its query now gives ${sqlName(column.type)}. Create the view again.`;
      throw new AnalysisException('CANNOT_UP_CAST_DATATYPE', message);
    });
    return unused.length === 0 && items.every((item, at) => item === output[at]) ? plan : project(plan, items);
  }
}
