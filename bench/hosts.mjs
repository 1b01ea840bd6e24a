// The places where a workload can run. Each gives the lines that it printed.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { openProgram, withSite } from './site.mjs';

export const WORKLOADS = join(import.meta.dirname, 'workloads');
const BUILT = join(import.meta.dirname, '../dist/cli');
export const hasSpark = () => !spawnSync('spark-submit', ['--help'], { stdio: 'ignore' }).error;

const FLAGS = ['--master', 'local[2]', '--driver-memory', '4g'];
/** The line of src/rdd/records/fuse.ts that traces a step. */
const PROBE = /\$\{samples \? `if \(count.*/;
const TIMING_IMPORT = /^(from timing import .*|import .* from '.\/timing.ts';)$/m;

const read = (file) => readFileSync(join(WORKLOADS, file), 'utf8');

/** A program in the page is one file. */
const withTiming = (file) =>
  read(file).replace(TIMING_IMPORT, read(`timing${extname(file)}`).replaceAll('export ', ''));

/** The CPU seconds of all a process's threads so far, which only Linux tells. */
function cpuSeconds(pid) {
  try {
    const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11);
    return (Number(user) + Number(system)) / 100;
  } catch {
    return NaN;
  }
}

/** Each line comes with the CPU seconds spent since the line before. */
async function* run(command, args, cwd, env = process.env) {
  const child = spawn(command, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] });
  const [errors, closed] = [text(child.stderr), once(child, 'close')];
  let before = 0;
  for await (const line of createInterface({ input: child.stdout })) {
    const now = cpuSeconds(child.pid);
    yield { line, cpu: now - before };
    before = now;
  }
  const [code] = await closed;
  if (code !== 0) throw new Error(`${command} failed:\n${await errors}`);
}

/** The twin of a TypeScript workload is in Scala, whose compiler comes with Spark, or else in Python. */
function sparkProgram(file, cwd) {
  const scala = join(WORKLOADS, file.replace(/ts$/, 'scala'));
  if (!scala.endsWith('.scala') || !existsSync(scala)) return [join(WORKLOADS, file.replace(/ts$/, 'py'))];
  const jars = join(process.env.SPARK_HOME ?? String(execFileSync('find_spark_home.py')).trim(), 'jars', '*');
  const sources = [scala, join(WORKLOADS, 'timing.scala')];
  execFileSync('java', ['-cp', jars, 'scala.tools.nsc.Main', '-usejavacp', '-d', 'twin.jar', ...sources], { cwd });
  return ['--class', 'Main', 'twin.jar'];
}

export const HOSTS = {
  cli(file, args, cwd, built = BUILT, python = '') {
    writeFileSync(join(cwd, file), withTiming(file));
    return run(process.execPath, [join(built, 'shuffleboard.js'), 'submit', ...FLAGS, file, ...args], cwd, {
      ...process.env,
      PYSPARK_PYTHON: python,
    });
  },
  /** The command line with the Python that PYSPARK_PYTHON names. */
  native: (file, args, cwd) => HOSTS.cli(file, args, cwd, BUILT, process.env.PYSPARK_PYTHON ?? 'python3'),
  /** The command line with the counting and sampling cut out of its TypeScript loops, to show what they cost. */
  untraced(file, args, cwd) {
    const built = join(cwd, 'untraced');
    cpSync(BUILT, built, { recursive: true });
    writeFileSync(join(built, 'package.json'), '{ "type": "module" }');
    const scripts = readdirSync(built, { recursive: true }).filter((name) => name.endsWith('.js'));
    const path = scripts.map((name) => join(built, name)).find((each) => PROBE.test(readFileSync(each, 'utf8')));
    // The last count is the result of `count`.
    writeFileSync(
      path,
      readFileSync(path, 'utf8').replace(PROBE, () => '${at === steps.length - 1 ? `count${at}++;` : ""}'),
    );
    return HOSTS.cli(file, args, cwd, built);
  },
  async *page(file, args) {
    const printed = await withSite(async (browser, site) => {
      // It waits for the browser to finish starting, and for the editor to load.
      const [language, prelude] = file.endsWith('.py')
        ? ['python', `import sys, time; sys.argv += ${JSON.stringify(args)}; time.sleep(6)`]
        : ['typescript', `args.push(...${JSON.stringify(args)}); await new Promise((wake) => setTimeout(wake, 6000));`];
      const page = await openProgram(browser, site, language, `${prelude}\n${withTiming(file)}`);
      return (await page.locator('.printed[data-stream="stdout"]').allTextContents()).join('');
    });
    yield* printed.split('\n').map((line) => ({ line }));
  },
  spark(file, args, cwd) {
    const local = ['--conf', 'spark.ui.enabled=false', '--conf', 'spark.driver.host=127.0.0.1'];
    return run('spark-submit', [...FLAGS, ...local, ...sparkProgram(file, cwd), ...args], cwd);
  },
};
