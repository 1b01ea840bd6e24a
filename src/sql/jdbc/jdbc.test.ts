import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { predicate } from '../expressions/build.ts';
import { literal, newAttribute } from '../expressions/expression.ts';
import type { Options } from '../files/options.ts';
import { arrayOf, field, INT, STRING } from '../types/data-type.ts';
import { simpleString } from '../types/type-text.ts';
import { jdbc } from './calls.ts';
import { rowReader, schemaOf } from './columns.ts';
import { boundaries, partitionConditions } from './partitions.ts';
import { JdbcSettings } from './settings.ts';
import { createStatements, insertStatements, scanQuery } from './statements.ts';

const [MYSQL, POSTGRES] = ['jdbc:mysql://db/a', 'jdbc:postgresql://db/a'];
const settings = (url: string, more: Options = {}) =>
  new JdbcSettings({ options: { url, dbtable: 't', ...more }, timeZone: 'UTC', isCaseSensitive: false });
const column = (name: string, type: string, more = {}) => ({
  name,
  type,
  precision: 0,
  scale: 0,
  isSigned: true,
  ...more,
});

describe('the SQL that is sent', () => {
  test('a scan has the wanted columns, the filters and its partition', () => {
    const name = newAttribute('a`"b', STRING);
    const filters = [
      predicate('startswith', name, literal("5%'", STRING)),
      predicate('not', predicate('in_set', name, literal(['x', null], arrayOf(STRING)))),
    ];
    const scan = { columns: [column('id', '')], fields: [], filters, condition: 'x OR y' };
    expect(scanQuery(settings(MYSQL), scan)).toBe(
      "SELECT `id` FROM t WHERE (`a``\"b` LIKE '5!%''%' ESCAPE '!') AND (NOT (`a``\"b` IN ('x', NULL))) AND (x OR y)",
    );
    expect(scanQuery(settings(POSTGRES), { ...scan, columns: [], filters: filters.slice(0, 1), condition: null })).toBe(
      `SELECT 1 FROM t WHERE ("a\`""b" LIKE E'5!%''%' ESCAPE '!')`,
    );
  });

  test('no text can end its constant', () => {
    const texts = fc.string({ unit: fc.constantFrom("'", '\\', '"', ';', '-', 'é', '\n') });
    const [mysql, postgres] = [MYSQL, POSTGRES].map((url) => settings(url).dialect.constant(STRING));
    const property = fc.property(texts, (text) => {
      expect(mysql(text as never)).toMatch(/^('([^'\\]|'')*'|_utf8mb4 X'[\da-f]+')$/);
      expect(postgres(text as never)).toMatch(/^E'([^'\\]|''|\\\\)*'$/);
    });
    fc.assert(property, { seed: 1 });
  });

  test('a table is made with the declared types, and filled in batches', () => {
    const own = settings(MYSQL, { createtablecolumntypes: 'WORD varchar(5)', batchsize: '2' });
    const fields = [field('word', STRING), field('n', INT, false)];
    expect(createStatements(own, fields)).toEqual(['CREATE TABLE t (`word` VARCHAR(5), `n` INTEGER NOT NULL)']);
    expect([
      ...insertStatements(own, fields, [
        ['a', 1],
        [null, 2],
        ['c', 3],
      ]),
    ]).toEqual([
      "INSERT INTO t (`word`, `n`) VALUES ('a', 1), (NULL, 2)",
      "INSERT INTO t (`word`, `n`) VALUES ('c', 3)",
    ]);
  });
});

test("partitions begin where Spark's do, and leave no row out", () => {
  expect(boundaries(3n, 10n, 4)).toEqual([6n, 7n, 8n]);
  expect(boundaries(19724n, 19731n, 3)).toEqual([19726n, 19728n]);
  expect(boundaries(5n, 7n, 9)).toEqual([6n]);
  const own = settings(POSTGRES, { partitioncolumn: 'ID', lowerbound: '0', upperbound: '9', numpartitions: '3' });
  expect(partitionConditions(own, [field('id', INT)])).toEqual([
    '"id" < 3 OR "id" IS NULL',
    '"id" >= 3 AND "id" < 6',
    '"id" >= 6',
  ]);
});

test.each([
  [MYSQL, column('a', 'TINY', { precision: 1 }), '2', 'boolean', true],
  [`${MYSQL}?tinyInt1isBit=false`, column('a', 'TINY', { precision: 1 }), '2', 'tinyint', 2],
  [MYSQL, column('a', 'LONGLONG', { isSigned: false }), '7', 'decimal(20,0)', 7],
  [MYSQL, column('a', 'STRING', { precision: 12 }), 'a', 'string', 'a  '],
  [`${MYSQL}?serverTimezone=GMT%2B8`, column('a', 'DATETIME'), '1970-01-01 08:00:01', 'timestamp', 1_000_000],
  [`${MYSQL}?zeroDateTimeBehavior=convertToNull`, column('a', 'DATE'), '0000-00-00', 'date', null],
  [POSTGRES, column('a', 'numeric'), '1', 'decimal(38,18)', 10n ** 18n],
  [POSTGRES, column('a', 'int2', { dimensions: 1 }), ['1', null], 'array<smallint>', [1, null]],
  [POSTGRES, column('a', 'jsonb'), '{}', 'string', '{}'],
])('%s reads %j as Spark does', (url, own, cell, type, value) => {
  const fields = schemaOf(settings(url), [own]);
  const read = rowReader(settings(url), { columns: [own], fields, filters: [], condition: null });
  expect([simpleString(fields[0].dataType), read([cell])]).toEqual([type, [value]]);
});

test.each([
  [`${MYSQL}?password=tide&autoDeserialize=true`, {}, 'autodeserialize'],
  [`${MYSQL}?password=tide`, { driver: 'org.postgresql.Driver' }, 'org.postgresql.Driver'],
  ['jdbc:oracle:thin:scott/tide@db', {}, 'jdbc:oracle'],
  ['jdbc:mysql://a,b/c?password=tide', {}, 'jdbc:mysql://host:port/database'],
  [MYSQL, { keytab: 'tide' }, 'keytab'],
])('%s with %j is refused by name, without its password', (url, options, named) => {
  expect(() => settings(url, options)).toThrow(named);
  expect(() => settings(url, options)).not.toThrow('tide');
});

test('the page says that it has no network', () => {
  expect(() => jdbc.waiting({ kind: 'page' } as never)).toThrow('The page has no network');
});
