import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test, type Playground } from './playground.ts';

const released = (name: string) => readFileSync(`e2e/formats/lessons-v3/${name}`);
const TEACHERS = released('teacher.md').toString();
const SETUP = "const shortest = 1;\nconst words = sc.textFile('words.txt').filter((w) => w.length >= shortest);\n";
const COUNTS = '// Exercise 1\nconst counts = words.map((w) => [w, 1]).reduceByKey((a, b) => a + b);\n';
const LAST = '// Exercise 2\nconst last = (n) => words.top(n);\n';

const verdictOf = ({ page }: Playground) => page.getByRole('status', { name: 'Exercise status' });
const linkIn = async ({ dialog }: Playground) =>
  new URL(await dialog.getByRole('textbox', { name: 'Link' }).inputValue()).hash;

async function downloaded(playground: Playground, button: string): Promise<Buffer> {
  const saving = playground.page.waitForEvent('download');
  await playground.button(button).click();
  return readFile(await (await saving).path());
}

async function expectAccessible({ page }: Playground) {
  expect((await new AxeBuilder({ page }).include('dialog').analyze()).violations).toEqual([]);
}

test('a teacher writes and gives out, and a student checks, shares and hands in', async ({ playground, page }) => {
  await playground.open('');
  await playground.openFile('lab.md', TEACHERS);
  const text = page.getByRole('textbox', { name: 'The assignment’s text' });
  await text.fill(TEACHERS.replace('same last(1)', 'avoids groupbykey'));
  await expect(playground.dialog.getByRole('alert')).toContainText('Write “groupByKey”');
  await text.fill(TEACHERS.replace('Count each word.', 'Count $n$ words.'));
  await page.reload();
  await playground.button('Share').click();
  await expect(playground.dialog).toContainText('This holds solutions');
  await playground.button('Close').click();
  await playground.button('Assignment').click();
  const preview = page.getByRole('region', { name: 'What students see' });
  await expect(preview.locator('math')).toBeVisible();
  await expect(preview).not.toContainText(/reduceByKey|Right for two/);
  await expectAccessible(playground);
  await playground.button('2. Give out').click();
  const link = await linkIn(playground);

  await playground.visit(link);
  await playground.button('Next: exercise').click();
  await expect(verdictOf(playground)).toHaveText(/of 3 pass/);
  await playground.paste(SETUP + COUNTS.replace('[w, 1]', '[w, 2]') + LAST);
  await playground.run();
  await expect(page.getByRole('list', { name: 'Checks' })).toContainText('found ["tea", 4], expected ["tea", 2]');
  await playground.visit(link);
  await expect(playground.editor).toContainText('[w, 2]');

  await playground.paste(SETUP + COUNTS + LAST);
  await playground.button('Share').click();
  const shared = await linkIn(playground);
  await page.evaluate(() => localStorage.clear());
  await playground.visit(shared);
  await playground.button('Next: exercise').click();
  await expect(verdictOf(playground)).toHaveText('Solved!');
  await playground.button('Hand in').click();
  await page.getByRole('textbox', { name: 'Your name and student number' }).fill('李雷 007');
  const handIn = await downloaded(playground, 'Download hand-in');
  await playground.button('Close').click();
  await playground.openFile('mine.shuffleboard', handIn);
  await expect(page).toHaveTitle(/^李雷 007/);
  await page.reload();
  await expect(page.getByRole('region', { name: 'Lesson' })).toContainText('第一次作业');
  await expect(playground.editor).toContainText('words.top(n)');
});

test('an assignment that is too large for a link is kept in the browser', async ({ playground, page }) => {
  const numbers = Array.from({ length: 9000 }, (_, at) => (at * at * 7919) % 1_000_003).join('\n');
  const large = released('student.md')
    .toString()
    .replace('## Expected', `### more.txt\n\`\`\`\n${numbers}\n\`\`\`\n## Expected`);
  await playground.open('');
  await playground.afterRun(() => playground.openFile('large.md', large));
  await playground.paste("console.log(await sc.textFile('more.txt').count());");
  await playground.run();
  await page.reload();
  await expect(playground.output).toHaveText('9000');
  await playground.button('Share this lesson').click();
  await expect(playground.dialog).toContainText('too large for a link');
});

test('a zip of hand-ins is marked on the hidden data', async ({ playground, page }) => {
  const cells = [SETUP, COUNTS, LAST].map((source) => ({ cell_type: 'code', source }));
  const texts = {
    '=cmd.ts': `${SETUP}// Exercise 1\nconst counts = [['tea', 2], ['nut', 1]];\n${LAST}`,
    'hangs.ts': `${SETUP}// Exercise 1\nwhile (true);\n${LAST}`,
    '韩梅梅.ipynb': JSON.stringify({ cells, metadata: { kernelspec: { language: 'typescript' } } }),
    'torn.ipynb': '{',
    'report.pdf': '',
    '__MACOSX/._hangs.ts': '',
  };
  const files = Object.fromEntries(Object.entries(texts).map(([name, content]) => [name, strToU8(content)]));
  const zip = zipSync({ ...files, 'inner.zip': zipSync({ 'work.shuffleboard': released('hand-in.shuffleboard') }) });
  await playground.open('');
  await playground.openFile('lab.md', TEACHERS.replace('seconds: 60', 'seconds: 10'));
  await playground.button('3. Mark').click();
  await page.getByText('Drop a folder or a zip').evaluate(
    (target, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], 'class.zip'));
      target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [...zip],
  );
  await expect(page.getByRole('status', { name: 'Marking status' })).toHaveText('Marked 5 hand-ins');
  await expect(playground.dialog).toContainText('hold no program: class/report.pdf');
  await expect(page.getByRole('region', { name: 'Commonest failures' })).toContainText('2 students · exercise 1');
  await expectAccessible(playground);

  const rows = (await downloaded(playground, 'Download marks (.csv)')).toString().split('\r\n').slice(1, -1);
  expect(rows.map((row) => row.split(',', 4).join())).toEqual([
    '"\'=cmd",0,1,1',
    '"hangs",0,1,1',
    '"李雷 007",2.5,1,3.5',
    '"torn",,,',
    '"韩梅梅",2.5,1,3.5',
  ]);
  const feedback = unzipSync(await downloaded(playground, 'Download feedback (.zip)'));
  expect(strFromU8(feedback['2-hangs.txt'])).toContain('did not end within 10 seconds');
  await page.getByTitle('Show the run of 韩梅梅, exercise 1').click();
  await expect(page.getByRole('region', { name: 'Picture of the run' })).toContainText('reduceByKey');
});
