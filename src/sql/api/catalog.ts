// A session's views, and its stored tables: folders of files under the warehouse, whose schemas last for the run.
import type { Site } from '../../engine/events/schema.ts';
import { childOf } from '../../engine/files/paths.ts';
import { AnalysisException } from '../errors.ts';
import { attributesOf, literal } from '../expressions/expression.ts';
import { convert, named } from '../expressions/syntax.ts';
import { readFiles } from '../files/read.ts';
import type { WriteRequest } from '../files/write-tasks.ts';
import { writeFiles } from '../files/write.ts';
import { scan, type Plan, type PlanOf } from '../plan/plan.ts';
import type { Source } from '../plan/source.ts';
import { nodesOf } from '../plan/traverse.ts';
import { asNullable, structOf, type StructType } from '../types/data-type.ts';
import type { Frame } from './frame.ts';
import type { SessionState } from './session-state.ts';

export type Storage = Omit<WriteRequest, 'mode' | 'path'>;

interface Table extends Storage {
  path: string;
  schema: StructType;
  source: Source;
}

export class Catalog {
  /** By name in lower case. A global one's starts with `global_temp.`. */
  readonly views = new Map<string, Plan>();
  readonly databases = new Set(['default']);
  currentDatabase = 'default';
  /** By `database.name`. */
  private readonly tables = new Map<string, Table>();

  constructor(private readonly state: SessionState) {}

  find(parts: string[]): Plan | undefined {
    const table = this.tables.get(this.keyOf(parts));
    return (
      this.views.get(parts.join('.').toLowerCase()) ?? (table && scan(table.source, attributesOf(table.schema.fields)))
    );
  }

  /** The tables of a database, and then the views. */
  list(database = this.currentDatabase): [database: string, name: string, isTemporary: boolean][] {
    const stored = [...this.tables.keys()]
      .map((key) => key.split('.'))
      .filter(([own]) => own === database.toLowerCase());
    const views = [...this.views.keys()].filter((name) => !name.includes('.')).map((name) => ['', name]);
    return [...stored.sort(), ...views.sort()].map(([own, name]) => [own, name, own === '']);
  }

  createView(name: string, plan: Plan, replaces: boolean): void {
    if (!replaces && this.views.has(name.toLowerCase())) {
      throw new AnalysisException(
        'TEMP_TABLE_OR_VIEW_ALREADY_EXISTS',
        `The view \`${name}\` already exists. Use createOrReplaceTempView.`,
      );
    }
    this.views.set(name.toLowerCase(), plan);
  }

  checkDatabase(name: string): string {
    if (this.databases.has(name.toLowerCase())) return name.toLowerCase();
    throw new AnalysisException('SCHEMA_NOT_FOUND', `The database \`${name}\` cannot be found.`);
  }

  private hasTable(parts: string[]): boolean {
    return this.tables.has(this.keyOf(parts));
  }

  partitionColumns(parts: string[]): string[] {
    return this.tables.get(this.keyOf(parts))?.partitionBy ?? [];
  }

  /** With a `path` option the table is external, and its files outlive it. */
  createTable(parts: string[], { fields }: StructType, storage: Storage, replaces: boolean): void {
    const { files } = this.state.application.driver.host;
    const key = this.keyOf(parts);
    const [database, name] = key.split('.');
    if (!/^\w+\.\w+$/.test(key))
      throw new AnalysisException(
        'INVALID_SCHEMA_OR_RELATION_NAME',
        `A table's name has only letters, digits and _, unlike \`${key}\`.`,
      );
    if (!replaces && this.tables.has(key))
      throw new AnalysisException(
        'TABLE_OR_VIEW_ALREADY_EXISTS',
        `The table \`${key}\` already exists. Set mode as "overwrite" to replace it.`,
      );
    const folder = this.checkDatabase(database) === 'default' ? name : `${database}.db/${name}`;
    const path = files.resolve(storage.options.path ?? childOf(this.state.conf.get('spark.sql.warehouse.dir'), folder));
    if (!replaces && !storage.options.path && files.stat(path)) {
      throw new AnalysisException(
        'LOCATION_ALREADY_EXISTS',
        `Cannot create the table \`${key}\`, as its folder ${path} is left from an earlier run. Remove it, or overwrite.`,
      );
    }
    const keys = storage.partitionBy.flatMap((column) =>
      fields.filter((each) => each.name.toLowerCase() === column.toLowerCase()),
    );
    const schema = asNullable(structOf([...fields.filter((each) => !keys.includes(each)), ...keys]));
    // The files are listed by each query, so that it sees what has been inserted.
    const current = (): Source =>
      (readFiles(this.state, { ...storage, schema, paths: files.stat(path) ? [path] : [] }) as PlanOf<'scan'>).source;
    const source: Source = {
      name: `Scan ${storage.format}`,
      detail: key,
      files: [path],
      get bytes() {
        return current().bytes;
      },
      define: (stagehand, request) => current().define(stagehand, request),
    };
    this.tables.set(key, { ...storage, path, schema, source });
  }

  /** The rows' columns go into the table's by position, or else by these names. */
  async insert(parts: string[], rows: Frame, site: Site | null, overwrites: boolean, names?: string[]): Promise<void> {
    const table = this.tables.get(this.keyOf(parts));
    if (!table)
      throw new AnalysisException(
        'TABLE_OR_VIEW_NOT_FOUND',
        `There is no stored table \`${parts.join('.')}\` to insert into.`,
      );
    const { fields } = table.schema;
    const given = (names ?? fields.map(({ name }) => name)).map((name) => name.toLowerCase());
    if (
      given.length !== rows.output.length ||
      !given.every((name) => fields.some((own) => own.name.toLowerCase() === name))
    ) {
      throw new AnalysisException(
        'INSERT_COLUMN_ARITY_MISMATCH',
        `The rows do not match the table's columns: ${fields.map(({ name }) => name).join(', ')}.`,
      );
    }
    const items = fields.map(({ name, dataType }) =>
      named(convert(rows.output[given.indexOf(name.toLowerCase())] ?? literal(null, dataType), dataType), name),
    );
    const { format, path, partitionBy, options } = table;
    await writeFiles(rows.derive(site, 'select', { items }), site, {
      format,
      path,
      partitionBy,
      options,
      mode: overwrites ? 'overwrite' : 'append',
    });
    this.state.cache.clear((plan) =>
      nodesOf(plan).some((node) => node.kind === 'scan' && node.source === table.source),
    );
  }

  async saveAsTable(parts: string[], rows: Frame, site: Site | null, storage: Storage, mode: string): Promise<void> {
    if (this.hasTable(parts) && mode === 'ignore') return;
    if (!this.hasTable(parts) || mode !== 'append') this.createTable(parts, rows.schema, storage, mode === 'overwrite');
    await this.insert(
      parts,
      rows,
      site,
      mode === 'overwrite',
      rows.output.map(({ name }) => name),
    );
  }

  /** Says whether there was such a view or table. */
  drop(parts: string[]): boolean {
    if (this.views.delete(parts.join('.').toLowerCase())) return true;
    const table = this.tables.get(this.keyOf(parts));
    const { files } = this.state.application.driver.host;
    if (table && !table.options.path && files.stat(table.path)) files.remove(table.path);
    return this.tables.delete(this.keyOf(parts));
  }

  private keyOf(parts: string[]): string {
    return [this.currentDatabase, ...parts].slice(-2).join('.').toLowerCase();
  }
}
