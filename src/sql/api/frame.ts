// What the DataFrames of both languages are made of: an analyzed query within a session.
import type { Site } from '../../engine/events/schema.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import type { StorageFlags } from '../../engine/storage/storage-level.ts';
import { errors } from '../../messages/en/errors/sql.ts';
import { Backlog } from '../../rdd/plan/backlog.ts';
import { analyze, environmentOf } from '../analyzer/analyze.ts';
import { sameName } from '../analyzer/environment.ts';
import { Resolver } from '../analyzer/resolver.ts';
import { AnalysisException, OuterReferenceError } from '../errors.ts';
import { explain } from '../explain/explain.ts';
import { fieldsOf, literal, newId, type Attribute } from '../expressions/expression.ts';
import { columnNamed, named, type Syntax } from '../expressions/syntax.ts';
import type { Batch } from '../operators/batch.ts';
import { collectRows } from '../operators/narrow.ts';
import { outputOf, scan, type JoinType, type Plan } from '../plan/plan.ts';
import { analyzed, query, type Query, type QueryParts } from '../plan/query.ts';
import { batchRddSource } from '../planner/cache.ts';
import { Execution } from '../planner/execution.ts';
import { estimateSize } from '../planner/sizes.ts';
import { INT, structOf, type StructType } from '../types/data-type.ts';
import { formatterOf } from '../values/format.ts';
import type { SessionState } from './session-state.ts';
import { tableText } from './table-text.ts';

const MEMORY_AND_DISK = { useDisk: true, useMemory: true, useOffHeap: false, deserialized: true, replication: 1 };

export function joinType(name: string): JoinType {
  const type = name
    .toLowerCase()
    .replace(/_|(?<=.)outer|left(?=_?(semi|anti))/g, '')
    .replace('outer', 'full');
  if (/^(inner|cross|left|right|full|semi|anti)$/.test(type)) return type as JoinType;
  throw new AnalysisException('UNSUPPORTED_JOIN_TYPE', errors.joinType(name));
}

/** Each method takes the line of the user's program that called it. */
export class Frame {
  /** A query with `outer()` in it is analyzed only as a part of another. */
  private readonly analysis: Plan | OuterReferenceError;
  /** Its last run, whose final plan `explain` prints. */
  private execution: Execution | undefined;

  constructor(
    readonly state: SessionState,
    private readonly parsed: Query,
    site: Site | null,
  ) {
    try {
      const plan = analyze(parsed, state.namespace);
      this.analysis = { ...plan, tag: { frame: newId(), ids: outputOf(plan).map(({ id }) => id), site } };
    } catch (error) {
      if (!(error instanceof OuterReferenceError)) throw error;
      this.analysis = error;
    }
  }

  get plan(): Plan {
    if (this.analysis instanceof Error) throw this.analysis;
    return this.analysis;
  }

  /** What another query reads it as. */
  get query(): Query {
    return this.analysis instanceof Error ? this.parsed : analyzed(this.analysis, this.parsed);
  }

  get output(): Attribute[] {
    return outputOf(this.plan);
  }

  get schema(): StructType {
    return structOf(fieldsOf(this.output));
  }

  name(variable: string): void {
    if ('tag' in this.analysis && this.analysis.tag) this.analysis.tag.variable ??= variable;
  }

  derive<Kind extends keyof QueryParts>(
    site: Site | null,
    kind: Kind,
    parts: QueryParts[Kind],
    ...others: Frame[]
  ): Frame {
    return new Frame(this.state, query(kind, parts, ...[this, ...others].map((frame) => frame.query)), site);
  }

  /** A column that stays this frame's own, whatever else comes to have its name. */
  column(name: string): Syntax {
    const node = columnNamed(name);
    if (node.kind === 'star') return node.parts.length === 0 ? { ...node, columns: this.output } : node;
    const resolved = this.resolver.resolve(node);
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
      if (column.kind === 'attribute') return column.id;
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

  get storageLevel(): StorageFlags | null {
    return this.state.cache.levelOf(this.plan) ?? null;
  }

  uncache(site: Site | null): void {
    this.state.cache.remove(this.plan, site);
  }

  rows(site: Site | null, action: string): Promise<Batch> {
    const { state } = this;
    return state.application.driver.track(
      Backlog.of(state.application).start(() =>
        (this.execution = new Execution(state, { action, site })).rows(this.plan, this.parsed),
      ),
    );
  }

  rdd(site: Site | null, action: string): Promise<RddNode> {
    return new Execution(this.state, { action, site }).rdd(this.plan, this.parsed);
  }

  /** A frame whose plan starts from these rows. Spark's checkpoints of RDDs do the saving. */
  async checkpoint(site: Site | null, isLocal: boolean, isEager: boolean): Promise<Frame> {
    const { checkpoints } = this.state.application;
    const node = await this.rdd(site, 'checkpoint');
    if (isLocal) checkpoints.markLocal(node, true, site);
    else checkpoints.mark(node, site);
    if (isEager) await this.state.application.runJob(node, collectRows(0, Infinity), { action: 'checkpoint', site });
    return new Frame(
      this.state,
      analyzed(
        scan(
          batchRddSource('Scan ExistingRDD', estimateSize(this.plan), async () => node),
          this.output,
        ),
      ),
      site,
    );
  }

  async show(site: Site | null, rowCount: number, truncate: number | boolean, vertical: boolean): Promise<string> {
    const count = Math.max(0, rowCount);
    return tableText(
      this.output.map(({ name }) => name),
      await this.printedRows(site, 'show', count + 1),
      count,
      truncate === true ? 20 : Number(truncate),
      vertical,
    );
  }

  /** The first rows, with each value but NULL as `show` prints it. */
  async printedRows(site: Site | null, action: string, count: number): Promise<(string | null)[][]> {
    const formats = this.output.map(({ type }) => formatterOf(type, this.state.conf.semantics.timeZone, 'show'));
    const rows = (await this.limit(site, count).rows(site, action)).rows();
    return rows.map((row) => row.map((value, at) => (value === null ? null : formats[at](value))));
  }

  explain(mode: string): string {
    return explain(this.state, this.parsed, this.plan, mode, this.execution?.outcome);
  }

  private get resolver(): Resolver {
    return Resolver.over(environmentOf(this.state.namespace), this.plan);
  }

  private isNamed(column: Attribute, name: string): boolean {
    return sameName(column.name, name, { isCaseSensitive: this.state.conf.flag('caseSensitive') });
  }
}
