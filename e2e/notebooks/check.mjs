// Has nbformat's validator check the notebooks that Shuffleboard writes. It needs python3, and installs from PyPI.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const PACKAGES = resolve('node_modules/.cache/nbformat');
const COMMAND = resolve('dist/cli/shuffleboard.js');
const VALIDATE = `
import json, pathlib, sys, warnings, nbformat
warnings.simplefilter("error")
for path in sys.argv[1:]:
    nbformat.validate(json.loads(pathlib.Path(path).read_bytes()))
    print("Valid:", path)
`;

const CELLS = [
  'print("text")\n[1, 2]',
  '1 / 0',
  '%sql\nSELECT 1 AS id',
  '%pip install pyspark',
  'from IPython.display import HTML, JSON, Image\ndisplay(HTML("<b>x</b>"), JSON({"a": 1}), Image(b"\\x89PNG"))',
];

const jupyterFile = (minor) =>
  JSON.stringify({
    cells: CELLS.map((source) => ({ cell_type: 'code', source, metadata: {}, outputs: [], execution_count: null })),
    metadata: {},
    nbformat: 4,
    nbformat_minor: minor,
  });

const INPUTS = {
  'without-ids.ipynb': jupyterFile(2),
  'with-ids.ipynb': jupyterFile(5),
  'databricks.sql': readFileSync(new URL('databricks.sql', import.meta.url)),
};

if (!existsSync(PACKAGES)) {
  execFileSync('python3', ['-m', 'pip', 'install', '-q', '--target', PACKAGES, 'nbformat'], { stdio: 'inherit' });
}
const cwd = mkdtempSync(join(tmpdir(), 'notebooks-'));
const written = Object.entries(INPUTS).map(([name, content]) => {
  writeFileSync(join(cwd, name), content);
  spawnSync(process.execPath, [COMMAND, 'submit', '--output', `ran-${name}`, name], { cwd });
  return `ran-${name}`;
});
const env = { ...process.env, PYTHONPATH: PACKAGES };
process.exitCode = spawnSync('python3', ['-c', VALIDATE, ...written], { cwd, env, stdio: 'inherit' }).status ?? 1;
rmSync(cwd, { recursive: true });
