// Puts questions to Apache Spark. Its answers are kept outside the repository, so each is asked for only once.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const VERSION = '4.1.2';
const CACHES = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
const PREFIX = process.env.SPARK_PREFIX ?? join(CACHES, `spark-${VERSION}`);
const KEPT = join(CACHES, 'shuffleboard', `answers-${VERSION}`);

/** Compiling each query, and planning for many partitions, would take Spark several times longer. */
const SETTINGS = [
  'spark.master=local[1]',
  'spark.ui.enabled=false',
  'spark.driver.host=127.0.0.1',
  'spark.log.level=OFF',
  'spark.sql.adaptive.enabled=false',
  'spark.sql.artifact.isolation.enabled=false',
  'spark.sql.codegen.wholeStage=false',
  'spark.sql.codegen.factoryMode=NO_CODEGEN',
  'spark.sql.shuffle.partitions=1',
  'file.encoding=UTF-8',
];
const JVM_FLAGS = ['-XX:TieredStopAtLevel=1', '-XX:ReservedCodeCacheSize=256m', '-XX:+UseSerialGC', '-Xmn512m'];
const OPENED = ['java.lang.invoke', 'java.nio', 'java.util', 'sun.nio.ch', 'sun.util.calendar'];

/** The folder of Spark's `pyspark` package, which is installed if it is not there. */
export function installedPySpark() {
  if (!existsSync(join(PREFIX, 'bin/spark-submit'))) {
    const packages = [`pyspark=${VERSION}`, 'python=3.13'];
    execFileSync('micromamba', ['create', '-y', '-p', PREFIX, '-c', 'conda-forge', ...packages], { stdio: 'inherit' });
  }
  return join(PREFIX, 'lib/python3.13/site-packages/pyspark');
}

function runOnSpark(...args) {
  const flags = [
    ...JVM_FLAGS,
    '-cp',
    join(installedPySpark(), 'jars/*'),
    ...SETTINGS.map((setting) => `-D${setting}`),
    ...OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
  ];
  const options = { cwd: KEPT, env: { ...process.env, SPARK_LOCAL_IP: '127.0.0.1' }, stdio: 'pipe' };
  execFileSync('java', [...flags, join(import.meta.dirname, 'Answer.java'), ...args], options);
}

/** The question as Spark answers it by default, which at times is not as it does without generated code. */
export const withGeneratedCode = ({ sql, settings }) => ({
  sql,
  settings: { ...settings, 'codegen.wholeStage': 'true', 'codegen.factoryMode': 'FALLBACK' },
});

const keyOf = ({ sql, settings }) => JSON.stringify([sql, settings]);

function keptIn(file) {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  return new Map(lines.map((line) => JSON.parse(line)).map(([question, answer]) => [keyOf(question), answer]));
}

export function askSpark(setUp, questions) {
  mkdirSync(KEPT, { recursive: true });
  const file = join(KEPT, `${createHash('sha1').update(setUp.join()).digest('hex')}.jsonl`);
  let known = keptIn(file);
  const missing = questions.filter((question) => !known.has(keyOf(question)));
  if (missing.length > 0) {
    console.log(`Asking Spark ${missing.length} questions.`);
    const work = join(KEPT, `questions-${process.pid}.json`);
    writeFileSync(work, JSON.stringify({ setUp, questions: missing }));
    runOnSpark('answer', work, file);
    rmSync(work);
    known = keptIn(file);
  }
  return questions.map((question) => known.get(keyOf(question)));
}

/** The examples in the installed Spark's help for its functions. */
export function sparkExamples() {
  mkdirSync(KEPT, { recursive: true });
  const file = join(KEPT, 'examples.json');
  if (!existsSync(file)) runOnSpark('examples', file);
  return JSON.parse(readFileSync(file, 'utf8'));
}
