import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tokenise, tokeniseLines } from './tokenise.ts';

test('colouring never changes the text', () => {
  const codes = fc.array(fc.constantFrom(...'a1 .\n"\'`\\#/*', 'if', '"""')).map((parts) => parts.join(''));
  const keepsText = fc.property(codes, fc.constantFrom('typescript', 'python'), (code, language) => {
    expect(tokeniseLines(code, language).map((line) => line.map(({ text }) => text).join(''))).toEqual(
      code.split('\n'),
    );
  });
  fc.assert(keepsText, { seed: 3, numRuns: 500 });
});

test('strings and comments hide what is inside them', () => {
  const coloured = tokenise('if x2.in("# no", 3): # "if"', 'python').filter(({ kind }) => kind !== 'plain');
  expect(coloured.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    'keyword if',
    'string "# no"',
    'number 3',
    'comment # "if"',
  ]);
});
