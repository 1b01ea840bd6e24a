// The native interpreter. What needs a real one is skipped where `python3` is not 3.10 to 3.14.
import { expect, test } from '@playwright/test';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';

const PYTHON = process.env.NATIVE_PYTHON ?? 'python3';
const SUBMIT = [join(import.meta.dirname, '../dist/cli/shuffleboard.js'), 'submit', '--master', 'local[2]'];

function command(code: string, env: Record<string, string> = {}, flags: string[] = []) {
  const cwd = test.info().outputPath();
  writeFileSync(join(cwd, 'main.py'), code);
  const options = { cwd, env: { ...process.env, PYSPARK_PYTHON: PYTHON, ...env }, encoding: 'utf8' as const };
  return [process.execPath, [...SUBMIT, ...flags, 'main.py'], options] as [string, string[], typeof options];
}

test('an interpreter that is missing, or is not Python, is named with its setting', () => {
  const missing = spawnSync(...command('', {}, ['--conf', 'spark.pyspark.python=no-such-python']));
  expect([missing.status, missing.stderr]).toEqual([
    1,
    expect.stringContaining('spark.pyspark.python names no-such-python, which was not found'),
  ]);
  const other = spawnSync(...command('', { PYSPARK_PYTHON: process.execPath }));
  expect(other.stderr).toMatch(/PYSPARK_PYTHON names .*, which exited with code 1 before it was ready/);
});

test.describe('with a real interpreter', () => {
  test.skip(!/ 3\.1[0-4]\./.test(spawnSync(PYTHON, ['-V'], { encoding: 'utf8' }).stdout ?? ''), `needs ${PYTHON}`);

  test('every module imports, and hides an installed PySpark', () => {
    mkdirSync(test.info().outputPath('installed/pyspark'), { recursive: true });
    writeFileSync(test.info().outputPath('installed/pyspark/__init__.py'), 'raise SystemExit(9)');
    const code = `
import importlib, pkgutil, pyspark
for module in pkgutil.walk_packages(pyspark.__path__, "pyspark."):
    if not module.name.startswith("pyspark._runtime"):
        importlib.import_module(module.name)
print(sc.range(4).sum())`;
    expect(spawnSync(...command(code, { PYTHONPATH: 'installed' }))).toMatchObject({ stderr: '', stdout: '6\n' });
  });

  test('threads share the gateway, a child prints in turn, and the trace has names and prints', () => {
    const code = `
import subprocess, sys
from concurrent.futures import ThreadPoolExecutor
numbers = sc.range(4)
print(list(ThreadPoolExecutor(4).map(lambda n: numbers.map(lambda x: x * n).sum(), range(5))))
subprocess.run([sys.executable, "-c", "print('child')"])
print("last")`;
    const { stdout } = spawnSync(...command(code, {}, ['--trace', 'trace.jsonl']));
    expect(stdout).toBe('[0, 6, 12, 18, 24]\nchild\nlast\n');
    expect(readFileSync(test.info().outputPath('trace.jsonl'), 'utf8')).toMatch(/"name":"numbers"[^]*child/);
  });

  test('a task that kills its interpreter fails, and the next has a new one', () => {
    const code = `
import os
try:
    sc.range(1, numSlices=1).foreach(lambda _: os._exit(7))
except Exception as error:
    print("exited with code 7" in str(error))
print(sc.range(8, numSlices=4).count())
os._exit(3)`;
    const { status, stdout, stderr } = spawnSync(...command(code));
    expect([status, stdout]).toEqual([1, 'True\n8\n']);
    expect(stderr).toContain('The Python interpreter died: it exited with code 3.');
  });

  test('no interpreter outlives a command that is killed', async () => {
    const code = `
import socket, sys
def spin(port):
    line = socket.create_connection(("127.0.0.1", port))
    while True:
        pass
sc.parallelize([int(sys.argv[1])], 1).foreach(spin)`;
    const server = createServer();
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const [node, args, options] = command(code);
    const child = spawn(node, [...args, String((server.address() as AddressInfo).port)], options);
    const [line] = await once(server, 'connection');
    child.kill('SIGKILL');
    await expect.poll(() => line.on('error', () => {}).resume().destroyed).toBe(true);
    server.close();
  });
});
