// What the DataFrames of both languages are made of: a session's state, and an analyzed query within it.
import type { Application } from '../../engine/driver/application.ts';
import type { Site } from '../../engine/events/schema.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { Backlog } from '../../rdd/plan/backlog.ts';
import { analyze, environmentOf } from '../analyzer/analyze.ts';
import { sameName, type Namespace } from '../analyzer/environment.ts';
import { Resolver } from '../analyzer/resolver.ts';
import { AnalysisException, unsupported } from '../errors.ts';
import {
  attributesOf,
  fieldsOf,
  literal,
  newId,
  type Attribute,
  type UserFunction,
} from '../expressions/expression.ts';
import { columnNamed, named, type Syntax } from '../expressions/syntax.ts';
import type { Batch } from '../operators/batch.ts';
import type { Parameters } from '../parser/expressions.ts';
import { parseStatement } from '../parser/statements.ts';
import { planText, queryText } from '../plan/plan-text.ts';
import { outputOf, scan, type JoinType, type Plan } from '../plan/plan.ts';
import { analyzed, query, type Query, type QueryParts } from '../plan/query.ts';
import { CacheManager } from '../planner/cache.ts';
import { Execution, optimized, type Engine } from '../planner/execution.ts';
import { physicalText } from '../planner/physical.ts';
import { Planner } from '../planner/planner.ts';
import { localSource } from '../planner/sources.ts';
import { RuntimeConfig } from '../settings.ts';
import { field, INT, STRING, structOf, type StructType } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { formatterOf } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import { tableText } from './table-text.ts';

const MEMORY_AND_DISK = { useDisk: true, useMemory: true, useOffHeap: false, deserialized: true, replication: 1 };

export function joinType(name: string): JoinType {
  const type = name
    .toLowerCase()
    .replace(/_|(?<=.)outer|left(?=_?(semi|anti))/g, '')
    .replace('outer', 'full');
  if (/^(inner|cross|left|right|full|semi|anti)$/.test(type)) return type as JoinType;
  throw new AnalysisException(
    'UNSUPPORTED_JOIN_TYPE',
    `Unsupported join type '${name}'. Use inner, cross, left, right, full, semi or anti.`,
  );
}

/** The settings, views, functions and cache of one application. */
export class SessionState implements Engine {
  private static readonly all = new WeakMap<Application, SessionState>();
  readonly conf: RuntimeConfig;
  readonly cache: CacheManager;
  /** By name in lower case, as are the functions. */
  readonly views = new Map<string, Plan>();
  readonly udfs = new Map<string, UserFunction>();

  private constructor(readonly application: Application) {
    this.conf = new RuntimeConfig(Object.entries(application.conf));
    this.cache = new CacheManager(application);
    application.driver.pool.requireLibrary('sql');
  }

  static of(application: Application): SessionState {
    if (!SessionState.all.has(application)) SessionState.all.set(application, new SessionState(application));
    return SessionState.all.get(application) as SessionState;
  }

  readonly withCachedData = (plan: Plan): Plan => this.cache.substitute(plan);

  get namespace(): Namespace {
    return {
      semantics: this.conf.semantics,
      isCaseSensitive: this.conf.flag('caseSensitive'),
      defaultParallelism: this.application.settings.defaultParallelism,
      findTable: (parts) => this.views.get(parts.join('.').toLowerCase()),
      tableNames: () => [...this.views.keys()],
      findUdf: (name) => this.udfs.get(name),
    };
  }

  createView(name: string, plan: Plan, replaces: boolean): void {
    if (!replaces && this.views.has(name.toLowerCase()))
      throw new AnalysisException(
        'TEMP_TABLE_OR_VIEW_ALREADY_EXISTS',
        `The view \`${name}\` already exists. Use createOrReplaceTempView.`,
      );
    this.views.set(name.toLowerCase(), plan);
  }

  sql(text: string, parameters: Parameters, site: Site | null): Frame {
    const statement = parseStatement(text, parameters);
    const frameOf = (node: Query): Frame => new Frame(this, node, site);
    const table = (names: string[], rows: Value[][] = []): Frame => {
      const fields = names.map((name) => field(name, STRING));
      return frameOf(analyzed(scan(localSource(fields, rows), attributesOf(fields))));
    };
    switch (statement.kind) {
      case 'query':
        return frameOf(statement.query);
      case 'explain':
        return table(['plan'], [[frameOf(statement.query).explain(statement.mode === 'EXTENDED')]]);
      case 'describe':
        return table(
          ['col_name', 'data_type', 'comment'],
          frameOf(statement.query).output.map(({ name, type }) => [name, simpleString(type), null]),
        );
      case 'tables':
        return table(
          ['namespace', 'tableName'],
          [...this.views.keys()]
            .filter((name) => !name.includes('.'))
            .sort()
            .map((name) => ['', name]),
        );
      case 'set':
        if (statement.value !== undefined) this.conf.set(statement.key, statement.value);
        return table(['key', 'value'], [[statement.key, this.conf.getOption(statement.key)]]);
      case 'drop':
        if (!statement.mayBeAbsent) frameOf(query('table', { parts: statement.name }));
        this.views.delete(statement.name.join('.').toLowerCase());
        return table([]);
      case 'create':
        if (statement.scope === 'table' || !statement.query) throw unsupported('A stored table');
        if (statement.ifExists === 'ignore' && this.namespace.findTable(statement.name)) return table([]);
        this.createView(
          (statement.scope === 'global' ? 'global_temp.' : '') + statement.name.join('.'),
          frameOf(statement.query).plan,
          statement.ifExists === 'replace',
        );
        return table([]);
      default:
        throw unsupported(`A statement of the kind "${statement.kind}"`);
    }
  }
}

/** Each method takes the line of the user's program that called it. */
export class Frame {
  readonly plan: Plan;

  constructor(
    readonly state: SessionState,
    private readonly parsed: Query,
    site: Site | null,
  ) {
    const plan = analyze(parsed, state.namespace);
    this.plan = { ...plan, tag: { frame: newId(), ids: outputOf(plan).map(({ id }) => id), site } };
  }

  get output(): Attribute[] {
    return outputOf(this.plan);
  }

  get schema(): StructType {
    return structOf(fieldsOf(this.output));
  }

  name(variable: string): void {
    if (this.plan.tag) this.plan.tag.variable ??= variable;
  }

  derive<Kind extends keyof QueryParts>(
    site: Site | null,
    kind: Kind,
    parts: QueryParts[Kind],
    ...others: Frame[]
  ): Frame {
    return new Frame(
      this.state,
      query(kind, parts, ...[this, ...others].map(({ plan, parsed }) => analyzed(plan, parsed))),
      site,
    );
  }

  /** A column that stays this frame's own, whatever else comes to have its name. */
  column(name: string): Syntax {
    const node = columnNamed(name);
    const resolved = node.kind === 'star' ? node : this.resolver.resolve(node);
    return resolved.kind === 'attribute' ? { ...resolved, frame: this.plan.tag?.frame } : resolved;
  }

  withColumns(site: Site | null, columns: [string, Syntax][]): Frame {
    const kept = this.output.map((own) => {
      const given = columns.find(([name]) => this.isNamed(own, name));
      return given ? named(given[1], given[0]) : own;
    });
    const added = columns
      .filter(([name]) => !this.output.some((own) => this.isNamed(own, name)))
      .map(([name, value]) => named(value, name));
    return this.derive(site, 'select', { items: [...kept, ...added] });
  }

  rename(site: Site | null, from: string, to: string): Frame {
    return this.derive(site, 'select', {
      items: this.output.map((own) => (this.isNamed(own, from) ? named(own, to) : own)),
    });
  }

  /** A column that is not there is ignored. */
  drop(site: Site | null, columns: (string | Syntax)[]): Frame {
    const idOf = (column: Syntax): unknown => {
      try {
        return (this.resolver.resolve(column) as Attribute).id;
      } catch (error) {
        if (error instanceof AnalysisException && error.condition !== 'AMBIGUOUS_REFERENCE') return undefined;
        throw error;
      }
    };
    return this.derive(site, 'select', {
      items: this.output.filter(
        (own) => !columns.some((each) => (typeof each === 'string' ? this.isNamed(own, each) : idOf(each) === own.id)),
      ),
    });
  }

  limit(site: Site | null, count: number): Frame {
    return this.derive(site, 'limit', { limit: literal(count, INT) });
  }

  cache(site: Site | null, level = MEMORY_AND_DISK): void {
    this.state.cache.add(this.plan, level, site);
  }

  uncache(site: Site | null): void {
    this.state.cache.remove(this.plan, site);
  }

  rows(site: Site | null, action: string): Promise<Batch> {
    const { state } = this;
    return state.application.driver.track(
      Backlog.of(state.application).start(() => new Execution(state, { action, site }).rows(this.plan, this.parsed)),
    );
  }

  rdd(site: Site | null, action: string): Promise<RddNode> {
    return new Execution(this.state, { action, site }).rdd(this.plan, this.parsed);
  }

  async show(site: Site | null, count: number, truncate: number, vertical: boolean): Promise<string> {
    const formats = this.output.map(({ type }) => formatterOf(type, this.state.conf.semantics.timeZone, 'show'));
    const rows = (await this.limit(site, count + 1).rows(site, 'show')).rows();
    return tableText(
      this.output.map(({ name }) => name),
      rows.map((row) => row.map((value, at) => formats[at](value))),
      count,
      truncate,
      vertical,
    );
  }

  explain(isExtended: boolean): string {
    const best = optimized(this.plan, this.state);
    const logical = {
      'Parsed Logical': queryText(this.parsed),
      'Analyzed Logical': planText(this.plan),
      'Optimized Logical': planText(best),
    };
    const plans = {
      ...(isExtended && logical),
      Physical: physicalText(new Planner(this.state.conf).planForDriver(best)),
    };
    return Object.entries(plans)
      .map(([title, text]) => `== ${title} Plan ==\n${text}\n`)
      .join('\n');
  }

  private get resolver(): Resolver {
    return Resolver.over(environmentOf(this.state.namespace), this.plan);
  }

  private isNamed(column: Attribute, name: string): boolean {
    return sameName(column.name, name, { isCaseSensitive: this.state.conf.flag('caseSensitive') });
  }
}
