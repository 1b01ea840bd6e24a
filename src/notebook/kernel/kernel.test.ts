import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Language } from '../../session/run-request.ts';
import { TABLE_TYPE } from '../bundle.ts';
import { runCells } from './run-cells.ts';

const SLOW = 120_000;
const folder = mkdtempSync(join(tmpdir(), 'cells-')).replaceAll('\\', '/');

const matcher = (shown: string | RegExp) => (typeof shown === 'string' ? shown : expect.stringMatching(shown));

async function run(language: Language, cases: [cell: string, shown: string | RegExp][]) {
  const results = await runCells(
    language,
    cases.map(([cell]) => cell),
  );
  return {
    results,
    actual: results.map(({ text }, at) => [cases[at][0], text]),
    expected: cases.map(([cell, shown]) => [cell, matcher(shown)]),
  };
}

test(
  'Python cells show what IPython shows',
  async () => {
    const { results, actual, expected } = await run('python', [
      ['x = 2\nx * 21', '42'],
      ['_ + 1;  # hidden', ''],
      ['[("a" * 40, 1), ("b" * 40, {3, 2})]', `[('${'a'.repeat(40)}', 1),\n ('${'b'.repeat(40)}', {2, 3})]`],
      ['type(x), type(sc.range(1).collect())', '(int, list)'],
      ['class Bold:\n    def _repr_html_(self): return "<b>x</b>"\nBold()', '<b>x</b>'],
      ['from IPython.display import *\nprint(1)\nclear_output(wait=True)\ndisplay(Markdown("*a*"))', '*a*'],
      ['import os\nfrom __future__ import annotations', ''],
      ['def f(a: Unknown): return 1 / a\nf(1)', '1.0'],
      ['\nsc.parallelize([0], 1).map(f).count()', /File "<cell 80, In\[8\]>", line 1, in f\n +def f/],
      ['answer = <FILL IN>', /^SyntaxError on line 1/],
      ['import asyncio\nawait asyncio.gather(asyncio.sleep(0.01, "a"), asyncio.sleep(0, "b"))', "['a', 'b']"],
      ['  y = (7\n  %x)\n  s = """\n!text\n"""\n  y, s', "(1, '\\n!text\\n')"],
      ['import time\nprint("waiting")\ntime.sleep(1e6)', /Interrupted on line 3/],
      ['from IPython.core.interactiveshell import InteractiveShell as S\nS.ast_node_interactivity = "all"', ''],
      ['1\nNone\n2\nS.ast_node_interactivity = "last_expr"', '1\n2'],
      ['time.sleep(0.01)\nx', '2'],
      [
        'from pyspark.streaming import StreamingContext\nssc = StreamingContext(sc, 100)\nssc.queueStream([]).pprint()\nssc.start()\nprint("waiting")\ntry: ssc.awaitTermination()\nexcept KeyboardInterrupt: ssc.stop(False)\nx',
        'waiting\n2',
      ],
    ]);
    expect(actual).toEqual(expected);
    expect(results[0].outputs).toMatchObject([{ output_type: 'execute_result', execution_count: 1 }]);
  },
  SLOW,
);

test(
  'Python cells run magics, or say why not',
  async () => {
    const { actual, expected } = await run('python', [
      [`%cd ${folder}`, /cells-/],
      ['%%writefile helper.py\ndef double(n):\n    return 2 * n', 'Writing helper.py'],
      ['%run helper\nsc.range(3).map(double).sum()', '6'],
      [
        'name = "helper.py"\nfor n in [1]:\n    !head -{n} $name\nlines = !cat helper.py\nlen(lines)',
        'def double(n):\n2',
      ],
      ['%time a = double(2)\n%time a', /^Wall time: .*s\nWall time: .*s\n4$/],
      ['%%time\nb = 5\nb', /^Wall time: .*s\n5$/],
      ['%%time\nb = 5\nb.c', /AttributeError on line 3/],
      ['%timeit -n 2 -r 3 double(1)', /per loop \(mean ± std. dev. of 3 runs, 2 loops each\)/],
      ['%%capture kept\nprint("quiet")', ''],
      ['kept.stdout', "'quiet\\n'"],
      ['%md\n# Prose', ''],
      ['%matplotlib inline\n%load_ext autoreload', /load_ext .* skipped/],
      ['pip install pyspark', /^Skipped: pip install pyspark/],
      [
        '!apt-get install openjdk-8-jdk -qq > /dev/null\n!tar xf spark-3.1.1-bin-hadoop3.2.tgz',
        /^Skipped: apt.*\nSkipped: tar/,
      ],
      ['!wget -q http://127.0.0.1:1/cars.csv?raw=1', /Get cars.csv from/],
      ['from google.colab import drive\ndrive.mount("/content/drive")', /no Google Drive/],
      ['%%R\nx <- 1', /UsageError.*%%r is not supported/],
      [
        `dbutils.fs.put("${folder}/d/a.txt", "hi")\n[f.name for f in dbutils.fs.ls("${folder}/d")]`,
        "Wrote 2 bytes.\n['a.txt']",
      ],
      [`dbutils.fs.rm("${folder}/d")`, /Set recurse to True/],
      [`%fs head ${folder}/d/a.txt`, 'hi'],
      ['%sql\nCREATE TEMP VIEW t AS SELECT 1 AS id; -- a; b\nSELECT id, ";" AS s FROM t;', /\|1 +\|; +\|/],
      ['%scala\nprintln(sc.parallelize(1 to 3).sum())', '6.0'],
      ['_sqldf', 'DataFrame[id: int, s: string]'],
      ['%%sql\nSELECT nothing FROM t', /UNRESOLVED_COLUMN/],
    ]);
    expect(actual).toEqual(expected);
  },
  SLOW,
);

test(
  'TypeScript cells display, query and stop',
  async () => {
    const { results, actual, expected } = await run('typescript', [
      ['const n = 1;\ndisplay({ n })', '{ n: 1 }'],
      ["%sql SELECT '<' AS a, CAST(NULL AS INT) AS b", /\|< +\|NULL\|/],
      ['display(spark.range(2000))', /only showing top 20 rows/],
      [`%%writefile ${folder}/t.txt\nhello`, /^Writing/],
      [`!cat ${folder}/t.txt`, 'hello'],
      ['const f = () => { throw new Error("no"); };', ''],
      ['await sc.parallelize([1], 1).map(f).count()', /line 1 of cell 60/],
      ['console.log("waiting");\nawait new Promise((resolve) => setTimeout(resolve, 1e9));', /Interrupted/],
      ['%%time\nn + 1', /^Wall time: \d+ ms\n2$/],
    ]);
    expect(actual).toEqual(expected);
    expect(results[1].outputs[0].data).toMatchObject({
      [TABLE_TYPE]: { columns: [{ type: 'string' }, { type: 'int' }], rows: [['<', null]], hasMore: false },
      'text/html': expect.stringContaining('<td>&#60;</td>'),
    });
    expect(results[2].outputs[0].data).toMatchObject({ [TABLE_TYPE]: { rows: { length: 1000 }, hasMore: true } });
  },
  SLOW,
);
