import { expect, test } from 'vitest';
import { createConsole } from './console.ts';

test('groups indent every line, and counts go by label', () => {
  let printed = '';
  const { group, groupEnd, log, count } = createConsole((_, text) => (printed += text));
  group('stage');
  log('a\nb');
  count();
  groupEnd();
  count('task');
  count();
  expect(printed).toBe('stage\n  a\n  b\n  default: 1\ntask: 1\ndefault: 2\n');
});
