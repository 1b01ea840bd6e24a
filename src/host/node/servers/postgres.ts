import pg from 'pg';
import Cursor from 'pg-cursor';
import type { Cell, ServerColumn } from '../../../sql/jdbc/dialect.ts';
import type { Database, Driver } from './database.ts';

const asText = (text: string): Cell => text;

/** A modifier is the number of bits, or else 4 more than a length or than a precision and a scale of 11 bits. */
function sizeOf(type: string, modifier: number): { precision: number; scale: number } {
  const packed = Math.max(0, modifier - 4);
  if (type.endsWith('numeric')) return { precision: packed >> 16, scale: (packed << 21) >> 21 };
  return { precision: type.endsWith('bit') ? modifier : packed, scale: 0 };
}

async function columnsOf(client: pg.Client, select: (what: string) => string): Promise<ServerColumn[]> {
  const columns: ServerColumn[] = [];
  const { fields } = await client.query(`${select('*')} WHERE 1=0`);
  const types = fields.map(({ dataTypeID }) => dataTypeID);
  const { rows } = await client.query('SELECT oid, typname FROM pg_type WHERE oid = ANY($1)', [types]);
  for (const { name, dataTypeID, dataTypeModifier } of fields) {
    const type: string = rows.find(({ oid }) => oid === dataTypeID).typname;
    const column: ServerColumn = { name, type, ...sizeOf(type, dataTypeModifier), isSigned: true };
    if (type.startsWith('_')) {
      // A column does not fix how deep its arrays are, so Spark goes by the first row.
      const depth = await client.query(`${select(`array_ndims(${pg.escapeIdentifier(name)}) AS depth`)} LIMIT 1`);
      Object.assign(column, { type: type.slice(1), dimensions: depth.rows[0]?.depth ?? 1 });
    }
    columns.push(column);
  }
  return columns;
}

function databaseOf(client: pg.Client, arrayTypes: Set<number>): Database {
  const parseArray = pg.types.getTypeParser(1009 as never);
  const types = { getTypeParser: (type: number) => (arrayTypes.has(type) ? parseArray : asText) };
  return {
    run: async (statement) => void (await client.query(statement)),
    columnsOf: (select) => columnsOf(client, select),
    read(query) {
      const cursor = client.query(new Cursor<Cell[]>(query, [], { rowMode: 'array', types }));
      return (count) => cursor.read(count);
    },
    close: () => client.end(),
  };
}

export const driver: Driver = {
  async connect({ host, port, database, user, password, connectTimeoutMs, zone, schema }, tls, queryTimeoutMs) {
    const client = new pg.Client({
      host,
      port,
      database,
      user,
      // Given as a function, it keeps the client from looking for one in the environment and in files.
      password: () => password,
      ssl: tls ?? false,
      connectionTimeoutMillis: connectTimeoutMs,
      statement_timeout: queryTimeoutMs,
    });
    // The next call fails too, and says why.
    client.on('error', () => {});
    await client.connect().catch(async (error: unknown) => {
      await client.end();
      throw error;
    });
    const settings = { TimeZone: zone, DateStyle: 'ISO', bytea_output: 'hex', ...(schema && { search_path: schema }) };
    await client.query('SELECT set_config(key, value, false) FROM json_each_text($1)', [settings]);
    const { rows } = await client.query("SELECT oid FROM pg_type WHERE typname LIKE '\\_%'");
    return databaseOf(client, new Set(rows.map(({ oid }) => oid)));
  },
  lacksTls: ({ message }) => message === 'The server does not support SSL connections',
  lacksTable: (error) => 'code' in error && error.code === '42P01',
};
