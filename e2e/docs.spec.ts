// Runs the programs in the manual. Comments that end a program are what it prints; `ts fragment` is not a program.
import { expect, test } from '@playwright/test';
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const ROOT = join(import.meta.dirname, '..');
const pages = ['README.md', ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`)];

for (const page of pages.filter((name) => name.endsWith('.md'))) {
  const text = readFileSync(join(ROOT, page), 'utf8');

  test(`the links of ${page} lead somewhere`, () => {
    const paths = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => path);
    expect(paths.filter((path) => !existsSync(join(ROOT, dirname(page), path)))).toEqual([]);
  });

  for (const { 1: language, 2: code, index } of text.matchAll(/^```(ts|python|scala)\n([^]*?)^```$/gm)) {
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
