import { readFileSync } from 'node:fs';
import { expect, test } from './playground.ts';

const example = (name: string) => readFileSync(`src/content/examples/${name}`, 'utf8');

test("a graph's supersteps can be stepped through", async ({ playground, page }) => {
  await playground.open(example('graph-pregel.ts'));
  const panel = page.getByRole('tabpanel', { name: 'Iterations' });
  await expect(panel.getByRole('img', { name: /Vertex 5: 10\. 0 messages/ })).toBeVisible();
  await panel.getByRole('slider', { name: 'Round' }).fill('2');
  await expect(panel.getByRole('img', { name: /Vertex 5: 22\. 3 messages/ })).toBeVisible();
  await playground.paste('await sc.range(0, 3).count();');
  await playground.run();
  await expect(page.getByRole('tab', { name: 'Iterations' })).toHaveCount(0);
});

test('k-means from Python is on the map, and its centres move', async ({ playground, page }) => {
  await playground.open(example('clusters.py'), 'python');
  await expect(playground.lineage).toContainText('KMeans.fit');
  const panel = page.getByRole('tabpanel', { name: 'Iterations' });
  await expect(panel).toContainText(/\d+ cache hits/);
  const scatter = panel.getByRole('img', { name: /^150 points/ });
  const settled = await scatter.getAttribute('aria-label');
  await panel.getByRole('slider', { name: 'Round' }).fill('0');
  await expect(scatter).not.toHaveAttribute('aria-label', settled!);
});

test('a tree is drawn with the names of its features', async ({ playground, page }) => {
  await playground.open(example('decision-tree.ts'));
  await expect(page.getByRole('img', { name: /^A tree of \d+ nodes: .*wind ≤/ })).toBeVisible();
});
