import { afterEach, expect, test } from 'vitest';
import { message } from '../engine/events/message.ts';
import { area, translateInto, type Area } from './area.ts';
import { chinese } from './chinese.ts';
import { withPhrases } from './phrases.ts';
import { say } from './say.ts';

type Phrasebook = Record<string, () => string>;

const english = Object.entries(import.meta.glob<Record<string, Area>>('./en/*.ts', { eager: true })).map(
  ([path, exports]) => ({ name: path.slice('./en/'.length, -'.ts'.length), words: Object.values(exports)[0] }),
);
const phrasebooks = Object.entries(
  import.meta.glob<Phrasebook>('./en/errors/*.ts', { eager: true, import: 'errors' }),
).map(([path, errors]) => ({ name: path.slice('./en/'.length, -'.ts'.length), errors }));
const kinds = (words: Area = {}) => Object.fromEntries(Object.entries(words).map(([key, text]) => [key, typeof text]));

afterEach(() => translateInto({}));

test('both languages have the same areas', () => {
  expect(Object.keys(chinese).sort()).toEqual([...english, ...phrasebooks].map(({ name }) => name).sort());
});

test.each(english)('Chinese has every message of $name, and choosing it changes them all', ({ name, words }) => {
  expect(kinds(chinese[name])).toEqual(kinds(words));
  translateInto(chinese);
  expect(words).toEqual(chinese[name]);
});

test.each(phrasebooks)('Chinese has every error of $name, with the same arguments', ({ name, errors }) => {
  const inEnglish = Object.entries(errors).map(([key, word]) => {
    const { args } = withPhrases(word()).phrases!.find(({ code }) => code === `${name}.${key}`)!;
    // Chinese has no articles.
    return [key, new Set(Object.keys(args).filter((argument) => argument !== 'article'))];
  });
  const inChinese = Object.entries(chinese[name]).map(([key, text]) => [
    key,
    new Set(String(text).match(/(?<=\{)\w+(?=\})/g)),
  ]);
  expect(Object.fromEntries(inChinese)).toEqual(Object.fromEntries(inEnglish));
});

test('Python names every error of its area, and no other', () => {
  const sources = import.meta.glob<string>('../python/**/*.py', { eager: true, query: '?raw', import: 'default' });
  // The hints for Python 2 are rows of a table.
  const used = Object.values(sources)
    .join()
    .match(/(?<=(?:\bphrase|r".*": |remedy = )\(\s*")\w+(?=")/g);
  expect(new Set(used)).toEqual(new Set(Object.keys(chinese['errors/python'])));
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
