import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuzzing } from '../../engine/fuzzing.arbitrary.ts';
import { statementsOf, withValue } from './code-text.ts';
import { differenceOf, printedDifferenceOf } from './compare.ts';

test('order counts where the solution has one, unless the rule says', () => {
  expect(differenceOf([2, 1], { unordered: [1, 2] }, {})).toBeUndefined();
  expect(differenceOf([2, 1], [1, 2], {})).toContain('the order differs');
  expect(differenceOf([2, 1], [1, 2], { isOrdered: false })).toBeUndefined();
  expect(differenceOf({ unordered: [2, 1] }, { unordered: [1, 2] }, { isOrdered: true })).toContain(
    'the order differs',
  );
  expect(differenceOf([1, 1, 2], { unordered: [1, 2] }, {})).toBe('3 items instead of 2; 1 should not be there');
});

test("a key's grouped values may come in any order, and as a list", () => {
  const grouped = { unordered: [['a', { unordered: [1, 2] }]] };
  expect(differenceOf([['a', [2, 1]]], grouped, {})).toBeUndefined();
  expect(differenceOf([['a', [2, 2]]], grouped, {})).toBeDefined();
});

test('numbers agree but for the noise of adding, or to the decimals that are asked', () => {
  expect(differenceOf(0.1 + 0.2, 0.3, {})).toBeUndefined();
  expect(differenceOf(10_000_000_001, 10_000_000_000, {})).toBeDefined();
  expect(differenceOf(4.33, 13 / 3, {})).toBeDefined();
  expect(differenceOf(4.33, 13 / 3, { decimals: 2 })).toBeUndefined();
  expect(differenceOf(4.34, 13 / 3, { decimals: 2 })).toBeDefined();
  expect(differenceOf('1', 1, {})).toBe('found "1", expected 1');
});

test('printed text counts by its words and numbers', () => {
  expect(printedDifferenceOf('List((a,1.0), (b,-2))', "[\n [ 'a', 1 ],\n [ 'b', -2 ]\n]", {})).toBeUndefined();
  expect(printedDifferenceOf('b 2', 'b -2', {})).toBeDefined();
  expect(printedDifferenceOf('1 2 3', '1 2', {})).toBeDefined();
  expect(printedDifferenceOf('b 2\na 1', 'a 1\nb 2', { isOrdered: false })).toBeUndefined();
});

test('any shuffle of an unordered answer is the same, and none with an item fewer is', () => {
  const items = fc.array(fc.tuple(fc.string({ maxLength: 1 }), fc.double({ min: -1e6, max: 1e6, noNaN: true })), {
    minLength: 1,
  });
  const cases = items.chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
  const holds = fc.property(cases, ([unordered, shuffled]) => {
    return (
      differenceOf(shuffled, { unordered }, {}) === undefined &&
      differenceOf(shuffled.slice(1), { unordered }, {}) !== undefined
    );
  });
  expect(fc.check(holds, fuzzing(200)).counterexample).toBeNull();
});

test('a script is cut only between its top-level statements, and loses nothing', () => {
  const statements = [
    'a = (1,\n2)\n',
    '# why\n@cache\ndef f():\n    x = """\ny = 1\n"""\n',
    '\nif a:\n    b = 1\nelse:\n    b = 2\n',
    'c = 1 + \\\n2',
  ];
  expect(statementsOf(statements.join(''), 'python')).toEqual(statements);
  const isWhole = fc.property(
    fc.string({ unit: fc.constantFrom(...'a=(\n )"#.') }),
    (code) => statementsOf(code, 'python').join('') === code,
  );
  expect(fc.check(isWhole, fuzzing(500)).counterexample).toBeNull();
});

test('a variable gets its other value, and later lines keep their numbers', () => {
  const code = '// const ks = 0\nconst ks: string[] = [\n  "a]", // one\n];\nf(ks);';
  expect(withValue(code, 'ks', '["b"]', 'typescript')).toBe('// const ks = 0\nconst ks: string[] = ["b"]\n\n;\nf(ks);');
  expect(withValue('ks = load()', 'ks', '1', 'python')).toBeUndefined();
});
