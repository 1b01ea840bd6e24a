import { expect, test } from 'vitest';
import { globToRegExp, withoutSlashesInBraces } from './glob.ts';

const NAMES = ['a.txt', 'b.txt', 'c.csv', 'aXtxt', 'a (1).txt', '*', '山.txt'];

test.each([
  ['*.txt', ['a.txt', 'b.txt', 'a (1).txt', '山.txt']],
  ['?.txt', ['a.txt', 'b.txt', '山.txt']],
  ['[b-c].*', ['b.txt', 'c.csv']],
  ['[!ab].*', ['c.csv', '山.txt']],
  ['{a,{b,c}}.{txt,csv}', ['a.txt', 'b.txt', 'c.csv']],
  ['* (1).txt', ['a (1).txt']],
  ['\\*', ['*']],
])('%s matches %j', (glob, matches) => {
  expect(NAMES.filter((name) => globToRegExp(glob).test(name))).toEqual(matches);
});

test.each(['[a', '{a,b', '[z-a]'])('%s is refused', (glob) => {
  expect(() => globToRegExp(glob)).toThrow(/Illegal file pattern/);
});

test('braces that hold a slash are written out, and others are left', () => {
  expect(withoutSlashesInBraces('/{x,y}/{a,b/{c,d/e}}.txt')).toEqual([
    '/{x,y}/a.txt',
    '/{x,y}/b/c.txt',
    '/{x,y}/b/d/e.txt',
  ]);
});
