import type { AnyNode, ImportDeclaration } from 'acorn';
import { CELL_KEY } from '../engine/serialization/user-code.ts';
import type { ParsedSource } from './parse.ts';
import { keyName } from './syntax.ts';

/** Accessors for a top-level variable of a source that has run. */
export interface VariableCell {
  [CELL_KEY]: unknown;
}

/** Nothing is loaded for an import until some source uses it, so one that names a type costs nothing. */
export interface ImportBinding {
  kind: 'import';
  specifier: string;
  /** Null for the whole module. */
  imported: string | null;
  parsed: ParsedSource;
  node: AnyNode;
}

/** `declared` is a function or class, which is hardly ever assigned to. */
export type VariableKind = 'constant' | 'declared' | 'variable';

export type Binding = ImportBinding | { kind: VariableKind; cell: VariableCell };

export function importDeclarationsOf(parsed: ParsedSource): ImportDeclaration[] {
  return parsed.program.body.filter((statement) => statement.type === 'ImportDeclaration');
}

export function importsOf(parsed: ParsedSource): Map<string, ImportBinding> {
  const imports = new Map<string, ImportBinding>();
  for (const { source, specifiers } of importDeclarationsOf(parsed)) {
    for (const node of specifiers) {
      const whole = node.type === 'ImportDefaultSpecifier' ? 'default' : null;
      const imported = node.type === 'ImportSpecifier' ? keyName(node.imported, false) : whole;
      imports.set(node.local.name, { kind: 'import', specifier: String(source.value), imported, parsed, node });
    }
  }
  return imports;
}

export function variablesOf(parsed: ParsedSource): { name: string; kind: VariableKind }[] {
  return parsed.topLevelVariables.flatMap(({ name, defs: [definition] }): { name: string; kind: VariableKind }[] => {
    if (definition.type === 'ImportBinding') return [];
    if (definition.type !== 'Variable') return [{ name, kind: 'declared' }];
    return [{ name, kind: definition.parent.kind === 'const' ? 'constant' : 'variable' }];
  });
}

/** An expression for the `Cell` of a variable in scope. */
export function cellText(name: string): string {
  return `{ get ${CELL_KEY}() { return ${name}; }, set ${CELL_KEY}($value$) { ${name} = $value$; } }`;
}

function isInitialised(binding: Binding): boolean {
  try {
    if (binding.kind !== 'import') Reflect.get(binding.cell, CELL_KEY);
    return true;
  } catch {
    return false;
  }
}

/** The top-level names of all sources so far. As in spark-shell, redeclaring hides a name and old closures keep theirs. */
export class Bindings {
  private readonly history = new Map<string, Binding[]>();

  add(name: string, binding: Binding): void {
    this.history.set(name, [...(this.history.get(name) ?? []), binding]);
  }

  /** Passes over declarations that their source failed before reaching. */
  find(name: string): Binding | undefined {
    return this.history.get(name)?.findLast(isInitialised);
  }
}
