import type { AnyNode } from 'acorn';
import { registerGlobal } from '../engine/serialization/names.ts';
import { evaluateAt } from '../engine/serialization/sites.ts';
import { CAPTURED_THIS, CELL_KEY } from '../engine/serialization/user-code.ts';
import { errors } from '../messages/en/errors/compile.ts';
import {
  Bindings,
  type VariableCell,
  cellText,
  type ImportBinding,
  importDeclarationsOf,
  importsOf,
  variablesOf,
} from './bindings.ts';
import { driverText } from './driver-text.ts';
import { ParsedSource } from './parse.ts';
import { RUNTIME, Runtime } from './runtime.ts';

type Module = Record<string, unknown>;

/** The value of a source's last statement if that is an expression; boxed, so that a promise is not awaited. */
export type Completion = { value: unknown } | undefined;

type CompiledSource = (
  runtime: Runtime,
  given: Record<string, unknown>,
  declare: (cells: VariableCell[]) => void,
) => () => Promise<Completion>;

/** JavaScript quotes the code that it ran, as in "total.$.add is not a function". This quotes what the user typed. */
function asTyped(message: string): string {
  return String(message).replace(/\S+(?= is not (a function|iterable|a constructor))/g, (code) =>
    code
      .replaceAll(CAPTURED_THIS, 'this')
      .replaceAll(`${RUNTIME}.results.`, '')
      .replace(/\.\$(?![\w$])/g, ''),
  );
}

/** The top level of a program, and of the shell entries that follow it. */
export class ProgramScope {
  private readonly importModule: (specifier: string) => Promise<Module>;
  private readonly bindings = new Bindings();
  /** Replacements for true globals, such as `console`. These are not captured: a task uses its executor's. */
  private readonly replacedGlobals = new Map<string, unknown>();

  private readonly isGenerated: boolean;

  /** With `isGenerated`, the sources are JavaScript that another compiler wrote. */
  constructor(
    globals: Record<string, unknown>,
    importModule: (specifier: string) => Promise<Module>,
    { isGenerated = false } = {},
  ) {
    this.isGenerated = isGenerated;
    this.importModule = importModule;
    for (const [name, value] of Object.entries(globals)) {
      if (name in globalThis) {
        this.replacedGlobals.set(name, value);
        registerGlobal(name, value);
      } else this.bindings.add(name, { kind: 'constant', cell: { [CELL_KEY]: value } });
    }
  }

  /** Runs the program (source 0) or a shell entry. Rejects with a CompileError, or with whatever the code throws. */
  async run(code: string, source: number): Promise<Completion> {
    const parsed = await ParsedSource.parse(code, source, this.isGenerated);
    parsed.checkLanguage((name) => this.bindings.find(name) !== undefined || name in globalThis);
    const imports = importsOf(parsed);
    const given = await this.loadImports(parsed, imports);
    const outer = await this.resolveUndeclared(parsed, given);

    const variables = variablesOf(parsed);
    const instrumented = driverText(parsed, outer);
    const compiled = evaluateAt(
      { source, line: 1 },
      `function (${RUNTIME}, $given$, $declare$) { const { ${[...given.keys()]} } = $given$; return async () => { ` +
        `$declare$([${variables.map(({ name }) => cellText(name))}]); ${instrumented.text}\n}; }`,
    ) as CompiledSource;

    for (const [name, binding] of imports) this.bindings.add(name, binding);
    const declare = (cells: VariableCell[]): void =>
      variables.forEach(({ name, kind }, i) => this.bindings.add(name, { kind, cell: cells[i] }));
    try {
      return await compiled(new Runtime(instrumented, this.importModule), Object.fromEntries(given), declare)();
    } catch (error) {
      if (error instanceof Error) Reflect.set(error, 'message', asTyped(error.message));
      throw error;
    }
  }

  private async loadImports(parsed: ParsedSource, imports: Map<string, ImportBinding>): Promise<Map<string, unknown>> {
    for (const node of importDeclarationsOf(parsed)) {
      const isForEffect = node.specifiers.length === 0 && !parsed.textOf(node).includes('{');
      if (isForEffect) await this.load(String(node.source.value), parsed, node);
    }
    const values = new Map<string, unknown>();
    for (const { name, references } of parsed.topLevelVariables) {
      const binding = imports.get(name);
      if (binding && references.length > 0) values.set(name, await this.valueOfImport(binding));
    }
    return values;
  }

  /** Adds to `given` what the source uses of earlier ones: a cell for what can change, and the value of the rest. */
  private async resolveUndeclared(
    parsed: ParsedSource,
    given: Map<string, unknown>,
  ): Promise<Map<string, 'value' | 'cell'>> {
    const outer = new Map<string, 'value' | 'cell'>();
    const assigned = new Set(parsed.undeclared.filter((use) => use.isWrite()).map((use) => use.identifier.name));
    for (const name of new Set(parsed.undeclared.map((use) => use.identifier.name))) {
      const binding = this.bindings.find(name);
      if (!binding) {
        if (this.replacedGlobals.has(name)) given.set(name, this.replacedGlobals.get(name));
      } else if (binding.kind === 'variable' || (binding.kind === 'declared' && assigned.has(name))) {
        outer.set(name, 'cell');
        given.set(name, binding.cell);
      } else {
        outer.set(name, 'value');
        given.set(name, binding.kind === 'import' ? await this.valueOfImport(binding) : binding.cell[CELL_KEY]);
      }
    }
    return outer;
  }

  private async valueOfImport({ specifier, imported, parsed, node }: ImportBinding): Promise<unknown> {
    const module = await this.load(specifier, parsed, node);
    // A plain copy, since a module object cannot be sent to tasks.
    if (imported === null) return { ...module };
    if (Object.hasOwn(module, imported)) return module[imported];
    throw parsed.errorAt(
      node,
      imported === 'default' ? errors.noDefaultExport(specifier) : errors.noExport(specifier, imported),
    );
  }

  private async load(specifier: string, parsed: ParsedSource, node: AnyNode): Promise<Module> {
    try {
      return await this.importModule(specifier);
    } catch (error) {
      throw parsed.errorAt(node, error instanceof Error ? error.message : String(error));
    }
  }
}
