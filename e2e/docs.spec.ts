// Runs the programs in the manual. Comments that end a program are what it prints; `ts fragment` is not a program.
import { expect, test } from '@playwright/test';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const ROOT = join(import.meta.dirname, '..');
const pages = [
  'README.md',
  'README.zh-CN.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
];

const anchorsOf = (file: string) =>
  [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

for (const page of pages.filter((name) => name.endsWith('.md'))) {
  const text = readFileSync(join(ROOT, page), 'utf8');

  test(`the links of ${page} lead to files and headings, and its paths to files`, () => {
    const links = [...text.replace(/`.*?`/g, '').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(
      ([, path, anchor]) => {
        const target = path ? join(ROOT, dirname(page), path) : join(ROOT, page);
        return !(existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)));
      },
    );
    const paths = [...text.matchAll(/[` ]((?:src(?!\/main\/scala)|e2e|bench|docs)\/[\w./-]+)`/g)].map(
      ([, path]) => path,
    );
    expect([...links.map(([link]) => link), ...paths.filter((path) => !existsSync(join(ROOT, path)))]).toEqual([]);
  });

  for (const { 1: language, 2: code, index } of text.matchAll(
    /^````[^]*?^````$|^```(ts|python|scala)\n([^]*?)^```$/gm,
  )) {
    // Four backticks quote a whole Markdown file.
    if (!language) continue;
    test(`the program at ${page}:${text.slice(0, index).split('\n').length} runs`, async () => {
      const cwd = test.info().outputPath();
      const program = `main.${language === 'python' ? 'py' : language}`;
      writeFileSync(join(cwd, program), code);
      cpSync(join(ROOT, 'src/content/data'), join(cwd, 'data'), { recursive: true });
      const command = [join(ROOT, 'dist/cli/shuffleboard.js'), 'submit', '--master', 'local[2]', program];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, command, { cwd });
      const printed = /(?:\n(?:\/\/|#) .*)+\n$/.exec(code)?.[0].replace(/^(?:\/\/|#) /gm, '');
      expect({ stdout: stdout.trim(), stderr }).toEqual({ stdout: printed?.trim() ?? expect.any(String), stderr: '' });
    });
  }
}
