// What names mean in a session: its own views, and the databases and global views that all sessions share.
import { childOf } from '../../engine/files/paths.ts';
import { errors } from '../../messages/en/errors/tables.ts';
import { tableNotFound } from '../analyzer/names.ts';
import { AnalysisException } from '../errors.ts';
import type { Engine } from '../planner/execution.ts';
import {
  CATALOG_NAME,
  GLOBAL_VIEWS,
  isTable,
  quoted,
  type Database,
  type Entry,
  type Identifier,
  type Table,
} from './entries.ts';

/** One application's, and known until it ends. */
export class Metastore {
  readonly globalViews = new Map<string, Entry>();
  readonly databases = new Map<string, Database>([
    ['default', { name: 'default', comment: 'default database', properties: {}, entries: new Map() }],
  ]);
}

const byName = (shelf: Map<string, Entry>): Entry[] => [...shelf.values()].sort((a, b) => (a.name < b.name ? -1 : 1));

export class Catalog {
  currentDatabase = 'default';
  private readonly ownViews = new Map<string, Entry>();

  constructor(
    private readonly engine: Engine,
    readonly metastore: Metastore,
  ) {}

  identify(parts: readonly string[], database = this.currentDatabase): Identifier {
    const names = parts.map((part) => part.toLowerCase());
    if (names.length === 3 && names[0] === CATALOG_NAME) names.shift();
    return { database: names.slice(0, -1).join('.') || database, name: names[names.length - 1] };
  }

  /** A temporary view hides a table of its name. */
  find(parts: readonly string[]): Entry | undefined {
    return this.at(this.identify(parts, '')) ?? this.at(this.identify(parts));
  }

  at({ database, name }: Identifier): Entry | undefined {
    return this.shelf(database)?.get(name);
  }

  get(parts: readonly string[]): Entry {
    const entry = this.find(parts);
    if (entry) return entry;
    throw tableNotFound(parts, this.names());
  }

  table(parts: readonly string[], operation: string): Table {
    const entry = this.get(parts);
    if (isTable(entry)) return entry;
    const message = errors.notATable(operation, quoted(entry));
    throw new AnalysisException('EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE', message);
  }

  /** A database's tables and views, and then the session's own views. */
  list(database = this.currentDatabase): Entry[] {
    return [this.existingShelf(database.toLowerCase()), this.ownViews].flatMap(byName);
  }

  names(): string[] {
    return [...(this.shelf(this.currentDatabase)?.keys() ?? []), ...this.ownViews.keys()];
  }

  /** Takes the place of any entry of its name. */
  put(entry: Entry): void {
    this.existingShelf(entry.database).set(entry.name, entry);
  }

  remove({ database, name }: Identifier): void {
    this.shelf(database)?.delete(name);
  }

  database(name: string): Database {
    const database = this.metastore.databases.get(name.toLowerCase());
    if (database) return database;
    throw new AnalysisException('SCHEMA_NOT_FOUND', errors.noDatabase(name));
  }

  folderOf(database: string): string {
    const { application, conf } = this.engine;
    return this.database(database).path ?? application.driver.host.files.resolve(conf.get('spark.sql.warehouse.dir'));
  }

  /** As in Spark, a relative location starts from the database's folder, and not from the working folder. */
  locate(database: string, location: string): string {
    const isAbsolute = /^([/\\]|[a-z][a-z\d]*:|$)/i.test(location);
    const path = isAbsolute ? location : childOf(this.folderOf(database), location);
    return this.engine.application.driver.host.files.resolve(path);
  }

  private shelf(database: string): Map<string, Entry> | undefined {
    if (database === '') return this.ownViews;
    return database === GLOBAL_VIEWS ? this.metastore.globalViews : this.metastore.databases.get(database)?.entries;
  }

  private existingShelf(database: string): Map<string, Entry> {
    return this.shelf(database) ?? this.database(database).entries;
  }
}
