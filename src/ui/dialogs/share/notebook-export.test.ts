import { expect, test } from 'vitest';
import { BLANK_NOTEBOOK, newCell, sourceOf } from '../../../notebook/notebook.ts';
import { modulesFor, notebookAsScript, notebookForJupyter } from './notebook-export.ts';

const cells = [
  '!pip install pyspark\n%matplotlib inline',
  '%md\n# Title',
  'from __future__ import division\n%time print(sc.range(3).sum())',
  '%sql SELECT 1',
  'dbutils.fs.ls("dbfs:/data")',
  '%%R\nx',
];
const notebook = { ...BLANK_NOTEBOOK, cells: cells.map((source) => newCell('code', source)) };

test('the script has no magics, and makes what the cells take for granted', () => {
  const script = notebookAsScript(notebook);
  expect(script).toMatch(/^from __future__ import division\n/);
  expect(script).not.toMatch(/^[%!]/m);
  expect(script).toMatch(/sc = SparkContext.*\n\nprint\(sc[^]*spark = SparkSession[^]*"""SELECT 1"""[^]*"\.\/data"/);
  expect(script).toContain('raise NotImplementedError("%%r');
  expect(Object.keys(modulesFor(script))).toEqual(['local_dbutils.py']);
});

test("Jupyter keeps IPython's magics, and gets Databricks' prose as its own", () => {
  const [, setUp, prose, timed] = notebookForJupyter(notebook).cells;
  expect(sourceOf(setUp)).toBe('pass  # !pip install pyspark\n%matplotlib inline');
  expect([prose.json.cell_type, sourceOf(prose)]).toEqual(['markdown', '# Title']);
  expect(sourceOf(timed)).toMatch(/getOrCreate\(\)\n\n%time print/);
});
