import { expect, test } from '@playwright/test';
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CASES, conformanceCases, jobShapes, snapNumbers } from './conformance-cases.ts';

const COMMAND = join(import.meta.dirname, '../dist/cli/shuffleboard.js');
const SETTINGS = ['eventLog.enabled=true', 'eventLog.dir=events', 'sql.session.timeZone=UTC'];

test.describe.configure({ mode: 'parallel' });

for (const { name, path, output, jobs, tolerance } of conformanceCases) {
  test(`${name} does on the command line what it does on Spark`, async () => {
    const cwd = test.info().outputPath();
    const events = join(cwd, 'events');
    mkdirSync(events);
    symlinkSync(join(CASES, 'data'), join(cwd, 'data'));
    const flags = ['--master', 'local[2]', ...SETTINGS.flatMap((setting) => ['--conf', `spark.${setting}`])];
    const options = { cwd, env: { ...process.env, TZ: 'UTC' } };
    const { stdout } = await promisify(execFile)(process.execPath, [COMMAND, 'submit', ...flags, path], options);

    expect(snapNumbers(stdout, output, tolerance)).toBe(output);
    if (jobs === null) return;
    const logs = readdirSync(events).sort();
    expect(logs.flatMap((log) => jobShapes(readFileSync(join(events, log), 'utf8'))).join('\n')).toBe(jobs);
  });
}
