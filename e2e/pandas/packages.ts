// Installs what the checks need from PyPI, once, with the Python on PATH or the one that PYSPARK_PYTHON names.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

const FOLDER = resolve('node_modules/.pandas-check');
export const PYTHON = join(FOLDER, process.platform === 'win32' ? 'Scripts/python' : 'bin/python');
/** numpy built for the page's Pyodide. PyPI has no such build of pandas, pyarrow or matplotlib. */
export const WHEELS = join(FOLDER, 'wheels');

const FOR_PYODIDE = '--only-binary :all: --python-version 3.14 --platform pyemscripten_2026_0_wasm32'.split(' ');

export default function install(): void {
  if (existsSync(WHEELS)) return;
  const pip = (...args: string[]) => execFileSync(PYTHON, ['-m', 'pip', '--quiet', ...args], { stdio: 'inherit' });
  execFileSync(process.env.PYSPARK_PYTHON ?? 'python3', ['-m', 'venv', FOLDER], { stdio: 'inherit' });
  pip('install', 'numpy', 'pandas>=3', 'pyarrow');
  pip('download', ...FOR_PYODIDE, '--dest', WHEELS, 'numpy', 'tzdata');
}
