import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadPyodide } from 'pyodide';
import { expect, test } from 'vitest';
import { WINDOWS_PATHS } from './native-paths.ts';
import { mountDrives } from './windows-drives.ts';

test.each([
  ['c:\\data\\..\\a.txt', '/C:/a.txt', 'C:\\a.txt'],
  ['C:/data/', '/C:/data', 'C:\\data'],
  ['/C:/data', '/C:/data', 'C:\\data'],
  ['C:\\', '/C:', 'C:\\'],
  ['/C:/work/D:\\data', '/D:/data', 'D:\\data'],
  ['\\\\server\\share\\a', '/UNC:/server/share/a', '\\\\server\\share\\a'],
])('on Windows %s is %s', (given, own, native) => {
  expect([WINDOWS_PATHS.resolve(given), WINDOWS_PATHS.resolve(own)]).toEqual([own, own]);
  expect(WINDOWS_PATHS.toNative(own)).toBe(native);
});

test("Python takes Windows' paths", { timeout: 120_000 }, async () => {
  const [c, d] = ['c-', 'd-'].map((prefix) => mkdtempSync(join(tmpdir(), prefix)));
  const pyodide = await loadPyodide();
  mountDrives(pyodide, new Map(Object.entries({ 'C:': c, 'D:': d })));
  const listed = pyodide.runPython(String.raw`
import os, sys
os.mkdir(r"C:\work"); os.chdir("/C:/work"); os.mkdir("lib")
with open(r"lib\draft.py", "w") as file: file.write("answer = 42")
os.rename(r"lib\draft.py", r"C:\work\lib\helper.py")
sys.path.append(r"c:\work\lib")
import helper
for name in (r"D:\out.txt", r"D:\gone.txt"):
    with open(os.path.abspath(name), "w") as file: file.write(str(helper.answer))
os.remove(r"D:\gone.txt")
" ".join(os.listdir("D:/"))`);
  expect([listed, readdirSync(d), readFileSync(join(d, 'out.txt'), 'utf8')]).toEqual(['out.txt', ['out.txt'], '42']);
});
