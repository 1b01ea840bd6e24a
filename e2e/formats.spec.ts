// Each folder in formats/ holds one playground as a released version wrote it. Add a folder for a new version, and
// never change an old one.
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { cellsOf } from './notebook-page.ts';
import { expect, test, type Playground } from './playground.ts';

async function expectWhole(playground: Playground) {
  await expect(playground.output).toHaveText(`[ 'two words' ] 3 kept 1 + 1 & 100%`);
  await playground.button('Share').click();
  const saving = playground.page.waitForEvent('download');
  await playground.button('Download playground file').click();
  const unpacked = gunzipSync(await readFile(await (await saving).path()));
  expect(JSON.parse(String(unpacked).split('\n')[0])).toMatchObject({
    name: 'Lab 1: “größe”',
    faults: [
      { when: { beforeJob: 0 }, fault: { kind: 'killExecutor', executor: 2 } },
      { when: { afterTasks: 5 }, fault: { kind: 'addExecutor' } },
    ],
    paceMs: 10,
    files: [{ path: '/notes/山.txt' }, { path: '/bytes' }],
  });
  expect([...unpacked.subarray(-3)]).toEqual([0, 10, 255]);
}

/** Runs in the page. */
async function restoreStorage({ localStorage: items, indexedDB: { name, version, store, key, files } }) {
  for (const [item, value] of Object.entries(items)) localStorage.setItem(item, JSON.stringify(value));
  const blobs = Object.entries<number[]>(files).map(([path, bytes]) => [path, new Blob([new Uint8Array(bytes)])]);
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => opening.result.createObjectStore(store).put(new Map(blobs), key);
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}

for (const version of ['v1']) {
  const read = (name: string) => readFileSync(`e2e/formats/${version}/${name}`);

  test(`links of ${version} open whole`, async ({ playground }) => {
    await playground.visit(String(read('plain-link.txt')).trim());
    await expect(playground.output).toHaveText('1 + 1 & 100% 山');
    await playground.visit(String(read('link.txt')).trim());
    // It opens at a step, where Output has only what was printed by then.
    await expect(playground.output).toHaveText(`[ 'two words' ] 3 kept`);
    await playground.ended();
    await playground.root.getByRole('slider', { name: 'Step' }).press('End');
    await expectWhole(playground);
  });

  test(`a playground file of ${version} opens whole`, async ({ playground }) => {
    await playground.open('');
    await playground.openFile('lab.shuffleboard', read('playground.shuffleboard'));
    await expectWhole(playground);
  });

  test(`work saved by ${version} opens whole`, async ({ playground, page }) => {
    await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html' }));
    await page.goto('blank');
    await page.evaluate(restoreStorage, JSON.parse(String(read('browser-storage.json'))));
    await playground.visit();
    await expectWhole(playground);
  });
}

test('a notebook of version 2 opens whole from a link, a file and storage', async ({ playground, page }) => {
  const read = (name: string) => readFileSync(`e2e/formats/notebook-v2/${name}`);
  async function expectNotebook() {
    await expect(cellsOf(playground).cell(1).getByAltText('dot')).toHaveJSProperty('naturalWidth', 1);
    await expect(cellsOf(playground).output(2)).toHaveText("'山'");
  }
  await page.route('**/blank', (route) => route.fulfill({ contentType: 'text/html' }));
  await page.goto('blank');
  await page.evaluate(
    async ({ items, key, notebook }) => {
      for (const [item, value] of Object.entries(items)) localStorage.setItem(item, value);
      const opening = indexedDB.open('shuffleboard', 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore('files').put(notebook, key);
      await new Promise((resolve) => (opening.onsuccess = resolve));
      opening.result.close();
    },
    JSON.parse(String(read('browser-storage.json'))),
  );
  await playground.visit();
  await expectNotebook();
  await playground.visit(String(read('link.txt')).trim());
  await expectNotebook();
  await playground.open('');
  await playground.openFile('lab.shuffleboard', read('playground.shuffleboard'));
  await expectNotebook();
});
