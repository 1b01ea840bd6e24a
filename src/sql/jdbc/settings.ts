// The options of the JDBC source.
import { errors } from '../../messages/en/errors/servers.ts';
import { illegalArgument, unsupported, type SqlError } from '../errors.ts';
import type { Options } from '../files/options.ts';
import { flagOption, wholeOption } from '../streaming/sources/source.ts';
import { addressOf, type Address, type Product } from './address.ts';
import type { JdbcRequest } from './calls.ts';
import type { Dialect } from './dialect.ts';
import { mysqlDialect } from './mysql-dialect.ts';
import { postgresDialect } from './postgres-dialect.ts';

/** Any other option is a property of the connection. Spark too uses the last four only for a catalog's tables. */
const SPARK_OPTIONS = `url dbtable query driver partitioncolumn lowerbound upperbound numpartitions querytimeout
  fetchsize truncate cascadetruncate createtableoptions createtablecolumntypes customschema batchsize isolationlevel
  sessioninitstatement pushdownpredicate tablecomment preparequery prefertimestampntz hint
  pushdownaggregate pushdownlimit pushdownoffset pushdowntablesample`.split(/\s+/);

const DRIVER_CLASSES: Record<Product, string[]> = {
  mysql: ['com.mysql.cj.jdbc.Driver', 'com.mysql.jdbc.Driver', 'org.mariadb.jdbc.Driver'],
  postgresql: ['org.postgresql.Driver'],
};

export const invalidOption = (message: string): SqlError => illegalArgument('INVALID_OPTIONS', message);

export class JdbcSettings {
  readonly address: Address;
  readonly dialect: Dialect;
  readonly timeZone: string;
  /** What follows FROM. Like `prelude`, it is the program's own SQL. */
  readonly relation: string;
  /** What comes before SELECT. */
  readonly prelude: string;
  /** As SQL names it. Null for no transaction. */
  readonly isolation: string | null;
  readonly batchSize: number;
  readonly isSameName: (a: string, b: string) => boolean;
  private readonly options: Options;

  constructor({ options, timeZone, isCaseSensitive }: JdbcRequest) {
    const { url, driver, dbtable, query, preparequery, isolationlevel = 'READ_UNCOMMITTED' } = options;
    if (!url) throw invalidOption("Option 'url' is required.");
    const properties = Object.entries(options).filter(([name]) => !SPARK_OPTIONS.includes(name));
    this.address = addressOf(url, Object.fromEntries(properties));
    const drivers = DRIVER_CLASSES[this.address.product];
    if (driver !== undefined && !drivers.includes(driver))
      throw unsupported(`The driver ${driver} (this url takes ${drivers[0]}, or none)`);
    if (!dbtable === !query) throw invalidOption(errors.tableOrQuery());
    if (!/^(NONE|READ_(UN)?COMMITTED|REPEATABLE_READ|SERIALIZABLE)$/.test(isolationlevel))
      throw invalidOption(`The option isolationLevel cannot be '${isolationlevel}'.`);
    this.options = options;
    this.timeZone = timeZone;
    this.dialect = (this.address.product === 'mysql' ? mysqlDialect : postgresDialect)(this.address);
    this.relation = dbtable?.trim() ?? `(${query!.trim().replace(/;+$/, '')}) SPARK_GEN_SUBQ_0`;
    this.prelude = preparequery ? `${preparequery} ` : '';
    this.isolation = isolationlevel === 'NONE' ? null : isolationlevel.replace('_', ' ');
    this.batchSize = this.whole('batchsize', 1, 1000);
    this.isSameName = (a, b) => (isCaseSensitive ? a === b : a.toLowerCase() === b.toLowerCase());
  }

  /** The table to write to. */
  get table(): string {
    if (this.options.dbtable) return this.relation;
    throw invalidOption("Option 'dbtable' is required. Option 'query' is not applicable while writing.");
  }

  get place(): string {
    return `${this.address.label} ${this.relation.toLowerCase()}`;
  }

  text(name: string): string | undefined {
    return this.options[name.toLowerCase()];
  }

  flag(name: string, fallback: boolean): boolean {
    return flagOption(this.options, name, fallback);
  }

  whole(name: string, least: number, fallback?: number): number {
    return wholeOption(this.options, name, least, fallback);
  }
}
