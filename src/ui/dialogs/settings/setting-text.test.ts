import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatArguments, formatConf, parseArguments, parseConf } from './setting-text.ts';

test('arguments split at spaces outside quotes', () => {
  expect(parseArguments(` in.txt  "two words" --by='a b' '' it's C:\\data`)).toEqual([
    'in.txt',
    'two words',
    '--by=a b',
    '',
    "it's",
    'C:\\data',
  ]);
});

test('any arguments survive being shown and read again', () => {
  const survives = fc.property(fc.array(fc.string({ unit: fc.constantFrom(...`a "'\\$`) })), (args) => {
    expect(parseArguments(formatArguments(args))).toEqual(args);
  });
  fc.assert(survives, { seed: 5, numRuns: 500 });
});

test('settings take both of Spark’s forms, and the first bad line is named', () => {
  const { conf, badLine } = parseConf('a.b = 1\n# note\n\nc.d  x=y\noops\ne=');
  expect({ conf, badLine }).toEqual({ conf: { 'a.b': '1', 'c.d': 'x=y', e: '' }, badLine: 5 });
  expect(parseConf(formatConf(conf))).toEqual({ conf, badLine: null });
});

test('settings may be pasted from a command, whose other flags are named', () => {
  const pasted = `--conf a.b=1 \\\n  --conf "c=x y" -c d=2 --conf=e=3\n--master local[2]\nspark.conf.set("f", "4")`;
  expect(parseConf(pasted)).toEqual({ conf: { 'a.b': '1', c: 'x y', d: '2', e: '3' }, badLine: 3 });
});
