import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { TABLES } from './random/generator.mjs';
import { askShuffleboard } from './random/shuffleboard.mjs';
import { differenceOf } from './random/verdict.mjs';

test("a sample of the questions, with Spark's answers kept, gives the same rows, types and errors", () => {
  const lines = readFileSync(new URL('random/kept.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const kept = lines.map((line) => JSON.parse(line));
  const ours = askShuffleboard(
    TABLES,
    kept.map(([question]) => question),
  );
  const differing = kept.flatMap(([question, spark], at) =>
    [undefined, 'names', 'nullable'].includes(differenceOf(question, spark, ours[at]))
      ? []
      : [{ ...question, spark, ours: ours[at] }],
  );
  expect(differing).toEqual([]);
});
