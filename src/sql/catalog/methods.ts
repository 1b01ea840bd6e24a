// `spark.catalog` for every language. Its answers are plain records, with the fields of Spark's classes.
import type { SessionState } from '../api/session-state.ts';
import { AnalysisException } from '../errors.ts';
import type { Options } from '../files/options.ts';
import { FUNCTIONS_BY_NAME } from '../functions/registry.ts';
import { parseTableName } from '../parser/statements.ts';
import type { StructType } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { allFunctionNames, columnsOfEntry, matcherOf } from './describe.ts';
import { CATALOG_NAME, GLOBAL_VIEWS, isTable, type Entry } from './entries.ts';
import { refreshEntry, refreshPath, uncacheEntry } from './freshness.ts';
import { inTurn } from './in-turn.ts';
import { recoverPartitions } from './partitions.ts';
import { createTable } from './tables.ts';
import { dropView } from './views.ts';

export interface DatabaseInfo {
  name: string;
  catalog: string;
  description: string;
  locationUri: string;
}

export interface TableInfo {
  name: string;
  catalog: string | null;
  namespace: string[];
  description: string | null;
  tableType: Entry['kind'];
  isTemporary: boolean;
}

export interface ColumnInfo {
  name: string;
  description: string | null;
  dataType: string;
  nullable: boolean;
  isPartition: boolean;
  isBucket: boolean;
  isCluster: boolean;
}

export interface FunctionInfo {
  name: string;
  catalog: null;
  namespace: null;
  description: string;
  className: null;
  isTemporary: true;
}

export interface NewTable {
  source?: string | null;
  schema?: StructType | null;
  description?: string | null;
  /** With a `path`, the table is external. */
  options?: Options;
}

type Given = string | null;

const tableInfo = ({ name, database, comment, kind }: Entry): TableInfo => ({
  name,
  catalog: kind === 'TEMPORARY' ? null : CATALOG_NAME,
  namespace: database ? [database] : [],
  description: comment ?? null,
  tableType: kind,
  isTemporary: kind === 'TEMPORARY',
});

const partsIn = (name: string, database?: Given): string[] => (database ? [database, name] : parseTableName(name));
const withoutCatalog = (database: string): string => database.replace(`${CATALOG_NAME}.`, '');

export class CatalogMethods {
  readonly #session: () => SessionState;

  /** @internal The session is asked for only on use, since that starts the SQL engine. */
  constructor(session: () => SessionState) {
    this.#session = session;
  }

  currentCatalog(): string {
    return CATALOG_NAME;
  }

  setCurrentCatalog(name: string): void {
    if (name.toLowerCase() === CATALOG_NAME) return;
    throw new AnalysisException('CATALOG_NOT_FOUND', `There is no catalog \`${name}\`, only ${CATALOG_NAME}.`);
  }

  currentDatabase(): string {
    return this.#session().catalog.currentDatabase;
  }

  setCurrentDatabase(name: string): void {
    this.#session().catalog.currentDatabase = this.getDatabase(name).name;
  }

  databaseExists(name: string): boolean {
    return this.#session().catalog.metastore.databases.has(withoutCatalog(name).toLowerCase());
  }

  getDatabase(given: string): DatabaseInfo {
    const { catalog } = this.#session();
    const { name, comment = '' } = catalog.database(withoutCatalog(given));
    return { name, catalog: CATALOG_NAME, description: comment, locationUri: `file:${catalog.folderOf(name)}` };
  }

  /** @internal */
  databases(pattern?: Given): DatabaseInfo[] {
    const names = [...this.#session().catalog.metastore.databases.keys()].sort();
    return names.filter(matcherOf(pattern ?? undefined)).map((name) => this.getDatabase(name));
  }

  tableExists(name: string, database?: Given): boolean {
    return this.#session().catalog.find(partsIn(name, database)) !== undefined;
  }

  getTable(name: string): TableInfo {
    return tableInfo(this.#session().catalog.get(parseTableName(name)));
  }

  /** @internal */
  tables(database?: Given, pattern?: Given): TableInfo[] {
    const isWanted = matcherOf(pattern ?? undefined);
    const entries = this.#session().catalog.list(database ? withoutCatalog(database) : undefined);
    return entries.filter(({ name }) => isWanted(name)).map(tableInfo);
  }

  /** @internal */
  columns(table: string, database?: Given): ColumnInfo[] {
    const entry = this.#session().catalog.get(partsIn(table, database));
    return columnsOfEntry(this.#session(), entry).map(({ name, metadata, dataType, nullable }) => ({
      name,
      description: (metadata?.comment as string | undefined) ?? null,
      dataType: simpleString(dataType),
      nullable,
      isPartition: isTable(entry) && entry.partitionBy.includes(name),
      isBucket: isTable(entry) && Boolean(entry.buckets?.columns.includes(name)),
      isCluster: false,
    }));
  }

  /** No function is stored, so a database holds none. */
  functionExists(name: string, database?: Given): boolean {
    return !database && allFunctionNames(this.#session()).includes(name.toLowerCase());
  }

  getFunction(name: string): FunctionInfo {
    const found = this.functions().find((each) => each.name === name.toLowerCase());
    if (found) return found;
    throw new AnalysisException('UNRESOLVED_ROUTINE', `There is no function \`${name}\`.`);
  }

  /** @internal */
  functions(database?: Given, pattern?: Given): FunctionInfo[] {
    if (database) this.getDatabase(database);
    const names = allFunctionNames(this.#session()).filter(matcherOf(pattern ?? undefined));
    return names.map((name) => {
      const description = FUNCTIONS_BY_NAME.get(name)?.help ?? 'N/A.';
      return { name, catalog: null, namespace: null, description, className: null, isTemporary: true };
    });
  }

  /** @internal */
  addTable(name: string, { source, schema, description, options = {} }: NewTable): void {
    const lowered = Object.fromEntries(Object.entries(options).map(([key, value]) => [key.toLowerCase(), value]));
    const storage = { format: source ?? '', options: lowered, partitionBy: [], schema: schema ?? undefined };
    const head = { kind: 'createTable', name: parseTableName(name), ifExists: 'error' } as const;
    createTable(this.#session(), { ...head, ...storage, comment: description ?? undefined, properties: {} }, null);
  }

  /** Says whether there was such a view. */
  dropTempView(name: string): boolean {
    return this.#dropView('', name);
  }

  dropGlobalTempView(name: string): boolean {
    return this.#dropView(GLOBAL_VIEWS, name);
  }

  /** Lists its files anew, and computes anew what is cached from them. */
  refreshTable(name: string): void {
    const entry = this.#session().catalog.get(parseTableName(name));
    inTurn(this.#session(), () => refreshEntry(this.#session(), entry));
  }

  refreshByPath(path: string): void {
    const state = this.#session();
    inTurn(state, () => refreshPath(state, state.files.resolve(path)));
  }

  /** Makes a table read the partitions whose folders were made by something else. */
  recoverPartitions(name: string): void {
    const table = this.#session().catalog.table(parseTableName(name), 'recoverPartitions');
    inTurn(this.#session(), () => recoverPartitions(this.#session(), table));
  }

  isCached(name: string): boolean {
    const state = this.#session();
    return state.cache.levelOf(state.planOf(state.catalog.get(parseTableName(name)))) !== null;
  }

  uncacheTable(name: string): void {
    uncacheEntry(this.#session(), this.#session().catalog.get(parseTableName(name)));
  }

  clearCache(): void {
    this.#session().cache.clear();
  }

  #dropView(database: string, name: string): boolean {
    const view = this.#session().catalog.at({ database, name: name.toLowerCase() });
    if (view && !isTable(view)) dropView(this.#session(), view);
    return view !== undefined;
  }
}
