import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Declaration } from './declaration.ts';
import { FUNCTIONS, FUNCTIONS_BY_NAME } from './registry.ts';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const code = (names: string[]) => names.map((name) => `\`${name}\``).join(', ');

const PAGE = '../../../docs/sql-functions.md';
/** The functions that `pyspark.sql.functions` exports in Apache Spark 4.1.2. */
const SPARK_NAMES = read('pyspark-names.txt').trim().split(/\s+/);
/** Those that the Python module defines or names itself. */
const OWN_NAMES = read('../../python/pyspark/sql/functions.py').match(/(?<=^def |")\w+/gm) as string[];

function row([name, { signature, help, aliases, sqlAliases }]: [string, Declaration]) {
  const others = [aliases, sqlAliases].flatMap((names) => names?.split(' ') ?? []);
  return `| \`${name}(${signature.replaceAll(': value', '')})\` | ${help}${others.length > 0 ? ` Also ${code(others)}.` : ''} |`;
}

test('the reference lists what the registry has and lacks', async () => {
  const offered = Object.entries<Declaration>(FUNCTIONS).filter(([, { sqlOnly }]) => !sqlOnly);
  const missing = SPARK_NAMES.filter((name) => !FUNCTIONS_BY_NAME.has(name) && !OWN_NAMES.includes(name));
  const lines = [
    `${read(PAGE).split('## Not supported')[0]}## Not supported`,
    '',
    `Using one of these ${missing.length} of PySpark's ${SPARK_NAMES.length} functions raises an error that names it.`,
    '',
    code(missing),
    '',
    '## Supported',
    '',
    '| Function | Gives |',
    '| --- | --- |',
    ...offered.toSorted(([a], [b]) => (a < b ? -1 : 1)).map(row),
  ];
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(PAGE);
});
