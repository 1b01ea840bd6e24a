// Runs programs on the built command line, and on Apache Spark with its own connectors.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { installedPySpark } from '../random/spark.mjs';
import { jarsOf } from './installs.ts';

const COMMAND = resolve('dist/cli/shuffleboard.js');
const MASTER = ['--master', 'local[2]'];

export const program = (name: string) => join(import.meta.dirname, 'programs', name);

/** Gives the path. */
export function saved(name: string, code: string): string {
  writeFileSync(test.info().outputPath(name), code);
  return test.info().outputPath(name);
}

class Run {
  stdout = '';
  stderr = '';
  status: number | null = null;
  readonly ended: Promise<this>;

  constructor(command: string, args: string[], env: NodeJS.ProcessEnv) {
    // A zone other than UTC shows a time that is converted once too often.
    const options = { cwd: test.info().outputPath(), env: { ...process.env, TZ: 'America/New_York', ...env } };
    const child = spawn(command, args, options);
    child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.ended = once(child, 'close').then(([status]) => Object.assign(this, { status }));
  }

  /** All that it prints, once it has ended well. */
  async output(): Promise<string> {
    await this.ended;
    expect(this.status, this.stdout + this.stderr).toBe(0);
    return this.stdout;
  }

  /** What it says, once it has failed. */
  async failure(): Promise<string> {
    await this.ended;
    expect(this.status, this.stdout + this.stderr).toBe(1);
    return this.stderr;
  }

  async prints(text: string): Promise<void> {
    await expect.poll(() => this.stdout.includes(text) || this.status !== null).toBe(true);
    expect(this.stdout, this.stderr).toContain(text);
  }
}

export const submit = (args: string[], env = {}) =>
  new Run(process.execPath, [COMMAND, 'submit', ...MASTER, ...args], env);

export function sparkSubmit(args: string[]): Run {
  const bin = resolve(installedPySpark(), '../../../../bin');
  const jars = jarsOf('connectors').filter((jar) => /(kafka|pool|mysql|postgresql)[^/]*$/.test(jar));
  const settings = ['spark.ui.enabled=false', 'spark.log.level=OFF'].flatMap((setting) => ['--conf', setting]);
  return new Run(
    join(bin, 'spark-submit'),
    [...MASTER, ...settings, '--driver-class-path', jars.join(delimiter), ...args],
    {
      PATH: `${bin}${delimiter}${process.env.PATH}`,
      PYSPARK_PYTHON: join(bin, 'python'),
      SPARK_LOCAL_IP: '127.0.0.1',
      JAVA_TOOL_OPTIONS: '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC',
    },
  );
}
