// Types one source: a program with a `main`, a script, or an entry of the shell.
import { libraryScope } from '../declarations/library.ts';
import * as make from '../syntax/build.ts';
import { hasMain } from '../syntax/main-objects.ts';
import type { ParsedFile } from '../syntax/parse.ts';
import {
  isClassDefinition,
  isTerm,
  type ClassDefinition,
  type Import,
  type Statement as Tree,
} from '../syntax/tree.ts';
import { enterStatements } from './definitions.ts';
import { adapt, infer } from './expressions.ts';
import type { Observer, Scope } from './scope.ts';
import type { Statement } from './typed.ts';

const importAll = (path: string): Import => ({
  kind: 'import',
  at: 0,
  path: path.split('.'),
  names: new Map(),
  hidden: [],
  isWildcard: true,
});

/** What spark-shell starts with. `shell` holds `sc` and `spark`. */
const SHELL_IMPORTS = ['shuffleboard.shell', 'spark.implicits', 'org.apache.spark.sql.functions'].map(importAll);

export function startingScope(observer?: Observer): Scope {
  const scope = libraryScope().nested();
  scope.typer = { infer, adapt, observer };
  scope.isShellEntry = true;
  return scope;
}

export const withShellNames = (scope: Scope): Scope =>
  SHELL_IMPORTS.reduce((outer, each) => outer.importing(each), scope);

/** An import from the program's own package names something that is in scope anyway. */
function withoutPackage(trees: Tree[], packagePath: string[]): Tree[] {
  const defined = trees.filter(isClassDefinition).map(({ name }) => name);
  return trees.flatMap((tree): Tree[] => {
    if (tree.kind !== 'import' || packagePath.length === 0 || packagePath.some((name, at) => tree.path[at] !== name))
      return [tree];
    const path = tree.path.slice(packagePath.length);
    if (path.length > 0) return [defined.includes(path[0]) ? { ...tree, path } : tree];
    return [{ ...tree, names: new Map([...tree.names].filter(([name]) => !defined.includes(name))) }];
  });
}

export function typeProgram(file: ParsedFile, main: ClassDefinition, outer: Scope): [Statement[], Scope] {
  const scope = outer.nested();
  scope.packagePrefix = file.packagePath.map((name) => `${name}.`).join('');
  const start = make.name(main.name, main.at);
  const args = make.pathTerm(['_root_', 'shuffleboard', 'shell', 'args'], main.at);
  const run = hasMain(main) ? make.apply(make.select(start, 'main'), args) : start;
  const [entered, after] = enterStatements([...withoutPackage(file.statements, file.packagePath), run], scope);
  const statements = entered.flatMap((each) => each());
  scope.isShellEntry = true;
  return [statements, after];
}

/** In a script a name may be defined again. Classes and methods that follow each other may refer to each other. */
function entriesOf(trees: Tree[]): Tree[][] {
  const keyOf = (tree: Tree): string | undefined =>
    tree.kind === 'def' || isClassDefinition(tree)
      ? `${tree.kind === 'trait' ? 'class' : tree.kind} ${tree.name}`
      : undefined;
  const entries: Tree[][] = [];
  for (const tree of trees) {
    const last = entries.at(-1);
    if (keyOf(tree) && last?.every((each) => keyOf(each) && keyOf(each) !== keyOf(tree))) last.push(tree);
    else entries.push([tree]);
  }
  return entries;
}

export function typeScript(trees: Tree[], outer: Scope): [Statement[], Scope] {
  const statements: Statement[] = [];
  let scope = outer;
  for (const entry of entriesOf(trees)) {
    const home = isTerm(entry[0]) ? scope : scope.nested();
    home.isShellEntry = true;
    const [entered, after] = enterStatements(entry, home);
    statements.push(...entered.flatMap((each) => each()));
    scope = after;
  }
  return [statements, scope];
}
