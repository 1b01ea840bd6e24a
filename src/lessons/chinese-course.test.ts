import { expect, test } from 'vitest';
import { CHINESE_COURSE } from './chinese-course.ts';
import { COURSE } from './course.ts';
import { parseLesson } from './format/parse-lesson.ts';
import type { Edition } from './lesson.ts';

const proseOf = ({ text, question, exercises }: Edition) => [
  text,
  question?.text ?? [],
  question?.answer ?? [],
  ...exercises.flatMap((exercise) => [exercise.text, exercise.hint, exercise.solutionText]),
];

/** What a translation must leave as it is. */
const substanceOf = (edition: Edition) => ({
  programs: [edition.program, edition.starter, edition.solution],
  choices: edition.question?.choices.map(({ correct }) => correct),
  rules: edition.exercises.map(({ checks }) => checks.map(({ rule }) => rule)),
  paragraphs: proseOf(edition).map((blocks) => blocks.length),
  quotedCode: proseOf(edition).map(
    (blocks) => new Set(blocks.flatMap(({ text }) => text.match(/`[^`]*\([^`]*`/g) ?? [])),
  ),
});

test('every lesson has a translation, and every translation a lesson', () => {
  expect([...CHINESE_COURSE.keys()]).toEqual([...COURSE.keys()]);
});

test.each([...COURSE])('%s teaches the same in Chinese, and leaves no paragraph in English', (id, source) => {
  const [english, chinese] = [parseLesson(source), parseLesson(source, CHINESE_COURSE.get(id))];
  const editions = Object.values(chinese.editions);
  expect(editions.map(substanceOf)).toEqual(Object.values(english.editions).map(substanceOf));
  const paragraphs = editions
    .flatMap(proseOf)
    .flat()
    .filter(({ kind }) => kind !== 'code');
  const labels = editions.flatMap(({ exercises }) =>
    exercises.flatMap(({ checks }) => checks.map(({ label }) => label)),
  );
  const texts = [chinese.title, chinese.summary, chinese.group, ...labels, ...paragraphs.map(({ text }) => text)];
  expect(texts.filter((text) => !/\p{Script=Han}/u.test(text))).toEqual([]);
});
