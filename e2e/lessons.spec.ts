import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { expect, test, type Playground } from './playground.ts';
import { blockStorage } from './storage-faults.ts';

const panelOf = ({ page }: Playground) => page.getByRole('region', { name: 'Lesson' });
const verdictOf = ({ page }: Playground) => page.getByRole('status', { name: 'Exercise status' });
const goTo = (playground: Playground, step: string) =>
  panelOf(playground).getByRole('navigation').getByRole('button', { name: step }).click();

const TAKE_THREE =
  'const start = 1;\nconst squares = sc.range(start, start + 4000, 1, 4).map((n) => n * n);\nconsole.log(await squares.take(3));';
const OWN_LESSON = readFileSync('e2e/formats/v1/lesson.md', 'utf8');

async function openLessonFile(playground: Playground, text: string) {
  await playground.button('Lessons').click();
  await playground.pickFiles('Open a lesson file', { 'own.md': text });
}

test('a student reads, predicts and solves, and finds it all again after a reload', async ({ playground, page }) => {
  const panel = panelOf(playground);
  await playground.open('');
  await playground.button('Lessons').click();
  await playground.dialog.getByRole('button', { name: '1. Laziness' }).click();
  await expect(panel).toContainText('only a recipe');
  await playground.button('Next: predict').click();
  await expect(playground.output).not.toContainText('doubling');
  await playground.afterRun(() => playground.button('3 times: the whole first partition').click());
  await expect(panel).toContainText('Not quite.');
  await expect(playground.output).toContainText('doubling 1');
  await playground.button('Ask again').click();
  await expect(playground.lineage).toContainText('Make your prediction');

  await playground.afterRun(() => playground.button('Next: exercise').click());
  await expect(verdictOf(playground)).toHaveText('1 of 3 pass');
  await expect(panel).toContainText('(now 4,000)');
  await panel.getByText('Solution', { exact: true }).click();
  await playground.afterRun(() => playground.button('Try the solution').click());
  await expect(panel.getByRole('img', { name: 'Passed' })).toHaveCount(3);
  await expect(playground.button('Exercise done')).toBeHidden();
  await playground.afterRun(() => playground.button('Back to my code').click());

  await playground.paste(`${TAKE_THREE}\nthrow new Error('not yet, since this program fails at its very end');`);
  await playground.run('Failed');
  await expect(verdictOf(playground)).toHaveText('See the error in Output');
  await playground.paste(TAKE_THREE);
  await playground.run();
  await expect(verdictOf(playground)).toHaveText('Solved!');
  await playground.button('Next lesson').click();
  await expect(panel).toContainText('Jobs, stages and tasks');

  await page.reload();
  await playground.button('Lessons').click();
  await playground.dialog.getByRole('button', { name: '1. Laziness solved' }).click();
  await expect(panel).toContainText('only a recipe');
  await goTo(playground, 'Exercise');
  await expect(verdictOf(playground)).toHaveText('Solved!');
});

test('a link opens a lesson in Python, and the language can be changed', async ({ playground, page }) => {
  await playground.visit('#lesson=sorting&lang=python');
  await goTo(playground, 'Predict');
  await playground.afterRun(() => playground.button('Three').click());
  await expect(panelOf(playground)).toContainText('Right.');
  await expect(playground.status).toContainText('3 jobs');
  await page.getByRole('combobox', { name: 'Language' }).selectOption('TypeScript');
  await expect(playground.editor).toContainText('const scores');
  await expect(playground.button('Two')).toBeVisible();
});

test('with storage blocked, an exercise keeps what was typed', async ({ playground, page }) => {
  await page.addInitScript(blockStorage);
  page.on('dialog', (dialog) => dialog.accept());
  await playground.visit('#lesson=laziness');
  await playground.afterRun(() => goTo(playground, 'Exercise'));
  await playground.paste(TAKE_THREE);
  await expect(playground.notice).toContainText('storage is blocked');
  await goTo(playground, 'Predict');
  await expect(playground.editor).toContainText('doubling');
  await goTo(playground, 'Exercise');
  await expect(verdictOf(playground)).toHaveText('Solved!');
});

test('a teacher opens a file and shares it, and a mistake is reported by line', async ({ playground, page }) => {
  await playground.open('');
  await openLessonFile(playground, OWN_LESSON.replace('## Hint', '## Clue'));
  const line = OWN_LESSON.split('\n').indexOf('## Hint') + 1;
  await expect(playground.notice).toContainText(`own.md, line ${line}: “Clue” is not a section.`);

  await openLessonFile(playground, `\ufeff${OWN_LESSON.replaceAll('\n', '\r\n')}`);
  await playground.button('Share this lesson').click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.evaluate(() => localStorage.clear());
  await playground.visit(new URL(link).hash);
  await expect(panelOf(playground)).toContainText('<img src=x onerror=alert(1)> and [this](javascript:alert(1)) stay');
  await expect(panelOf(playground).getByRole('link')).toHaveText(['a link']);

  await playground.visit(new URL(link).hash.slice(0, 200));
  await expect(playground.notice).toContainText('This lesson is damaged');
});

for (const version of ['v1']) {
  const read = (name: string) => readFileSync(`e2e/formats/${version}/${name}`, 'utf8');

  test(`a lesson's link of ${version} opens whole`, async ({ playground, page }) => {
    await playground.visit(read('lesson-link.txt').trim());
    await playground.afterRun(() => goTo(playground, 'Exercise'));
    await playground.paste(`console.log(await sc.range(0, 6, 1, 2).cache().count(), sc.getConf().get('spark.own'));`);
    await playground.run();
    await expect(playground.output).toHaveText('6 a=b');
    await expect(verdictOf(playground)).toHaveText('6 of 7 pass');
    await playground.button('Share this lesson').click();
    const saving = page.waitForEvent('download');
    await playground.button('Download lesson file').click();
    expect(await readFile(await (await saving).path(), 'utf8')).toBe(read('lesson.md'));
  });
}
