import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileJournal } from './file-journal.ts';
import { Workspace } from './workspace.ts';

/** Only the sizes of files matter here, since Node cannot read a Blob at once. */
const workspace = () => new Workspace((blob) => new ArrayBuffer(blob.size));

function twoTasks(act: (files: Workspace, bytes: Uint8Array) => void) {
  const [driver, first, second] = [workspace(), workspace(), workspace()];
  const journal = new FileJournal(driver);
  act(first, new Uint8Array(1));
  act(second, new Uint8Array(2));
  journal.merge(first, first.takeChanges());
  return { journal, second, changes: second.takeChanges() };
}

test('tasks that append to one file do not contest it', () => {
  const { journal, second, changes } = twoTasks((files, bytes) => files.append('/log', bytes));
  expect(journal.contestedPath(second, changes)).toBeUndefined();
});

test('the later of two tasks that rewrite a file is taken back to what the earlier left', () => {
  const { journal, second, changes } = twoTasks((files, bytes) => {
    files.append(`/own-${bytes.length}`, bytes);
    files.write('/db', bytes);
  });
  expect(journal.contestedPath(second, changes)).toBe('/db');
  second.apply([...journal.newsFor(second), ...journal.undo(changes)]);
  expect([second.list('/').sort(), second.stat('/db')?.size]).toEqual([['db', 'own-1'], 1]);
  expect(journal.contestedPath(second, changes)).toBeUndefined();
});

const treeOf = (files: Workspace, path = ''): string[] =>
  files
    .list(path || '/')
    .sort()
    .flatMap((name) => [`${path}/${name} ${files.stat(`${path}/${name}`)?.size}`, ...treeOf(files, `${path}/${name}`)]);

test('threads catch up however far behind they are, though files that came and went are forgotten', () => {
  const step = fc.tuple(fc.nat(2), fc.constantFrom('write', 'write', 'remove', 'clear', 'task'), fc.nat(5), fc.nat(3));
  const property = fc.property(fc.array(step, { minLength: 60, maxLength: 60 }), (steps) => {
    const [driver, ...threads] = Array.from({ length: 5 }, workspace);
    const journal = new FileJournal(driver);
    for (const [at, [thread, kind, folder, file]] of steps.entries()) {
      const [path, bytes] = [`/${folder}/${file}`, new Uint8Array(at)];
      if (kind === 'write') driver.write(path, bytes);
      else if (kind !== 'task') driver.remove(kind === 'clear' ? `/${folder}` : path);
      else {
        threads[thread].apply(journal.newsFor(threads[thread]));
        threads[thread].write(path, bytes);
        journal.merge(threads[thread], threads[thread].takeChanges());
      }
      for (let draft = 0; draft < 50; draft++) {
        driver.write(`/${folder}/draft-${at}-${draft}`, bytes);
        driver.remove(`/${folder}/draft-${at}-${draft}`);
      }
      journal.newsFor(journal);
    }
    for (const thread of threads) {
      const news = journal.newsFor(thread);
      thread.apply(news);
      expect(treeOf(thread)).toEqual(treeOf(driver));
      expect(news.length).toBeLessThan(1500);
    }
  });
  fc.assert(property, { seed: 17, numRuns: 15 });
}, 60_000);
