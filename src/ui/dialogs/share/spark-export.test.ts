import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BLANK_PLAYGROUND } from '../../state/playground/playground.ts';
import { sparkExport } from './spark-export.ts';
import { makeStandalone } from './standalone.ts';

const SC = 'from pyspark import SparkContext\nsc = SparkContext.getOrCreate()\n\n';
const SPARK = 'from pyspark.sql import SparkSession\nspark = SparkSession.builder.getOrCreate()\n\n';

describe('a standalone program', () => {
  // <sc> and <spark> mark where each should be created.
  test.each([
    '# Title\n\n<sc># Read.\nprint(sc.range(3).count())\n',
    '<spark>spark.range(3).show()\n<sc>sc.range(3)',
    '"""Uses\nsc.\n"""\nfrom __future__ import annotations\n<sc>total = (\nsc.range(3)\n)\n',
    'spark = SparkSession.builder.config("a", "b").getOrCreate()\n<sc>sc.range(3)\n',
    '<spark>sc = spark.sparkContext\nsc.range(3)\n',
    '<sc>sc.stop()\nsc = SparkContext("local")\n',
    '<sc>sc = sc.getOrCreate()\n',
    '<sc>print(f"On {sc.version}")\n',
    '<sc>run(sc=sc)\n',
    '<sc>run(sc, rounds=3)\n',
    '@cache\ndef load():\n    return sc.range(3)\ndef main():\n    load()\nx = 1\n<sc>if x:\n    pass\nelse:\n    main()\n',
    'def f(sc):\n    return sc.range(3)\n<sc>f(sc)\n',
    '#!/usr/bin/env python\n<sc>x = 1 + \\\nsc.defaultParallelism\n',
  ])('creates what it assumed: %j', (marked) => {
    expect(makeStandalone(marked.replace(/<\w+>/g, ''))).toBe(marked.replace('<sc>', SC).replace('<spark>', SPARK));
  });

  test.each([
    'sc = SparkContext("local")\nsc.range(3)\n',
    'with SparkContext() as sc:\n    sc.range(3)\n',
    'def f():\n    return sc.range(3)\nif __name__ == "__main__":\n    sc: SparkContext = SparkContext()\n    f()\n',
    'def f(n, sc=None):\n    return sc.range(n)\nf(3, sc=SparkContext())\n',
    'def start():\n    global sc\n    sc = SparkContext()\nstart()\nsc.range(3)\n',
    'from pyspark.shell import sc, spark\nspark.range(sc.defaultParallelism)\n',
    'print("sc {spark}", job.sc)  # sc\n',
  ])('leaves alone %j', (code) => {
    expect(makeStandalone(code)).toBe(code);
  });

  test('does without findspark', () => {
    expect(makeStandalone('try:\n  import findspark\nfinally:\n  findspark.init("/opt")\n')).toBe(
      'try:\n  pass  # import findspark\nfinally:\n  pass  # findspark.init("/opt")\n',
    );
  });
});

test('the script hands spark-submit the playground’s words as they are, and no file is replaced', async () => {
  const hostile = `it's $(echo x) "y" \`z\`\n*`;
  const conf = { 'spark.a': hostile, 'spark.shuffleboard.cacheMemory': '1k' };
  const own = new Map([['/main.py', new Blob(['mine'])]]);
  const files = sparkExport({ ...BLANK_PLAYGROUND, name: hostile, code: 'pass', args: [hostile, ''], conf }, own);
  expect(await files.get('/main.py')!.text()).toBe('mine');
  expect(await files.get('/spark-main.py')!.text()).toBe('pass');

  const folder = mkdtempSync(join(tmpdir(), 'export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'submit.sh'), await files.get('/submit.sh')!.text());
  writeFileSync(join(folder, 'spark-submit'), `#!/bin/sh\nprintf '%s\\0' "$@"`, { mode: 0o755 });
  const env = { PATH: `${folder}:/usr/bin:/bin` };
  const words = execFileSync('sh', [join(folder, 'submit.sh'), '--verbose'], { env, encoding: 'utf8' }).split('\0');
  const flags = ['--master', 'local[2]', '--name', hostile, '--conf', `spark.a=${hostile}`, '--py-files', './main.py'];
  expect(words.slice(0, -1)).toEqual([...flags, '--verbose', 'spark-main.py', hostile, '']);
});
