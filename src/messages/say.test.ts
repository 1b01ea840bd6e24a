import { expect, test } from 'vitest';
import { message, verbatim } from '../engine/events/message.ts';
import { say } from './say.ts';

test('a message is worded with its arguments', () => {
  expect(say(message('faults.noExecutor', { executor: 7 }))).toBe('A fault had no effect: there is no executor 7.');
  expect(say(verbatim('data/a.txt'))).toBe('data/a.txt');
});

test.each([
  [{ code: 'files.later', args: { path: 'a.csv' } }, 'files.later a.csv'],
  [{ code: 'constructor.name' }, 'constructor.name'],
  [{ code: 'files.toString' }, 'files.toString'],
  [{ code: 'run.outputLimit' }, 'run.outputLimit'],
])('%j, which the catalogue cannot word, is shown as it came', (unknown, shown) => {
  expect(say(unknown)).toBe(shown);
});
