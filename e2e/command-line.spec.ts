import { expect, test } from '@playwright/test';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { zipSync } from 'fflate';
import { COMMAND } from './open-command.ts';

/** Stands in for Spark: prints its arguments, leaves a log if there is a folder for one, and fails with 3. */
const MOCK_SUBMIT = `#!${process.execPath}
const fs = require('node:fs');
console.log(JSON.stringify(process.argv.slice(2)));
if (fs.existsSync('spark-events')) fs.writeFileSync('spark-events/app 1', '');
if (process.argv.includes('wait')) setTimeout(() => {}, 60_000);
else process.exit(3);`;

const here = (...parts: string[]) => test.info().outputPath('my work', ...parts);

test.beforeEach(() => void mkdirSync(here()));

/** Its PATH holds nothing but what a test puts in bin. */
const options = () => ({ cwd: here(), env: { PATH: here('bin') } });

function shuffleboard(args: string[], input = '') {
  return spawnSync(process.execPath, [COMMAND, ...args], { ...options(), input, encoding: 'utf8' });
}

function installMock() {
  mkdirSync(here('bin'));
  writeFileSync(here('package.json'), '{}');
  writeFileSync(here('bin/spark-submit'), MOCK_SUBMIT, { mode: 0o755 });
}

test('--help and --version answer, and a mistake says what to do', () => {
  const { version } = JSON.parse(readFileSync(join(import.meta.dirname, '../package.json'), 'utf8'));
  expect(shuffleboard(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(shuffleboard(['submit', '--name', 'x', '-h'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('your own rights'),
  });
  writeFileSync(here('job.ts'), 'console.log(1);');
  for (const [line, message] of [
    ['sumbit', "There is no command 'sumbit'"],
    ['submit --master yarn job.py', 'pip install pyspark'],
    ['submit --master yarn job.ts', 'write the program in Python'],
    ['submit --master mesos://127.0.0.1:1 job.py', 'dropped Mesos'],
    ['submit --master yarn --trace t job.py', '--trace needs a local run'],
    ['submit --deploy-mode cluster job.ts', 'not compatible'],
    ['submit --trace job.ts job.ts', 'is not a trace'],
    ['open job.ts', 'neither a Spark event log'],
    ['submit --files none job.ts', '--files names none'],
    ['open none', 'There is no file'],
  ]) {
    expect(shuffleboard(line.split(' ')), line).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  }
  expect(readFileSync(here('job.ts'), 'utf8')).toBe('console.log(1);');
});

for (const master of ['spark://127.0.0.1:1', 'yarn', 'k8s://https://127.0.0.1:1']) {
  test(`${master} is handed over with the same words, and with logging on`, () => {
    installMock();
    const words = ['--master', master, '--py-files', 'a.py,b.zip', '--queue', 'q', 'job.py', '--help', '$(x) y'];
    const { status, stdout, stderr } = shuffleboard(['submit', ...words]);
    const logging = ['enabled=true', 'logBlockUpdates.enabled=true', `dir=${pathToFileURL(here('spark-events'))}`];
    expect(JSON.parse(stdout)).toEqual([
      ...logging.flatMap((setting) => ['--conf', `spark.eventLog.${setting}`]),
      ...words,
    ]);
    expect(status).toBe(3);
    expect(stderr).toContain(`shuffleboard open '${here('spark-events', 'app 1')}'`);
  });
}

test('the hand-over keeps the user’s log folder, and gives a remote driver none of ours', () => {
  installMock();
  writeFileSync(here('own.conf'), 'spark.master yarn\nspark.eventLog.dir hdfs:///logs\n');
  const own = shuffleboard(['submit', '--properties-file', 'own.conf', 'job.py']).stdout;
  expect(own).toContain('spark.eventLog.enabled=true');
  expect(own).not.toContain('spark.eventLog.dir');
  const remote = shuffleboard(['submit', '--master', 'yarn', '--deploy-mode', 'cluster', 'job.py']);
  expect(remote.stdout).not.toContain('eventLog');
  expect(remote.stderr).toContain('set spark.eventLog.dir');
});

test('the hand-over streams output, and passes a signal on', async () => {
  installMock();
  const run = spawn(process.execPath, [COMMAND, 'submit', '--master', 'yarn', 'job.py', 'wait'], options());
  await once(run.stdout, 'data');
  run.kill('SIGTERM');
  expect((await once(run, 'close'))[0]).toBe(143);
});

test('the shell keeps its variables, joins unfinished lines and goes on after an error', () => {
  const input = 'const numbers = sc.parallelize([\n1, 2, 3]);\nnothing\nnumbers.sum()\nsc.appName\n:quit\n1';
  expect(shuffleboard(['shell', '--name', 'Mine'], input)).toMatchObject({
    stdout: "6\n'Mine'\n",
    stderr: expect.stringContaining('nothing is not defined'),
    status: 1,
  });
});

test('the Python shell takes blocks, and shows values as Python does', () => {
  const input = 'def double(n):\n    return 2 * n\n\nsc.parallelize(["a"]).map(double).collect()\n';
  expect(shuffleboard(['shell', '--lang', 'python'], input)).toMatchObject({ stdout: "['aa']\n", status: 0 });
});

test('--py-files and --files reach the driver and its tasks', () => {
  mkdirSync(here('lib'));
  writeFileSync(here('lib/first.py'), 'def shout(text): return text.upper()');
  writeFileSync(
    here('lib/more.zip'),
    zipSync({ 'second/__init__.py': Buffer.from('def read(path): return open(path).read()') }),
  );
  writeFileSync(here('lib/word.txt'), 'hello');
  const program = `import first, second
from pyspark import SparkFiles
print(sc.parallelize(["word.txt"]).map(SparkFiles.get).map(second.read).map(first.shout).collect())`;
  writeFileSync(here('job.py'), program);
  const flags = ['--py-files', 'lib/f*.py,lib/more.zip', '--files', 'lib/*.txt'];
  expect(shuffleboard(['submit', ...flags, 'job.py'])).toMatchObject({ stdout: "['HELLO']\n", stderr: '', status: 0 });
});

test('PYTHONPATH reaches the driver and its tasks, and does not hide our pyspark', () => {
  mkdirSync(here('lib/pyspark'), { recursive: true });
  writeFileSync(here('lib/pyspark/__init__.py'), 'raise ImportError');
  writeFileSync(here('lib/loud.py'), 'def shout(text): return text.upper()');
  writeFileSync(here('job.py'), 'import loud, pyspark.sql\nprint(sc.parallelize(["a"]).map(loud.shout).collect())');
  const run = spawnSync(process.execPath, [COMMAND, 'submit', 'job.py'], { cwd: here(), env: { PYTHONPATH: 'lib' } });
  expect(`${run.stdout}${run.stderr}`).toBe("['A']\n");
});
