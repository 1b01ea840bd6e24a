import { expect, test } from 'vitest';
import { CELL_SEPARATOR } from '../../engine/events/records.ts';
import { rowTableOf } from './row-table.ts';

test.each([
  [Infinity, 'id description words weights', '7  a ferry     [a]   (3,[1])'],
  [24, 'id descri… words weights', '7  a ferry [a]   (3,[1])'],
  [14, 'id … weights', '7  … (3,[1])'],
])('a table in %d characters keeps its last column, and its cells under their names', (room, header, row) => {
  const table = rowTableOf({ columns: ['id', 'description', 'words', 'weights'], visits: new Map() }, room);
  expect(table.header).toBe(header);
  expect(table.align(['7', 'a ferry', '[a]', '(3,[1])'].join(CELL_SEPARATOR))).toBe(row);
  expect(table.starts).toEqual([...header.matchAll(/(?<= )\S/g)].map(({ index }) => index));
});
