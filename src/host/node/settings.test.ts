import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { parseCommandLine } from './flags.ts';
import { parseProperties } from './properties.ts';
import { resolveSettings } from './settings.ts';

const folder = mkdtempSync(join(tmpdir(), 'settings-'));
afterAll(() => rmSync(folder, { recursive: true }));
const own = join(folder, 'own.conf');
writeFileSync(join(folder, 'spark-defaults.conf'), 'spark.master defaults\nspark.only.defaults 1\nother 1\n');
writeFileSync(own, '\ufeffspark.master=file\r\n');
const resolve = (...words: string[]) =>
  resolveSettings(parseCommandLine(words), { SPARK_CONF_DIR: folder, MASTER: 'env' });

test('a flag outranks --conf, then the properties file, the defaults and the environment', () => {
  const sources = [['--master', 'flag'], ['-c', 'spark.master=conf'], ['--properties-file', own], []];
  const masters = sources.map((_, first) => resolve(...sources.slice(first).flat())['spark.master']);
  expect(masters).toEqual(['flag', 'conf', 'file', 'defaults']);
  expect(resolveSettings(parseCommandLine([]), { MASTER: 'env' })).toEqual({ 'spark.master': 'env' });
});

test('a properties file replaces the defaults, unless they are asked for', () => {
  expect(resolve('--properties-file', own)).toEqual({ 'spark.master': 'file' });
  expect(resolve('--properties-file', own, '--load-spark-defaults')).toEqual({
    'spark.master': 'file',
    'spark.only.defaults': '1',
  });
});

test('flags end at the program', () => {
  const line = parseCommandLine(['--driver-java-options', '-Da=b', '--name=x', 'job.py', '--help', '--nonsense']);
  expect([...line.flags]).toEqual([
    ['driver-java-options', '-Da=b'],
    ['name', 'x'],
  ]);
  expect(line.operands).toEqual(['job.py', '--help', '--nonsense']);
});

test.each([
  [['--mastr', 'local'], 'There is no flag --mastr'],
  [['--master'], '--master needs a value'],
  [['--conf', 'a'], 'needs key=value'],
  [['--properties-file', join(folder, 'none')], 'Cannot read'],
])('%j is refused', (words, message) => {
  expect(() => resolve(...words)).toThrow(message);
});

test('properties follow Java’s format', () => {
  const text = String.raw`# a comment \
  a   one two  
! another
b:x=y # no comment

c = long, \
    joined
d\ e=C:\\tmp\u00e9\\
f`;
  expect(Object.fromEntries(parseProperties(text))).toEqual({
    a: 'one two',
    b: 'x=y # no comment',
    c: 'long, joined',
    'd e': 'C:\\tmpé\\',
    f: '',
  });
});
