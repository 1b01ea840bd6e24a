import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

const MODULE = 'virtual:api-types';
const RESOLVED = `\0${MODULE}`;
const PACKAGE = 'file:///node_modules/shuffleboard';

/** The folder under src/ behind each module of the `shuffleboard` package. */
const FOLDERS = { index: 'rdd', sql: 'sql', streaming: 'streaming', ml: 'ml', graph: 'graph' };

/** Declarations for these files and all that they import, by path from the project's root. */
function emitDeclarations(root: string, entries: string[]): [string, string][] {
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  const outDir = mkdtempSync(join(tmpdir(), 'shuffleboard-types-'));
  const flags =
    '--ignoreConfig --noCheck --declaration --emitDeclarationOnly --stripInternal --strict --rootDir . ' +
    '--target es2023 --module preserve --allowImportingTsExtensions';
  try {
    execFileSync(process.execPath, [tsc, ...flags.split(' '), '--outDir', outDir, ...entries], {
      cwd: root,
      stdio: 'inherit',
    });
    return readdirSync(outDir, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.d.ts'))
      .sort()
      .map((path) => [path.replaceAll('\\', '/'), readFileSync(join(outDir, path), 'utf8')]);
  } finally {
    rmSync(outDir, { recursive: true });
  }
}

/** Provides `virtual:api-types`: the API as an installed package for the editor, generated from the source. */
export function apiTypes(): Plugin {
  let root = '';
  return {
    name: 'api-types',
    configResolved: (config) => void (root = config.root),
    resolveId: (id) => (id === MODULE ? RESOLVED : null),
    load(id) {
      if (id !== RESOLVED) return null;
      const exists = (path: string) => existsSync(join(root, path));
      const modules = Object.entries(FOLDERS).filter(([, folder]) => exists(`src/${folder}/index.ts`));
      const entries = modules.flatMap(([, folder]) => [`src/${folder}/index.ts`, `src/${folder}/globals.ts`]);
      const files = [
        ...emitDeclarations(root, entries.filter(exists)),
        ...modules.map(([name, folder]) => [`${name}.d.ts`, `export * from './src/${folder}/index';`]),
      ];
      return `export default ${JSON.stringify(files.map(([path, content]) => ({ filePath: `${PACKAGE}/${path}`, content })))};`;
    },
  };
}
