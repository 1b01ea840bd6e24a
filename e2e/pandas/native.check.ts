// Programs that need numpy, pandas and pyarrow, each beside what Apache Spark printed for it.
import { expect, test } from '@playwright/test';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { casesIn, snapNumbers } from '../conformance-cases.ts';
import { PYTHON } from './packages.ts';

const SUBMIT = [join(import.meta.dirname, '../../dist/cli/shuffleboard.js'), 'submit', '--master', 'local[2]'];

test.describe.configure({ mode: 'parallel' });

for (const { name, path, output, tolerance } of casesIn(join(import.meta.dirname, 'cases'))) {
  test(`${name} does in a native Python what it does on Spark`, async () => {
    const env = { ...process.env, TZ: 'UTC', PYSPARK_PYTHON: PYTHON };
    const { stdout } = await promisify(execFile)(process.execPath, [...SUBMIT, path], { env });
    expect(snapNumbers(stdout, output, tolerance)).toBe(output);
  });
}
