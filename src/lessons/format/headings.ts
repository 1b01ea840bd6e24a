// What a `##` heading can name, in English or in Chinese.
const CHINESE = {
  Program: '程序',
  Predict: '预测',
  Answer: '答案',
  Setup: '准备',
  Data: '数据',
  'Hidden data': '隐藏数据',
  Expected: '预期结果',
  Exercise: '练习',
  Starter: '初始代码',
  Checks: '检查',
  'Hidden checks': '隐藏检查',
  Hint: '提示',
  Solution: '解答',
};

export type SectionName = keyof typeof CHINESE;

export const SECTION_NAMES = Object.keys(CHINESE) as SectionName[];

export interface Heading {
  name: SectionName;
  /** These are an exercise's. */
  number?: number;
  title?: string;
  points?: number;
}

const EXERCISE = /^(?:exercise\b|练习(?![^\s\d:：(（])) *(\d{0,3})[ .:：、]*(.*)$/i;
const POINTS = /[(（] *(\d{1,4}(?:\.\d{1,2})?) *(?:points?|pts?|marks?|分) *[)）]$/i;

/** For example `Checks`, or `Exercise 2: Top words (5 points)`. */
export function readHeading(text: string): Heading | undefined {
  const [, number, rest] = EXERCISE.exec(text) ?? [];
  if (rest !== undefined) {
    const points = POINTS.exec(rest)?.[1];
    return {
      name: 'Exercise',
      title: rest.replace(POINTS, '').trim(),
      ...(number && { number: Number(number) }),
      ...(points && { points: Number(points) }),
    };
  }
  const name = SECTION_NAMES.find((known) => [known.toLowerCase(), CHINESE[known]].includes(text.toLowerCase()));
  return name && { name };
}
