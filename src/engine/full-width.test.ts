import { expect, test } from 'vitest';
import { runProgram } from '../host/node/run-program.ts';
import type { Language } from '../session/run-request.ts';

const PATHS = { typescript: 'main.ts', python: 'main.py', scala: 'main.scala' };
const run = (language: Language, code: string) => runProgram(code, { language, path: PATHS[language] });

/** Full-width punctuation where each language allows it. */
const FIRST_LINES = {
  typescript: "const 词: string[] = '甲，乙'.split(/[，。]/); // 切分（中文）",
  python: '词 = "甲，乙".split("，")  # 切分（中文）',
  scala: 'val 词 = s"${List(1, 2).mkString("，")}。" // 切分（中文）',
};

test.each<[Language, string, string, string]>([
  ['typescript', 'console.log(1，2);', '，', ','],
  ['typescript', 'console.log（词）;', '（', '('],
  ['typescript', 'console.log("甲”);', '”', '"'],
  ['typescript', 'const n: number = 词。length;', '。', '.'],
  ['python', 'for x in 词：\n    pass', '：', ':'],
  ['python', 'print("甲”)', '”', '"'],
  ['python', 'print(词【0】)', '【', '['],
  ['python', 'n =\u30001', '\u3000', ' '],
  ['scala', 'println(“甲”)', '“', '"'],
  ['scala', 'println(1）', '）', ')'],
  ['scala', 'println(1 ＋ 2)', '＋', '+'],
])('%s names the punctuation in %s', async (language, line, character, plain) => {
  const { error } = await run(language, `${FIRST_LINES[language]}\n${line}\n`);
  expect(error?.site?.line).toBe(2);
  expect(error?.message).toContain(`'${character}' on line 2 is full-width punctuation`);
  expect(error?.message).toContain(`Write '${plain}' instead`);
});

test.each<Language>(['typescript', 'python', 'scala'])('%s does not blame strings and comments', async (language) => {
  const { error } = await run(language, `${FIRST_LINES[language]}\n)\n`);
  expect(error?.site?.line).toBe(2);
  expect(error?.message).not.toContain('full-width');
});

test('SQL names the character and its line in the query', async () => {
  const { error } = await run('typescript', "await spark.sql(`select '甲，乙' -- 注释：\nfrom range(1，2)`);");
  expect(error?.message).toContain("[PARSE_SYNTAX_ERROR] Syntax error: '，' on line 2 is full-width punctuation");
});
