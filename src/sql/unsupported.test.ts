import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const SOURCES = {
  Python: ['dataframe', 'column', 'group', 'readwriter', 'session', 'catalog', 'udf', 'types'].map(
    (name) => `src/python/pyspark/sql/${name}.py`,
  ),
  TypeScript: ['data-frame', 'read-write'].map((name) => `src/sql/api/${name}.ts`),
};
const REFUSAL = /refuse_?[mM]ethods\(\s*(\w+),\s*(?:'\w+',\s*)?["'`]+([\w\s]+)/g;

test('the manual lists the refused methods (--update rewrites it)', async () => {
  const rows = Object.entries(SOURCES).flatMap(([language, paths]) =>
    paths
      .flatMap((path) => [...readFileSync(path, 'utf8').matchAll(REFUSAL)])
      .map(([, owner, names]) => `| ${owner}, in ${language} | \`${names.trim().split(/\s+/).join('`, `')}\` |\n`),
  );
  const header = '| Class | Methods |\n| --- | --- |\n';
  const [before] = readFileSync('docs/sql.md', 'utf8').split(header);
  await expect(before + header + rows.join('')).toMatchFileSnapshot('../../docs/sql.md');
});
