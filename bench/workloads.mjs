// Times the programs in workloads/ on the command line, in the page and, if spark-submit is on PATH, on Spark.
// Usage: npm run bench -- [FILE...] [--sizes 100,1000000] [--only PATTERN] [--hosts cli,page,spark]
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { openProgram, withSite } from './site.mjs';

const FOLDER = join(import.meta.dirname, 'workloads');
const FLAGS = ['--master', 'local[2]', '--driver-memory', '4g'];
const hasSpark = !spawnSync('spark-submit', ['--help'], { stdio: 'ignore' }).error;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '100,100000,1000000' },
    only: { type: 'string', default: '.' },
    hosts: { type: 'string', default: hasSpark ? 'cli,page,spark' : 'cli,page' },
  },
});

function run(command, args, cwd) {
  return execFileSync(command, args, { cwd, encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'pipe'] });
}

/** A TypeScript workload's twin is in Scala, whose compiler comes with Spark. */
function compileTwin(path, cwd) {
  const jars = join(process.env.SPARK_HOME ?? run('find_spark_home.py', []).trim(), 'jars', '*');
  run('java', ['-cp', jars, 'scala.tools.nsc.Main', '-usejavacp', '-d', 'twin.jar', path.replace(/ts$/, 'scala')], cwd);
  return ['--class', 'Main', 'twin.jar'];
}

/** Each gives what the program printed. */
const HOSTS = {
  cli: (path, args, cwd) =>
    run(process.execPath, [resolve('dist/cli/shuffleboard.js'), 'submit', ...FLAGS, path, ...args], cwd),
  spark(path, args, cwd) {
    const isScala = path.endsWith('.ts') && existsSync(path.replace(/ts$/, 'scala'));
    const program = isScala ? compileTwin(path, cwd) : [path.replace(/ts$/, 'py')];
    const local = ['--conf', 'spark.ui.enabled=false', '--conf', 'spark.driver.host=127.0.0.1'];
    return run('spark-submit', [...FLAGS, ...local, ...program, ...args], cwd);
  },
  page: (path, args) =>
    withSite(async (browser, site) => {
      const [language, setArguments] = path.endsWith('.py')
        ? ['python', `import sys; sys.argv += ${JSON.stringify(args)}`]
        : ['typescript', `args.push(...${JSON.stringify(args)});`];
      const page = await openProgram(browser, site, language, `${setArguments}\n${readFileSync(path, 'utf8')}`);
      return (await page.locator('.printed[data-stream="stdout"]').allTextContents()).join('');
    }),
};

async function measure(host, file, size) {
  const cwd = mkdtempSync(join(tmpdir(), 'bench-'));
  // Twins share their queries, which are handed to them as text.
  const queries = join(FOLDER, file.replace(/\w+$/, 'sql'));
  const args = [size, options.only, ...(existsSync(queries) ? [readFileSync(queries, 'utf8')] : [])];
  try {
    const lines = (await HOSTS[host](join(FOLDER, file), args, cwd)).trim().split('\n');
    const rows = lines.map((line) => line.split(' ')).filter(([, seconds]) => Number(seconds) > 0);
    return new Map(rows.map(([name, seconds, checksum]) => [name, { seconds: Number(seconds), checksum }]));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function report(results) {
  const [first] = Object.values(results);
  const table = {};
  for (const [name, { seconds, checksum }] of first) {
    const times = Object.entries(results).map(([host, rows]) => [
      `${host} ms`,
      Math.round(rows.get(name)?.seconds * 1000),
    ]);
    table[name] = Object.fromEntries(times);
    if (results.spark) table[name]['× Spark'] = Number((results.spark.get(name)?.seconds / seconds).toFixed(1));
    if (Object.values(results).every((rows) => rows.get(name)?.checksum === checksum)) continue;
    table[name].result = 'DIFFERS';
    process.exitCode = 1;
  }
  console.table(table);
}

for (const file of positionals.length > 0
  ? positionals
  : readdirSync(FOLDER).filter((name) => /\.(ts|py)$/.test(name))) {
  for (const size of options.sizes.split(',')) {
    console.log(`${file}, ${size} records`);
    const results = {};
    for (const host of options.hosts.split(',')) results[host] = await measure(host, file, size);
    report(results);
  }
}
