// node bench/tpch.mjs DATA QUERIES [PYTHON]: TPC-H here and on the spark-submit that is on PATH. It fails if they disagree.
// DATA has a folder of Parquet files for each table, and QUERIES has q1.sql to q22.sql. A PYTHON with duckdb adds that.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

const [data, queries, python] = process.argv.slice(2);
const flags = ['--master', 'local[2]', '--driver-memory', '4g'];
const engines = {
  spark: ['spark-submit', ...flags],
  shuffleboard: [process.execPath, join(import.meta.dirname, '../dist/cli/shuffleboard.js'), 'submit', ...flags],
  ...(python && { duckdb: [python] }),
};

function measure(engine, [command, ...words]) {
  const program = [join(import.meta.dirname, 'tpch/queries.py'), engine, data, queries];
  const stdio = ['ignore', 'pipe', engine === 'spark' ? 'ignore' : 'inherit'];
  const lines = execFileSync(command, [...words, ...program], { encoding: 'utf8', stdio })
    .trim()
    .split('\n');
  return lines.map((line) => line.split(' ')).map(([, seconds, digest]) => ({ seconds: Number(seconds), digest }));
}

const results = Object.fromEntries(Object.entries(engines).map(([name, command]) => [name, measure(name, command)]));
for (const [name, own] of Object.entries(results)) {
  const ratios = own.map(({ seconds }, at) => results.spark[at].seconds / seconds);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  const total = own.reduce((sum, { seconds }) => sum + seconds, 0);
  console.log(`${name}: ${total.toFixed(1)} s, mean ${mean.toFixed(2)}×, worst ${Math.min(...ratios).toFixed(2)}×`);
  if (name !== 'spark') console.log(`  ${ratios.map((ratio, at) => `q${at + 1} ${ratio.toFixed(1)}`).join(', ')}`);
}
const differing = results.shuffleboard.flatMap(({ digest }, at) => (digest === results.spark[at].digest ? [] : at + 1));
if (differing.length > 0) throw new Error(`The answers to these queries differ: ${differing.join(', ')}.`);
