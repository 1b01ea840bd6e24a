import { mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { disk } from '../../host/node/disk.ts';
import { commitFiles, type Save } from './commit.ts';
import { FileJournal } from './file-journal.ts';
import type { FileSystem } from './file-system.ts';
import { childOf } from './paths.ts';
import { newStagingIn, stageFile, stagingOf } from './staging.ts';
import { Workspace } from './workspace.ts';

const bytes = (length: number) => new Uint8Array(length);
const workspace = () => new Workspace((blob) => new ArrayBuffer(blob.size));
const scratch = () => disk.resolve(mkdtempSync(join(tmpdir(), 'commit-')));

/** Every folder, and every file with its size, which stands for its content. */
function contents(files: FileSystem, folder: string, prefix = ''): string[] {
  return files
    .list(folder)
    .flatMap((name) => {
      const { isFolder, size } = files.stat(childOf(folder, name))!;
      const path = prefix + name;
      return isFolder ? [path, ...contents(files, childOf(folder, name), `${path}/`)] : [`${path}:${size}`];
    })
    .sort();
}

/** Throws in place of the calls whose numbers pass the test. */
function failing(files: FileSystem, fails: (step: number) => boolean) {
  const state = { steps: 0 };
  const get = (_: unknown, name: 'stat') => (path: string, other: unknown) => {
    if (fails(state.steps++)) throw new Error('injected');
    return Reflect.apply(files[name], files, [path, other]);
  };
  return { state, files: new Proxy(files, { get }) };
}

const errorOf = (saving: Promise<unknown>) => saving.then(() => null, String);

const NEW = ['k=1/a', 'k=3/b'];
const OLD = ['out/k=1/old', 'out/k=2/old', 'out/_SUCCESS', 'file'];
const save = (files: FileSystem, plan: Save) =>
  commitFiles({ files }, { ...plan, marker: '_SUCCESS' }, async (staging) =>
    NEW.map((name) => stageFile(files, staging, name, bytes(2))),
  );

const SAVES: [string, string, Save['mode'], kept: string[], replaced?: string][] = [
  ['a new folder', 'deep/er/out', 'create', OLD],
  ['an append', 'out', 'append', ['out/k=1/old', 'out/k=2/old', 'file']],
  ['an overwrite', 'out', 'overwrite', ['file']],
  ['an overwrite of a file', 'file', 'overwrite', OLD.slice(0, 3)],
  ['an overwrite of a partition', 'out', 'append', ['out/k=2/old', 'file'], 'out/k=1'],
];

describe.each([
  ['on disk', () => ({ real: disk, root: scratch() })],
  ['in the page', () => ({ real: workspace(), root: '/' })],
])('%s', (_, start) => {
  test.each(SAVES)('%s is all or nothing, whichever step fails', async (_name, folder, mode, kept, replaced) => {
    const whole = [...kept.map((path) => `${path}:1`), ...NEW.map((name) => `${folder}/${name}:2`)];
    let failures = 0;
    for (let step = 0, steps = 1; step <= steps; step++) {
      const { real, root } = start();
      for (const path of OLD) real.write(childOf(root, path), bytes(1));
      const before = contents(real, root);
      const { files, state } = failing(real, (each) => each === step);
      const replaces = () => (replaced ? [childOf(root, replaced)] : []);
      const error = await errorOf(save(files, { folder: childOf(root, folder), mode, replaces }));
      const after = contents(real, root);
      const published = after.filter((path) => path.includes(':') && !stagingOf(`/${path}`));
      if (error) failures++;
      expect(error ? after : published).toEqual(error ? before : [...whole, `${folder}/_SUCCESS:0`].sort());
      steps = Math.max(steps, state.steps + 1);
    }
    expect(failures).toBeGreaterThan(10);
  });

  test('a disk that goes on failing loses no old file', async () => {
    for (let step = 0; step < 50; step++) {
      const { real, root } = start();
      for (const path of OLD) real.write(childOf(root, path), bytes(1));
      const { files } = failing(real, (each) => each >= step);
      const error = await errorOf(save(files, { folder: childOf(root, 'out'), mode: 'overwrite' }));
      const old = contents(real, root).filter((path) => path.endsWith(':1'));
      expect(old.length).toBeGreaterThanOrEqual(error ? OLD.length : 1);
    }
  });

  test('a task that ends after the failure writes nothing', async () => {
    const { real: files, root } = start();
    let late = () => {};
    const failed = commitFiles({ files }, { folder: childOf(root, 'out'), mode: 'create' }, async (staging) => {
      late = () => void stageFile(files, staging, 'part', bytes(1));
      throw new Error('bad record');
    });
    await expect(failed).rejects.toThrow('bad record');
    expect(late).toThrow(/ENOENT|no folder/);
    expect(contents(files, root)).toEqual([]);
  });

  test('of two saves to one new folder, the later is refused', async () => {
    const { real, root } = start();
    const both = await Promise.allSettled([0, 1].map(() => save(real, { folder: childOf(root, 'o'), mode: 'create' })));
    expect(both.map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  });
});

test("in the page, a late task's copy of the staging folder is not taken in", () => {
  const [driver, executor] = [workspace(), workspace()];
  const [journal, staging] = [new FileJournal(driver), newStagingIn('/')];
  driver.mkdir(staging);
  executor.apply(journal.newsFor(executor));
  driver.remove(staging);
  stageFile(executor, staging, 'part', bytes(1));
  journal.merge(executor, executor.takeChanges());
  expect(driver.list('/')).toEqual([]);
});

test.each(['out', 'out/inputs'])('overwriting never follows the link %s', async (link) => {
  const root = scratch();
  mkdirSync(`${root}/keep`);
  writeFileSync(`${root}/keep/thesis`, 'mine');
  if (link !== 'out') mkdirSync(`${root}/out`);
  symlinkSync(`${root}/keep`, `${root}/${link}`);
  await save(disk, { folder: `${root}/out`, mode: 'overwrite' });
  expect([disk.list(`${root}/keep`), readFileSync(`${root}/keep/thesis`, 'utf8')]).toEqual([['thesis'], 'mine']);
  expect(disk.list(`${root}/out`).sort()).toEqual(['_SUCCESS', 'k=1', 'k=3']);
});
