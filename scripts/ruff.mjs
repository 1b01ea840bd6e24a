// Lints all the Python with Ruff, and checks the format of what is formatted. With --write it formats that instead.
import * as fs from 'node:fs';
import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

const RULES = ['E', 'F', 'W', 'B'];
/** All of it runs on Spark's oldest Python, which is 3.10. */
const PROGRAM = { 'target-version': 'py310', builtins: ['sc', 'spark', 'sqlContext'] };

/** The folders, their settings, and whether their files are formatted. */
const GROUPS = [
  {
    folders: ['src/python'],
    settings: {
      'target-version': 'py310',
      lint: {
        select: [...RULES, 'ANN001', 'ANN201', 'ANN202', 'TC004', 'TID251'],
        'flake8-tidy-imports': { 'banned-api': { 'typing.Self': { msg: 'Import it from pyspark._typing.' } } },
      },
    },
    isFormatted: true,
  },
  { folders: ['bench'], settings: { ...PROGRAM, lint: { select: RULES } }, isFormatted: true },
  // Examples are laid out to fit the editor.
  { folders: ['src/content'], settings: { ...PROGRAM, lint: { select: RULES } }, isFormatted: false },
  // These stand for students' programs, with star imports, long lines and late binding. Some are tied by their line
  // numbers to what Spark recorded.
  {
    folders: ['e2e', 'src/logs'],
    settings: { ...PROGRAM, lint: { select: RULES, ignore: ['E4', 'E5', 'E7', 'F403', 'F405', 'B023', 'B905'] } },
    isFormatted: false,
  },
];

const writes = process.argv.includes('--write');

/** @param {string} folder */
const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .flatMap((name) => (name.endsWith('.py') ? `${folder}/${name}` : []));

const problems = GROUPS.flatMap(({ folders, settings, isFormatted }) => {
  const ruff = new Workspace({ 'line-length': 120, ...settings }, PositionEncoding.Utf16);
  return folders.flatMap(filesIn).flatMap((path) => {
    const source = fs.readFileSync(path, 'utf8');
    const formatted = isFormatted ? ruff.format(source) : source;
    if (writes && formatted !== source) fs.writeFileSync(path, formatted);
    if (writes) return [];
    /** @type {import('@astral-sh/ruff-wasm-nodejs').Diagnostic[]} */
    const found = ruff.check(source);
    const lines = found.map(({ code, message, start_location }) => `${path}:${start_location.row}: ${code} ${message}`);
    return formatted === source ? lines : [...lines, `${path}: not formatted; run npm run format`];
  });
});

for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
