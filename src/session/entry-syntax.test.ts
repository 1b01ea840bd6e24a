import { expect, test } from 'vitest';
import { needsMoreLines, nextIndent } from './entry-syntax.ts';

test.each([
  ['typescript', 'rdd.map((x) => {', true],
  ['typescript', 'rdd.map((x) => {\n  return x;\n})', false],
  ['typescript', 'console.log("(") // {', false],
  ['typescript', 'oops(\n  ', false],
  ['python', 'def f(x):', true],
  ['python', 'def f(x):\n    return x', true],
  ['python', 'def f(x):\n    return x\n    ', false],
  ['python', 'rdd.map(lambda x: x)  # note:', false],
  ['python', 'query = """select', true],
  ['python', 'query = """select\n', true],
  ['python', 'query = """select\n\n1"""', false],
  ['python', 'name = "open', false],
  ['typescript', 'const query = `select\n', true],
  ['typescript', '/* a note', true],
] as const)('%s %j needs more lines: %s', (language, code, more) => {
  expect(needsMoreLines(code, language)).toBe(more);
});

test('a new line keeps the indentation, and deepens it in a block', () => {
  expect([nextIndent('if a:\n    if b:', 'python'), nextIndent('f({\n  a,', 'typescript')]).toEqual(['        ', '  ']);
});
