import { afterEach, expect, test } from 'vitest';
import { message } from '../engine/events/message.ts';
import { area, translateInto, type Area } from './area.ts';
import { chinese } from './chinese.ts';
import { say } from './say.ts';

const english = Object.entries(import.meta.glob<Record<string, Area>>('./en/*.ts', { eager: true })).map(
  ([path, exports]) => ({ name: path.slice('./en/'.length, -'.ts'.length), words: Object.values(exports)[0] }),
);
const kinds = (words: Area = {}) => Object.fromEntries(Object.entries(words).map(([key, text]) => [key, typeof text]));

afterEach(() => translateInto({}));

test('both languages have the same areas', () => {
  expect(Object.keys(chinese)).toEqual(english.map(({ name }) => name));
});

test.each(english)('Chinese has every message of $name, and choosing it changes them all', ({ name, words }) => {
  expect(kinds(chinese[name])).toEqual(kinds(words));
  translateInto(chinese);
  expect(words).toEqual(chinese[name]);
});

test('a message of the log is said in the language in force', () => {
  const started = message('stream.alreadyStarted');
  translateInto(chinese);
  expect(say(started)).toBe('StreamingContext 已经启动过了。');
  translateInto({});
  expect(say(started)).toBe('The StreamingContext has already been started.');
});

test('an area that loads after the choice follows it', () => {
  translateInto({ late: { word: '词' } });
  expect(area('late', { word: 'word' }).word).toBe('词');
});
