// The library's symbols. Files are only indexed at first: a signature is read when a program uses its name.
import pySparkFunctions from '../../sql/functions/pyspark-names.txt?raw';
import { rootType } from '../syntax/build.ts';
import type { Import, Param } from '../syntax/tree.ts';
import { Scope } from '../typer/scope.ts';
import { aliasOf, enterSignature, enterTypeParams, parameterOf, resolveType } from '../typer/signatures.ts';
import { ClassSymbol, once, TermSymbol, type Origin } from '../typer/symbols.ts';
import { ownType } from '../typer/types.ts';
import { families } from './families.ts';
import { readLine, SignatureReader, type Line } from './read.ts';

const FILES = import.meta.glob<string>('./*.txt', { query: '?raw', import: 'default', eager: true });

export const CORE: Origin = { module: 'scala', isNative: false };

const classes = new Map<string, ClassSymbol>();
const packages = new Map<string, ClassSymbol>();

function objectOf(symbol: ClassSymbol, owner: ClassSymbol | undefined): TermSymbol {
  symbol.instance = new TermSymbol('object', symbol.name, symbol.modifiers, owner, () => ownType(symbol));
  owner?.declare(symbol.instance);
  return symbol.instance;
}

function packageNamed(fullName: string): ClassSymbol {
  let symbol = packages.get(fullName);
  if (!symbol) {
    const cut = fullName.lastIndexOf('.');
    packages.set(fullName, (symbol = new ClassSymbol(fullName.slice(cut + 1), fullName, new Set(['package']), CORE)));
    objectOf(symbol, fullName ? packageNamed(fullName.slice(0, Math.max(cut, 0))) : undefined);
  }
  return symbol;
}

function importing(scope: Scope, path: string): Scope {
  const tree: Import = {
    kind: 'import',
    at: 0,
    path: ['_root_', ...path.split('.').filter(Boolean)],
    names: new Map(),
    hidden: [],
    isWildcard: true,
  };
  return scope.importing(tree);
}

function addMember(owner: ClassSymbol, name: string, line: Line, outer: Scope, origin: Origin): void {
  const { modifiers, signature, template } = line;
  const earlier = owner.terms.get(name);
  const read = (): TermSymbol => {
    const reader = new SignatureReader(signature.replaceAll('$owner', owner.name));
    const kind = modifiers.has('var') ? 'var' : modifiers.has('val') ? 'val' : 'def';
    const symbol = new TermSymbol(
      kind,
      name,
      modifiers,
      owner,
      once(() => (result ? resolveType(result, scope) : ownType(owner))),
    );
    const { typeParams, paramLists } = reader.signature();
    const [self] = paramLists[0]?.[0]?.name === 'this' ? (paramLists.shift() as Param[]) : [];
    const scope = enterSignature(symbol, { typeParams, paramLists }, outer);
    symbol.receiverType = self?.type && resolveType(self.type, scope);
    const result = reader.take(':') ? reader.type() : undefined;
    if (name === 'this') symbol.typeParams = owner.typeParams;
    return Object.assign(symbol, {
      template: template?.replaceAll('$name', name).replaceAll('$owner', owner.name),
      origin,
    });
  };
  owner.terms.set(
    name,
    once(() => [...(earlier?.() ?? []).filter((each) => !each.is('parameter')), read()]),
  );
  if (modifiers.has('implicit')) owner.implicitNames.add(name);
}

function addAlias(
  owner: ClassSymbol,
  { names: [name], signature, template = '', modifiers }: Line,
  scope: Scope,
): void {
  const { typeParams } = new SignatureReader(signature).signature();
  owner.types.set(
    name,
    aliasOf({ kind: 'alias', at: 0, name, modifiers, typeParams, type: new SignatureReader(template).type() }, scope),
  );
}

/** `export A, B from a.b` makes the classes and objects `a.b.A` and `a.b.B` members of this package too. A class of its own stays. */
function addExports(owner: ClassSymbol, names: string[], from: string): void {
  for (const name of names) {
    const source = packageNamed(from);
    const type = source.types.get(name);
    if (type && !owner.types.has(name)) owner.types.set(name, type);
    if (source.terms.has(name)) owner.terms.set(name, () => source.declared(name));
  }
}

function addObject(owner: ClassSymbol, name: string, modifiers: Set<string>, origin: Origin): ClassSymbol {
  const known = owner.declared(name)[0]?.type();
  if (known?.kind === 'class' && known.symbol.instance) return known.symbol;
  const symbol = new ClassSymbol(name, `${owner.fullName}.${name}`, modifiers, origin);
  symbol.parents = () => [ownType(classNamed('scala.AnyRef'))];
  Object.assign(objectOf(symbol, owner), { origin });
  return symbol;
}

function addConstructor(symbol: ClassSymbol, params: Param[][], line: Line, scope: Scope, owner: ClassSymbol): void {
  const { name, origin } = symbol;
  const constructor = new TermSymbol('def', 'this', new Set(), symbol, () => ownType(symbol));
  enterSignature(constructor, { typeParams: [], paramLists: params }, scope);
  symbol.declare(
    Object.assign(constructor, { typeParams: symbol.typeParams, template: line.template?.replaceAll('$name', name) }),
  );
  const isCase = line.modifiers.has('case');
  for (const param of params[0]) {
    const isField = isCase || param.modifiers.has('val');
    if (isField)
      symbol.terms.set(
        param.name,
        once(() => [parameterOf({ ...param, modifiers: new Set(['parameter']) }, scope, symbol)]),
      );
  }
  if (!isCase) return;
  const companion = addObject(owner, name, new Set(['object']), origin as Origin);
  const { typeParams, paramLists, type } = constructor;
  companion.caseClass = symbol;
  companion.declare(
    Object.assign(new TermSymbol('def', 'apply', new Set(), companion, type), {
      typeParams,
      paramLists,
      constructs: constructor,
    }),
  );
}

function addClass(owner: ClassSymbol, name: string, line: Line, outer: Scope, origin: Origin): [ClassSymbol, Scope] {
  const { modifiers } = line;
  const fullName = `${owner.fullName}.${name}`;
  const symbol = modifiers.has('object')
    ? addObject(owner, name, modifiers, origin)
    : (classes.get(fullName) ?? new ClassSymbol(name, fullName, modifiers, origin));
  const reader = new SignatureReader(line.signature.replaceAll('$name', name));
  const { typeParams, paramLists } = reader.signature();
  const scope = outer.nested();
  if (typeParams.length > 0) symbol.typeParams = enterTypeParams(typeParams, scope);
  const written = reader.parents();
  const parents = written.length > 0 || name === 'Any' ? written : [rootType('AnyRef', [], 0)];
  // A class may be declared again, to add members.
  if (written.length > 0 || !(classes.has(fullName) || symbol.instance))
    symbol.parents = once(() => parents.map((parent) => resolveType(parent, scope)));
  if (symbol.instance) symbol.instance.template ??= line.template?.replaceAll('$name', name);
  else {
    owner.types.set(name, symbol);
    classes.set(fullName, symbol);
    symbol.companion = () => owner.declared(name).find(({ kind }) => kind === 'object');
    if (paramLists.length > 0) addConstructor(symbol, paramLists, line, scope, owner);
  }
  return [symbol, scope];
}

/** `name` may start with packages inside `home`. */
function addClassAt(home: ClassSymbol, name: string, line: Line, scope: Scope, origin: Origin): [ClassSymbol, Scope] {
  const cut = name.lastIndexOf('.');
  if (cut < 0) return addClass(home, name, line, scope, origin);
  const owner = packageNamed(`${home.fullName}.${name.slice(0, cut)}`);
  return addClass(owner, name.slice(cut + 1), line, importing(scope, owner.fullName), origin);
}

/** Java's own names are in every scope, beneath Scala's. So `Long` is Scala's even there. */
const insidePackage = (scope: Scope, name: string): Scope => (name === 'java.lang' ? scope : importing(scope, name));

function addFile(text: string, base: Scope, afterwards: (() => void)[]): void {
  let [origin, fileScope, scope, home] = [CORE, base, base, packageNamed('')];
  /** The classes that the indented lines belong to. One line may declare several alike. */
  let owners: [ClassSymbol, Scope][] = [];
  for (const raw of text.replace(/\n {4,}/g, ' ').split('\n')) {
    const [, keyword, rest] = /^(module|native|import|package|export|  is|  in|  out) (.*)/.exec(raw) ?? [];
    if (keyword === 'module' || keyword === 'native') origin = { module: rest, isNative: keyword === 'native' };
    else if (keyword === 'import') fileScope = rest.split(', ').reduce(importing, fileScope);
    else if (keyword === 'package') [home, scope] = [packageNamed(rest), insidePackage(fileScope, rest)];
    else if (keyword === 'export') {
      const [names, from] = rest.split(' from ');
      afterwards.push(addExports.bind(null, home, names.split(', '), from));
    } else if (keyword)
      for (const [owner] of owners)
        owner.templates.set(keyword.trim(), rest.slice(':= '.length).replaceAll('$name', owner.name));
    else if (raw.trim() && !raw.trim().startsWith('//')) {
      const line = readLine(raw.trim());
      const isClass = ['class', 'trait', 'object'].some((kind) => line.modifiers.has(kind));
      const places: [ClassSymbol, Scope][] = raw.startsWith(' ') ? owners : [[home, scope]];
      const added = places.flatMap(([owner, inner]) => {
        if (isClass) return line.names.map((name) => addClassAt(owner, name, line, inner, origin));
        if (line.modifiers.has('type')) addAlias(owner, line, inner);
        else for (const name of line.names) addMember(owner, name, line, inner, origin);
        return [];
      });
      if (!raw.startsWith(' ')) owners = added;
    }
  }
}

function addFiles(texts: string[], scope: Scope): void {
  const afterwards: (() => void)[] = [];
  for (const text of texts) addFile(text, scope, afterwards);
  for (const finish of afterwards) finish();
}

/** The names that every program has. */
export const libraryScope = once((): Scope => {
  const empty = new Scope(packageNamed('').instance as TermSymbol);
  const scope = ['', 'java.lang', 'scala', 'scala.Predef'].reduce(importing, empty);
  // In a script, SQL's `printf` would hide Scala's. The others have declarations of their own.
  const functions = pySparkFunctions
    .split(/\s+/)
    .filter(
      (name) => name && !['printf', 'udf', 'udtf', 'broadcast', 'lit', 'when', 'col', 'column', 'expr'].includes(name),
    );
  addFiles(
    [...Object.values(FILES), families()].map((text) => text.replace('$sqlFunctions', functions.join(', '))),
    scope,
  );
  return scope;
});

export function classNamed(fullName: string): ClassSymbol {
  if (classes.size === 0) libraryScope();
  const symbol = classes.get(fullName);
  if (!symbol) throw new Error(`The library declares no ${fullName}.`);
  return symbol;
}

let mlStages: Promise<void> | undefined;

/** Adds the declarations that need a library to be loaded, if the source might use them. */
export async function declareFor(source: string): Promise<void> {
  if (!/\bml\b/.test(source)) return;
  await (mlStages ??= import('./ml-stages.ts').then(({ stageDeclarations }) =>
    addFiles([stageDeclarations()], libraryScope()),
  ));
}
