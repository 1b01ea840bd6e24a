import { expect, test } from 'vitest';
import { Workspace } from '../../engine/files/workspace.ts';
import { disk } from './disk.ts';

test.each(['', 'file:', 'file://', 'file://out', 'file://data/out'])("'%s' does not stand for another path", (path) => {
  expect(() => disk.resolve(path)).toThrow(/empty string|Wrong FS/);
});

test('a URL of a local file is its path', () => {
  expect(['file:/a/b', 'file:///a/b', '/a/c/../b'].map(disk.resolve)).toEqual(['/a/b', '/a/b', '/a/b']);
});

test("an empty path is not the page's root either", () => {
  expect(() => new Workspace(() => new ArrayBuffer(0)).resolve('')).toThrow('empty string');
});
