import fc from 'fast-check';
import { expect, test } from 'vitest';
import { replaceLineMagics, sqlStatements } from './magics.ts';

const marked = (text: string) => replaceLineMagics(text, ({ name }) => `<${name}>`);

test.each([
  'a = (1\n% b)',
  'a = 1 \\\n%b',
  's = """\n!ls\n%time\n"""',
  'a != b',
  '    # why\nif a:\n    b',
  'cat = 1',
  'ls - 1',
  '# why?',
  'f(a,\n  b = %c)',
])('Python is left alone: %j', (code) => expect(marked(code)).toBe(code));

test("a command's quotes and brackets do not hide the next", () => {
  expect(marked("!echo it's (\nif a:\n  %time b\nc = !ls\nlen?")).toBe('<!>\nif a:\n  <time>\n<!>\n<?>');
});

test('every line keeps its number', () => {
  const piece = fc.constantFrom('!a', '%b', '\\', '\n', '"""', '(', ')', ' ', 'c', '=');
  const code = fc.array(piece).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(code, (text) => void expect(marked(text).split('\n')).toHaveLength(text.split('\n').length)),
    { seed: 1 },
  );
});

test('semicolons in strings and comments end no statement', () => {
  expect(sqlStatements("SELECT 'a\\';' /* ; */;;\n-- it's; over\n")).toEqual(["SELECT 'a\\';' /* ; */"]);
});
