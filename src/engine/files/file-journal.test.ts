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
