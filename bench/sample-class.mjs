// A made-up class's hand-ins for the sample assignment: scripts and notebooks, most of them right.
import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';

const SAMPLE = readFileSync('src/content/assignment/assignment.md', 'utf8');
const [SETUP, ...SOLUTIONS] = Array.from(SAMPLE.matchAll(/```python\n([^]*?)```/g), ([, code]) =>
  code.replace(/^ *# (BEGIN|END) SOLUTION\n/gm, ''),
);

/** Each is made by one student in so many. */
const MISTAKES = [
  [3, '.reduceByKey(lambda a, b: a + b)', '.groupByKey().mapValues(sum)'],
  [4, '.cache()', ''],
  [5, 's[2] * s[3]', 's[3]'],
  [7, '.top(n)', '.sortBy(lambda price: -price).take(n)'],
  [11, '.avg("price")', '.avg("prize")'],
];

const cell = (type, source) => ({ cell_type: type, source, metadata: {} });

function handIn(number) {
  const made = MISTAKES.filter(([every]) => number % every === 0);
  const codes = SOLUTIONS.map((code) =>
    made.reduce((changed, [, right, wrong]) => changed.replace(right, wrong), code),
  );
  const name = `class/student-${String(number).padStart(3, '0')}`;
  if (number % 2 === 1)
    return [`${name}.py`, [SETUP, ...codes.map((code, at) => `# Exercise ${at + 1}\n${code}`)].join('\n')];
  const cells = codes.flatMap((code, at) => [cell('markdown', `## Exercise ${at + 1}`), cell('code', code)]);
  return [`${name}.ipynb`, JSON.stringify({ cells: [cell('code', SETUP), ...cells], metadata: {} })];
}

/** `more` has further files' texts, by path. */
export function zipOfClass(size, more = {}) {
  const files = [...Array.from({ length: size }, (_, at) => handIn(at + 1)), ...Object.entries(more)];
  return Buffer.from(zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)]))));
}

export async function openSample(page, site, choice = /^Write an assignment/) {
  await page.goto(site);
  await page.getByRole('button', { name: 'Lessons' }).click();
  await page.getByRole('button', { name: choice }).click();
}

/** Resolves when all are marked. */
export async function mark(page, zip) {
  await page.getByRole('button', { name: '3. Mark' }).click();
  const choosing = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose a zip or files' }).click();
  await (await choosing).setFiles({ name: 'hand-ins.zip', mimeType: 'application/zip', buffer: zip });
  const isDone = () => document.querySelector('.marking-progress').textContent.startsWith('Marked');
  await page.waitForFunction(isDone, null, { polling: 250, timeout: 0 });
}
