// Runs freshly generated expressions, and the examples as "Export for Spark" writes them, here and on Apache Spark.
// Usage: node e2e/scala/check.mjs [SEED]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runnerImport } from 'vite';
import { installedPySpark } from '../random/spark.mjs';

const EXPRESSIONS = 1000;
/** These print something else each time. */
const UNSTEADY = /StreamingContext|readStream|[rR]andom\b/;

const seed = Number(process.argv[2] ?? Date.now() % 2 ** 31);
const source = (path) => resolve(import.meta.dirname, '../../src', path);
const load = async (path) => (await runnerImport(source(path))).module;
const scratch = mkdtempSync(join(tmpdir(), 'scala-check-'));
const [programs, working] = ['programs', 'working'].map((name) => join(scratch, name));

async function writePrograms() {
  const { programPrinting, randomExpressions } = await load('scala/expressions.arbitrary.ts');
  const { makeStandalone } = await load('scala/standalone.ts');
  mkdirSync(programs);
  writeFileSync(join(programs, 'expressions.scala'), programPrinting(randomExpressions(seed, EXPRESSIONS)));
  for (const name of readdirSync(source('content/examples')).filter((each) => each.endsWith('.scala'))) {
    const code = readFileSync(source(`content/examples/${name}`), 'utf8');
    if (!UNSTEADY.test(code)) writeFileSync(join(programs, name), makeStandalone(code).code);
  }
  return readdirSync(programs).map((name) => join(programs, name));
}

function runOnSpark(paths) {
  const home = installedPySpark();
  const prefix = resolve(home, '../../../..');
  const cwd = join(scratch, 'on-spark');
  cpSync(working, cwd, { recursive: true });
  const env = {
    ...process.env,
    SPARK_HOME: home,
    SPARK_LOCAL_IP: '127.0.0.1',
    PATH: `${prefix}/bin:${process.env.PATH}`,
  };
  const run = (command, args) => execFileSync(join(home, 'bin', command), args, { cwd, env, stdio: 'inherit' });
  run('spark-class', [
    'scala.tools.nsc.Main',
    '-usejavacp',
    '-d',
    'many.jar',
    join(import.meta.dirname, 'RunMany.scala'),
  ]);
  const settings = ['spark.ui.enabled=false', 'spark.driver.host=127.0.0.1', 'spark.log.level=OFF'];
  run('spark-submit', [
    ...settings.flatMap((setting) => ['--conf', setting]),
    '--master=local[2]',
    '--driver-java-options=-Dfile.encoding=UTF-8 -Xss16m -XX:TieredStopAtLevel=1',
    '--class=RunMany',
    'many.jar',
    ...paths,
  ]);
}

console.log(`Seed ${seed}. The programs and their outputs are in ${programs}.`);
cpSync(source('content/data'), join(working, 'data'), { recursive: true });
const paths = await writePrograms();
runOnSpark(paths);
const failed = paths.filter((path) => readFileSync(path.replace(/scala$/, 'status'), 'utf8') !== 'ok');
execFileSync(process.execPath, [join(import.meta.dirname, 'compare.mjs'), programs, working], { stdio: 'inherit' });
if (failed.length > 0) throw new Error(`These do not run on Spark: ${failed.join(', ')}`);
