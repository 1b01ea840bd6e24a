import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readDatabricksSource } from './databricks.ts';
import { declaredLanguage } from './ipynb.ts';
import { sourceOf } from './notebook.ts';

const cellsOf = (text: string) =>
  readDatabricksSource(text)?.cells.map((cell) => [cell.json.cell_type, sourceOf(cell)]);

test.each(['\n', '\r\n'])('a SQL export becomes prose and %%sql cells', (end) => {
  expect(cellsOf(readFileSync('e2e/notebooks/databricks.sql', 'utf8').replace(/\r?\n/g, end))).toEqual([
    ['markdown', '# Fruit\n\nTwo rows.'],
    ['markdown', '**The view**'],
    ['code', expect.stringMatching(/^%sql\nCREATE.*name\)$/)],
    ['code', '%sql\nSELECT nothing FROM fruit'],
    ['code', '%python\nprint(spark.table("fruit").count())'],
  ]);
});

test('the sign of a comment tells the language, and other files are not exports', () => {
  expect(declaredLanguage(readDatabricksSource('// Databricks notebook source\nval a = 1')!)).toBe('scala');
  expect(cellsOf('# Databricks notebook source\n# A comment\na = 1\n')).toEqual([['code', '# A comment\na = 1']]);
  expect(cellsOf('a = 1')).toBeUndefined();
});
