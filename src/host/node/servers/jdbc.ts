// Spark's JDBC source, on the clients of MySQL and PostgreSQL.
import { AnalysisException, SqlError } from '../../../sql/errors.ts';
import type { Address } from '../../../sql/jdbc/address.ts';
import type { JdbcCalls, JdbcRequest } from '../../../sql/jdbc/calls.ts';
import { rowReader, schemaOf } from '../../../sql/jdbc/columns.ts';
import { partitionConditions } from '../../../sql/jdbc/partitions.ts';
import { JdbcSettings } from '../../../sql/jdbc/settings.ts';
import { createStatements, insertStatements, scanQuery, targetColumns } from '../../../sql/jdbc/statements.ts';
import type { Value } from '../../../sql/values/value.ts';
import type { Later } from '../../../servers/calls.ts';
import type { Database, Driver } from './database.ts';

const DRIVERS = { mysql: () => import('./mysql.ts'), postgresql: () => import('./postgres.ts') };

interface Connection {
  settings: JdbcSettings;
  driver: Driver;
  database: Database;
  nextRows?(count: number): Promise<Value[][]>;
}

/** Those that tasks have open, by number. */
const connections = new Map<number, Connection>();
let opened = 0;

function failure({ label, password }: Address, what: string, error: Error): Error {
  if (error instanceof SqlError) return error;
  // Node's error for a name with several addresses has no message of its own.
  const cause = error instanceof AggregateError ? error.errors.map(({ message }) => message).join(', ') : error.message;
  const told = password ? cause.replaceAll(`'${password}'`, "'*********'") : cause;
  return Object.assign(new Error(`${what} ${label}: ${told}`), { name: 'SQLException' });
}

async function connect(request: JdbcRequest): Promise<Connection> {
  const settings = new JdbcSettings(request);
  const { address } = settings;
  const { driver } = await DRIVERS[address.product]();
  const tls = {
    rejectUnauthorized: address.tls.startsWith('verify'),
    ...(address.tls !== 'verify-full' && { checkServerIdentity: () => undefined }),
  };
  const attempt = (isSecure: boolean): Promise<Database> =>
    driver.connect(address, isSecure ? tls : undefined, 1000 * settings.whole('queryTimeout', 0, 0));
  try {
    const database = await attempt(address.tls !== 'disable').catch((error: Error) => {
      if (address.tls === 'prefer' && driver.lacksTls(error)) return attempt(false);
      throw error;
    });
    return { settings, driver, database };
  } catch (error) {
    throw failure(address, 'Cannot connect to', error as Error);
  }
}

async function using<Result>(own: Connection, work: (own: Connection) => Promise<Result>): Promise<Result> {
  try {
    return await work(own);
  } catch (error) {
    throw failure(own.settings.address, 'Error from', error as Error);
  }
}

async function briefly<Result>(request: JdbcRequest, work: (own: Connection) => Promise<Result>): Promise<Result> {
  const own = await connect(request);
  return using(own, work).finally(() => own.database.close());
}

/** Leaves the connection open for a task, if `begin` succeeds. */
async function open(request: JdbcRequest, begin: (own: Connection) => Promise<void>): Promise<number> {
  const own = await connect(request);
  await using(own, begin).catch(async (error: unknown) => {
    await own.database.close();
    throw error;
  });
  connections.set(++opened, own);
  return opened;
}

async function startSession({ settings, database }: Connection): Promise<void> {
  const statement = settings.text('sessionInitStatement');
  if (statement) await database.run(statement);
}

const columnsOf = ({ settings, database }: Connection) =>
  database.columnsOf((what) => `${settings.prelude}SELECT ${what} FROM ${settings.relation}`);

export const jdbcCalls: Later<JdbcCalls> = {
  describe: (request) =>
    briefly(request, async (own) => {
      await startSession(own);
      const [{ settings }, columns] = [own, await columnsOf(own)];
      const fields = schemaOf(settings, columns);
      const [name, pushes] = [settings.prelude + settings.relation, settings.flag('pushDownPredicate', true)];
      return {
        name,
        place: settings.place,
        columns,
        fields,
        conditions: partitionConditions(settings, fields),
        pushes,
      };
    }),

  openScan: (request, scan) =>
    open(request, async (own) => {
      await startSession(own);
      const [next, rowOf] = [own.database.read(scanQuery(own.settings, scan)), rowReader(own.settings, scan)];
      own.nextRows = async (count) => (await next(count)).map(rowOf);
    }),

  nextRows: (id, count) => using(connections.get(id)!, (own) => own.nextRows!(count)),

  placeOf: async (request) => new JdbcSettings(request).place,

  prepareTable: (request, fields, mode) =>
    briefly(request, async (own) => {
      const { settings, driver, database } = own;
      const { table, dialect } = settings;
      // What can be refused is refused before the table is touched.
      const creation = createStatements(settings, fields);
      const existing = await columnsOf(own).catch((error: Error) => {
        if (!driver.lacksTable(error)) throw error;
      });
      if (existing && mode === 'ignore') return null;
      if (existing && mode === 'error') {
        const message = `Table or view '${table}' already exists. Set mode as "append" or "overwrite".`;
        throw new AnalysisException('TABLE_OR_VIEW_ALREADY_EXISTS', message);
      }
      if (existing && (mode === 'append' || settings.flag('truncate', false))) {
        const names = targetColumns(settings, fields, existing);
        if (mode === 'overwrite') await database.run(dialect.truncate(table, settings.flag('cascadeTruncate', false)));
        return names;
      }
      for (const statement of existing ? [`DROP TABLE ${table}`, ...creation] : creation) await database.run(statement);
      return fields.map(({ name }) => name);
    }),

  openInsert: (request) =>
    open(request, async ({ settings: { dialect, isolation }, database }) => {
      for (const statement of isolation ? dialect.begin(isolation) : []) await database.run(statement);
    }),

  insert: (id, fields, rows) =>
    using(connections.get(id)!, async ({ settings, database }) => {
      for (const statement of insertStatements(settings, fields, rows)) await database.run(statement);
    }),

  commit: (id) =>
    using(connections.get(id)!, async ({ settings, database }) => {
      if (settings.isolation) await database.run('COMMIT');
    }),

  async close(id) {
    await connections.get(id)!.database.close();
    connections.delete(id);
  },
};
