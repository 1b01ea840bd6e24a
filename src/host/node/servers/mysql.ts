import mysql, { type FieldPacket } from 'mysql2';
import type { Cell, ServerColumn } from '../../../sql/jdbc/dialect.ts';
import type { Database, Driver } from './database.ts';

const [UNSIGNED_FLAG, BINARY_CHARSET] = [32, 63];
/** The protocol's types that are bytes or text, as the column's character set says. */
const STRINGS = /BLOB|STRING|VARCHAR|GEOMETRY|BIT/;

const typeOf = ({ columnType }: FieldPacket): string => (mysql.Types as unknown as string[])[columnType!];
const holdsBytes = (field: FieldPacket): boolean =>
  field.characterSet === BINARY_CHARSET && STRINGS.test(typeOf(field));

function columnOf(field: FieldPacket): ServerColumn {
  const [type, isSigned] = [typeOf(field), !(Number(field.flags) & UNSIGNED_FLAG)];
  const { name, columnLength = 0, decimals: scale } = field;
  // A decimal's length counts its sign and its point.
  const precision = type === 'NEWDECIMAL' ? columnLength - Number(isSigned) - Number(scale > 0) : columnLength;
  return { name, type: holdsBytes(field) && type !== 'BIT' ? 'BINARY' : type, precision, scale, isSigned };
}

function databaseOf(connection: mysql.Connection, timeout: number): Database {
  const promised = connection.promise();
  return {
    run: async (sql) => void (await promised.query({ sql, timeout })),
    async columnsOf(select) {
      const [, fields] = await promised.query({ sql: `${select('*')} WHERE 1=0`, timeout });
      return fields.map(columnOf);
    },
    read(sql) {
      let areBytes: boolean[];
      const query = connection.query({ sql, timeout, rowsAsArray: true, typeCast: false });
      const stream = query.on('fields', (fields: FieldPacket[]) => (areBytes = fields.map(holdsBytes))).stream();
      // The client tells only the connection that it was lost, and the rows would just stop coming.
      connection.on('error', (error) => stream.destroy(error));
      const rows: AsyncIterator<(Buffer | null)[]> = stream[Symbol.asyncIterator]();
      // A Buffer is a view of a whole packet, all of which would be copied to the other thread.
      const cellOf = (bytes: Buffer | null, at: number): Cell =>
        bytes && (areBytes[at] ? new Uint8Array(bytes) : bytes.toString());
      return async (count) => {
        const page: Cell[][] = [];
        for (let next; page.length < count && !(next = await rows.next()).done;) page.push(next.value.map(cellOf));
        return page;
      };
    },
    close: async () => connection.destroy(),
  };
}

export const driver: Driver = {
  async connect({ host, port, database, user, password, connectTimeoutMs }, tls, queryTimeoutMs) {
    const connection = mysql.createConnection({
      host,
      port,
      database,
      user,
      password,
      connectTimeout: connectTimeoutMs,
      ssl: tls && { rejectUnauthorized: tls.rejectUnauthorized, verifyIdentity: !tls.checkServerIdentity },
      charset: 'utf8mb4',
      // The server may not ask for files.
      flags: ['-LOCAL_FILES'],
    });
    // The next call fails too, and says why.
    connection.on('error', () => {});
    await connection.promise().connect();
    const own = databaseOf(connection, queryTimeoutMs);
    // As the JDBC driver does, so that a value that does not fit its column is an error.
    await own.run("SET sql_mode = CONCAT(@@sql_mode, ',STRICT_TRANS_TABLES')");
    return own;
  },
  lacksTls: (error) => 'code' in error && error.code === 'HANDSHAKE_NO_SSL_SUPPORT',
  lacksTable: (error) => 'code' in error && error.code === 'ER_NO_SUCH_TABLE',
};
