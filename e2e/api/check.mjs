// Compares the parameters of every public function that we offer with those of the installed PySpark.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installedPySpark } from '../random/spark.mjs';

const PREFIX = join(installedPySpark(), '../../../..');

/** A line for each function that lacks some of Spark's parameters. Giving one of them is an error that names it. */
const KNOWN = readFileSync(new URL('known-differences.txt', import.meta.url), 'utf8').split('\n');

function describe(command, ...args) {
  const path = join(mkdtempSync(join(tmpdir(), 'api-')), 'api.json');
  const env = { ...process.env, SPARK_LOCAL_IP: '127.0.0.1', PYSPARK_PYTHON: join(PREFIX, 'bin/python') };
  execFileSync(command, [...args, 'e2e/api/describe.py', path], { env, stdio: 'ignore' });
  return JSON.parse(readFileSync(path, 'utf8'));
}

const nameOf = (parameter) => parameter.replace(/^\*, |=.*/gs, '');
const isRest = (parameter) => /^\*+\w/.test(parameter);

/** Spark's parameters that ours lacks, or has in another place. Those that `*rest` or `**options` may take count as had. */
function lacking(theirs, ours) {
  if (ours.some(isRest)) return [];
  const names = ours.map(nameOf);
  return theirs.filter(
    (each, at) =>
      !isRest(each) && (each.startsWith('*, ') ? !names.includes(nameOf(each)) : names[at] !== nameOf(each)),
  );
}

const spark = describe(join(PREFIX, 'bin/spark-submit'), '--conf', 'spark.ui.enabled=false');
const ours = describe(process.execPath, 'dist/cli/shuffleboard.js', 'submit');
// Only the library makes these, so their constructors are no API.
const isInternal = (name, parameters) => /\.[A-Z]\w*$/.test(name) && !parameters.some((each) => each.startsWith('*, '));
const compared = Object.keys(spark).filter((name) => spark[name] && ours[name] && !isInternal(name, spark[name]));
const differences = compared.flatMap((name) => {
  const names = lacking(spark[name], ours[name]).map(nameOf);
  return names.length > 0 ? `${name}: ${names.join(' ')}` : [];
});
const unknown = differences.filter((line) => !KNOWN.includes(line));
console.log(
  [...unknown, `${compared.length} compared, ${differences.length} differ, ${unknown.length} newly`].join('\n'),
);
process.exitCode = unknown.length > 0 ? 1 : 0;
