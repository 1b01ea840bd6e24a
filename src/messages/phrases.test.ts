import { afterEach, beforeEach, expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';
import type { Language } from '../session/run-request.ts';
import { translateInto } from './area.ts';
import { chinese } from './chinese.ts';
import { sayPhrased } from './say.ts';

const PATHS = { typescript: 'main.ts', python: 'main.py', scala: 'main.scala' };
const run = (language: Language, code: string) => runProgram(code, { language, path: PATHS[language] });

beforeEach(() => translateInto(chinese));
afterEach(() => translateInto({}));

test.each<[Language, string, string]>([
  ['typescript', 'await sc.range(0, 2).reduceByKey((a, b) => a).count();', 'reduceByKey 需要 [key, value] 键值对'],
  ['typescript', 'const a = sc.range(0, 2); await a.map(() => a).count();', '它只存在于驱动器上，不能在任务中使用。'],
  ['python', 'sc.range(2).mapPartitions(lambda records: None).count()', '传给 mapPartitions 的函数返回了 None'],
  ['python', 'print "a"', '这看起来是 Python 2，Spark 已不再支持。在 Python 3 中，请把 print x 写成 print(x)。'],
  ['python', 'spark.sql("select id, count(*) from range(2)")', '[MISSING_GROUP_BY] 查询中既有聚合又有普通列 "id"'],
  ['scala', 'val a = <a/>', 'Shuffleboard 的 Scala 不支持'],
  ['scala', 'sc.textFile("nowhere/a.txt").count()', 'Input path does not exist: nowhere/a.txt\n文件夹 '],
])('in %s, %s is explained in Chinese, and its own text stays English', async (language, code, explanation) => {
  const { error } = await run(language, code);
  expect(sayPhrased(error!)).toContain(explanation);
  expect(error!.message).not.toMatch(/\p{Script=Han}/u);
  translateInto({});
  expect(sayPhrased(error!)).toBe(error!.message);
});

test('a program that catches an error reads English, and what it adds stays as it is', async () => {
  const { output, error } = await run(
    'typescript',
    'try { sc.parallelize(7); } catch ({ message }) { console.log(message); throw new Error(`Mine: ${message}`); }',
  );
  expect(output).toBe('parallelize needs an array or another iterable, but was given 7.\n');
  expect(sayPhrased(error!)).toBe('Mine: parallelize 需要数组或其他可迭代对象，但传入的是 7。');
});

test('a phrase that the catalogue does not know is left in English', () => {
  const phrases = ['errors/rdd.later', 'constructor.name', 'toolbar.executorCount'].map((code) => ({
    code,
    args: {},
    text: 'It broke',
  }));
  expect(sayPhrased({ message: 'It broke.', phrases })).toBe('It broke.');
});
