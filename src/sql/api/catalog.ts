import type { StorageLevel } from '../../rdd/storage-level.ts';
import { CatalogMethods, type NewTable } from '../catalog/methods.ts';
import type { StructType } from '../types/data-type.ts';
import { schemaFrom } from './column.ts';
import type { DataFrame } from './data-frame.ts';
import type { SessionState } from './session-state.ts';
import type { SparkSession } from './spark-session.ts';

const NAMED = 'name string, catalog string';
const DESCRIBED = `${NAMED}, namespace array<string>, description string`;

/** A session's databases, tables, views and functions: `spark.catalog`. */
export class Catalog extends CatalogMethods {
  readonly #spark: SparkSession;

  /** @internal */
  constructor(spark: SparkSession, state: () => SessionState) {
    super(state);
    this.#spark = spark;
  }

  listCatalogs(): DataFrame {
    return this.#spark.createDataFrame([[this.currentCatalog(), null]], 'name string, description string');
  }

  listDatabases(pattern?: string): DataFrame {
    return this.#spark.createDataFrame(this.databases(pattern), `${NAMED}, description string, locationUri string`);
  }

  listTables(database?: string, pattern?: string): DataFrame {
    const schema = `${DESCRIBED}, tableType string, isTemporary boolean`;
    return this.#spark.createDataFrame(this.tables(database, pattern), schema);
  }

  listColumns(...name: [table: string] | [database: string, table: string]): DataFrame {
    const flags = 'nullable boolean, isPartition boolean, isBucket boolean, isCluster boolean';
    const schema = `name string, description string, dataType string, ${flags}`;
    return this.#spark.createDataFrame(this.columns(name.join('.')), schema);
  }

  listFunctions(database?: string, pattern?: string): DataFrame {
    const schema = `${DESCRIBED}, className string, isTemporary boolean`;
    return this.#spark.createDataFrame(this.functions(database, pattern), schema);
  }

  override tableExists(...name: [table: string] | [database: string, table: string]): boolean {
    return super.tableExists(name.join('.'));
  }

  /** Makes a table over the files at a path, or with a schema and no `path` option an empty one. */
  createTable(name: string, path: string, source?: string): DataFrame;
  createTable(name: string, source: string, options: Record<string, string>): DataFrame;
  createTable(name: string, source: string, schema: StructType | string, options: Record<string, string>): DataFrame;
  createTable(name: string, first: string, second?: string | object, options?: Record<string, string>): DataFrame {
    let table: NewTable;
    if (options) table = { source: first, schema: schemaFrom(second as StructType | string), options };
    else if (typeof second === 'object') table = { source: first, options: second as Record<string, string> };
    else table = { source: second, options: { path: first } };
    this.addTable(name, table);
    return this.#spark.table(name);
  }

  cacheTable(name: string, level?: StorageLevel): void {
    this.#spark.table(name).persist(level);
  }
}
