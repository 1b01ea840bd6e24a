import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from './playground.ts';

const FOLDER = 'src/content/examples';
const examples: { id: string; title: string }[] = JSON.parse(readFileSync(`${FOLDER}/index.json`, 'utf8'));

test('a first visit shows a word count that has already run', async ({ playground }) => {
  await playground.visit();
  await expect(playground.output).toContainText('run 4');
  await expect(playground.lineage).toContainText('counts');
});

test.describe(() => {
  // Monaco draws only the lines that are in view.
  test.use({ viewport: { width: 1440, height: 1600 } });

  test('every TypeScript example runs, and the editor finds no fault in it', async ({ playground, page }) => {
    test.slow();
    const faults = page.locator('.squiggly-error, .squiggly-warning');
    await playground.open('');
    await page.getByRole('switch', { name: 'Auto-run' }).uncheck();
    await playground.monacoLoaded();
    for (const { id, title } of examples.filter(({ id }) => existsSync(`${FOLDER}/${id}.ts`))) {
      await test.step(id, async () => {
        await playground.runExample(title, readFileSync(`${FOLDER}/${id}.ts`, 'utf8'));
        await expect(playground.output).not.toBeEmpty();
        await expect(playground.lineage.getByText(/^(Stage|\d+ stages|Event time)/).first()).toBeAttached();
        // One deliberate error shows when the check has been made.
        await playground.paste(`${readFileSync(`${FOLDER}/${id}.ts`)}sc.noSuchMethod();`);
        await expect(faults.first()).toBeAttached();
        expect.soft(await faults.count()).toBe(1);
      });
    }
  });
});
