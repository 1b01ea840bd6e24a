// Times the programs in workloads/ on the command line, in the page and, if spark-submit is on PATH, on Spark.
// Usage: node bench/workloads.mjs [FILE...] [--sizes 100,1000000] [--only PATTERN] [--hosts cli,native,page,spark,untraced]
// With --once, a model is timed once, after a small fit, and CPU time is given too.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { hasSpark, HOSTS, WORKLOADS } from './hosts.mjs';
import * as fits from './workloads/ml.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sizes: { type: 'string', default: '100,100000,1000000' },
    only: { type: 'string', default: '.' },
    hosts: { type: 'string' },
    once: { type: 'boolean', default: false },
  },
});
const hosts = options.hosts?.split(',') ?? ['cli', 'page', ...(hasSpark() ? ['spark'] : [])];
/** frames.py needs pandas, so it runs only when it is named. */
const programs = readdirSync(WORKLOADS).filter((name) => /^(?!timing|frames).*\.(ts|py)$/.test(name));

/** Twins share their queries, which are handed to them as text. */
function sharedText(file) {
  if (file.startsWith('ml.')) return [JSON.stringify({ tables: fits.tables, warmUp: options.once ? fits.warmUp : 0 })];
  const queries = join(WORKLOADS, file.replace(/\w+$/, 'sql'));
  return existsSync(queries) ? [readFileSync(queries, 'utf8')] : [];
}

async function measure(host, file, size) {
  const cwd = mkdtempSync(join(tmpdir(), 'bench-'));
  try {
    const results = new Map();
    for await (const { line, cpu } of HOSTS[host](file, [size, options.only, ...sharedText(file)], cwd)) {
      const [name, seconds, checksum] = line.split(' ');
      if (!(Number(seconds) > 0)) continue;
      results.set(name, { ms: seconds * 1000, cpu: options.once ? cpu : undefined, checksum: Number(checksum) });
      if (options.once) console.error(`${host} ${line}, ${cpu?.toFixed(2)} s of CPU`);
    }
    return results;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

const ratio = (over, under, by = 'ms') =>
  over?.[by] && under?.[by] ? Number((over[by] / under[by]).toFixed(2)) : undefined;

/** `smaller` is the results at the size before. */
function describe(name, results, smaller, tolerance) {
  const each = Object.fromEntries(hosts.map((host) => [host, results[host].get(name)]));
  const [first] = Object.values(each);
  const agree = Object.values(each).every(
    (other) => Math.abs(other?.checksum - first.checksum) <= tolerance * Math.abs(first.checksum),
  );
  if (!agree) process.exitCode = 1;
  const row = {
    ...Object.fromEntries(hosts.map((host) => [`${host} ms`, Math.round(each[host]?.ms)])),
    'spark ÷ cli': ratio(each.spark, each.cli),
    'spark ÷ cli, CPU': ratio(each.spark, each.cli, 'cpu'),
    'spark ÷ native': ratio(each.spark, each.native),
    'page ÷ cli': ratio(each.page, each.cli),
    'cli ÷ untraced': ratio(each.cli, each.untraced),
    '÷ size before': ratio(first, smaller?.[hosts[0]].get(name)),
    'results differ': agree ? undefined : hosts.map((host) => each[host]?.checksum).join(' '),
  };
  return Object.fromEntries(Object.entries(row).filter(([, value]) => value !== undefined));
}

function withMeans(table) {
  const rows = Object.values(table);
  const ratios = Object.keys(rows[0] ?? {}).filter((column) => column.includes('÷'));
  const mean = (column) => Math.exp(rows.reduce((sum, row) => sum + Math.log(row[column]), 0) / rows.length);
  return {
    ...table,
    'geometric mean': Object.fromEntries(ratios.map((each) => [each, Number(mean(each).toFixed(2))])),
  };
}

for (const file of positionals.length > 0 ? positionals : programs) {
  const tolerance = file.startsWith('ml.') ? fits.tolerance : 1e-9;
  let smaller;
  for (const size of options.sizes.split(',')) {
    console.log(`${file}, ${size} records`);
    const results = {};
    for (const host of hosts) results[host] = await measure(host, file, size);
    const names = [...results[hosts[0]].keys()];
    console.table(
      withMeans(Object.fromEntries(names.map((name) => [name, describe(name, results, smaller, tolerance)]))),
    );
    smaller = results;
  }
}
