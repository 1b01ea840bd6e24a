import { readFileSync } from 'node:fs';
import { expect, test } from './playground.ts';

const example = (name: string) => readFileSync(`src/content/examples/${name}`, 'utf8');

test('a plan is stepped through, from what was written to the code that runs', async ({ playground, page }) => {
  await playground.open(example('dataframe.ts'));
  await expect(playground.lineage.locator('.wire-label')).toHaveText(/shuffle\s*4 records/);
  await page.getByRole('tab', { name: 'Plan' }).click();
  const panel = page.getByRole('tabpanel', { name: 'Plan' });
  const step = panel.getByRole('combobox', { name: 'Plan step' });
  const filter = panel.getByRole('group', { name: 'Re-plan 1' }).getByRole('button', { name: /\d+ rows.*ms.*Filter/ });
  await filter.click();
  await expect(filter).toHaveAttribute('aria-current', 'true');
  await step.selectOption({ index: 0 });
  await expect(panel.getByRole('group', { name: 'Parsed plan' })).toContainText('Filter');
  await step.selectOption((await step.getByRole('option', { name: 'PushDownPredicates' }).first().textContent())!);
  await expect(panel.getByRole('insertion').first()).toBeVisible();
  await expect(panel.getByRole('deletion').first()).toBeVisible();
  await step.selectOption((await step.getByRole('option', { name: 'Physical plan' }).textContent())!);
  await expect(panel.getByRole('group', { name: 'Physical plan' })).toContainText(/Exchange.*HashAggregate.*Filter/);
  await playground.button('Next plan').click();
  await expect(panel.getByRole('group', { name: 'Re-plan 1' }).getByRole('insertion')).toContainText('AQEShuffleRead');
  await playground.button('Next plan').click();
  await expect(panel.getByRole('group', { name: 'Generated code' })).toContainText('for (');
  await expect(playground.button('Next plan')).toBeDisabled();
});

test('rows are drawn as tables, and a broadcast join has no shuffle', async ({ playground }) => {
  await playground.open(example('dataframe-join.py'), 'python');
  await expect(
    playground.lineage
      .locator('.card-columns')
      .filter({ hasText: /^itemprice$/ })
      .first(),
  ).toBeVisible();
  await expect(playground.lineage.locator('.wire-label')).toHaveText(['broadcast']);
  await playground.paste(example('dataframe-join.py').replace('hint("broadcast")', 'hint("merge")'));
  await playground.run();
  await expect(playground.lineage.locator('.map-edge, .wires[data-kind="shuffle"]').nth(1)).toBeAttached();
  await expect(playground.lineage).not.toContainText(/broadcast/i);
});
