import { decodedMappings, traceSegment, TraceMap } from '@jridgewell/trace-mapping';
import { type AnyNode, type Identifier, Parser, type Position, type Program } from 'acorn';
import { analyze, type Reference, type ScopeManager, type Variable } from 'eslint-scope';
import type * as ESTree from 'estree';
import { findFullWidth } from '../engine/full-width.ts';
import type { UserCode } from '../engine/serialization/user-code.ts';
import { errors } from '../messages/en/errors/compile.ts';
import { unclosedBracket } from './brackets.ts';
import { CompileError } from './compile-error.ts';
import { guideForNames, guideForSyntax } from './other-languages.ts';
import type { StripTypes } from './strip-types.ts';

const ProgramParser = Parser.extend(
  (Base) =>
    class extends Base {
      declare raise: (position: number, message: string) => never;

      /** `export { SomeType }` outlives its type, and exports mean nothing to a program anyway. */
      checkLocalExport(): void {}

      /** The JavaScript engine knows best which patterns it can run. */
      validateRegExpPattern(literal: { source: string; flags: string; start: number }): void {
        try {
          RegExp(literal.source, literal.flags);
        } catch (error) {
          this.raise(literal.start, (error as Error).message);
        }
      }
    },
);

/** Comments, strings, regular expressions, and the wide space, which JavaScript takes for a space. */
const FREE_TEXT =
  /\/\/.*|\/\*[^]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/(?:\\.|[^/\\\n])+\/|\u3000|# .*/;

const leaveAsItIs: StripTypes = (js) => ({ js, mappings: '' });

/** One program or shell entry, as JavaScript with its syntax tree and scopes. */
/** Generated code may say in a comment where a function stands in its own source. Otherwise the range is empty. */
function statedRange(before: string, line: number): UserCode['range'] {
  const range = /\/\*([\d,]+)\*\/$/.exec(before)?.[1].split(',').map(Number);
  return range?.[0] === line ? (range as UserCode['range']) : [line, 1, line, 1];
}

export class ParsedSource {
  readonly source: number;
  readonly js: string;
  readonly program: Program;
  /** Children before their parents. */
  readonly nodes: AnyNode[] = [];
  readonly dynamicImports: AnyNode[];
  private readonly parents = new Map<AnyNode, AnyNode>();
  private readonly scopes: ScopeManager;
  private readonly positions: TraceMap;
  private readonly text: string;
  private readonly isGenerated: boolean;

  static async parse(code: string, source: number, isGenerated = false): Promise<ParsedSource> {
    if (isGenerated) return new ParsedSource(code, source, leaveAsItIs, true);
    const text = code.replace(/^\uFEFF?#!/, '//');
    // JavaScript needs no type stripper, which a first visit then need not download. Only a `<`, as in `f<T>(x)`,
    // can read one way as JavaScript and another as TypeScript.
    try {
      if (!text.includes('<')) return new ParsedSource(text, source, leaveAsItIs);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
    }
    return new ParsedSource(text, source, (await import('./strip-types.ts')).stripTypes);
  }

  private constructor(text: string, source: number, stripTypes: StripTypes, isGenerated = false) {
    this.isGenerated = isGenerated;
    this.source = source;
    try {
      const { js, mappings } = stripTypes(text);
      this.js = js;
      this.positions = new TraceMap({ version: 3, names: [], sources: ['program'], mappings });
    } catch (error) {
      // Sucrase counts columns from 1.
      throw this.syntaxError(text, error, ({ column }) => column);
    }
    try {
      const options = { ecmaVersion: 'latest', sourceType: 'module', locations: true, ranges: true } as const;
      this.program = ProgramParser.parse(this.js, options);
    } catch (error) {
      throw this.syntaxError(text, error, (position) => this.columnOf(position));
    }
    this.scopes = analyze(this.program as ESTree.Program, { ecmaVersion: 2024, sourceType: 'module' });
    this.index(this.program, this.program);
    this.dynamicImports = this.nodes.filter(({ type }) => type === 'ImportExpression');
    this.text = text;
  }

  parentOf(node: AnyNode): AnyNode {
    return this.parents.get(node) ?? this.program;
  }

  /** Each enclosing node, innermost first, with the child that leads to `node`. */
  *ancestorsOf(node: AnyNode): Generator<[ancestor: AnyNode, child: AnyNode]> {
    for (let child = node; child !== this.program; child = this.parentOf(child)) yield [this.parentOf(child), child];
  }

  textOf(node: AnyNode): string {
    return this.js.slice(node.start, node.end);
  }

  /** The references in a function or class to variables declared outside it. */
  freeReferences(node: AnyNode): Reference[] {
    return this.scopes.acquireAll(node as ESTree.Node)?.[0].through ?? [];
  }

  /** The references to names that this source never declares. */
  get undeclared(): Reference[] {
    return this.freeReferences(this.program);
  }

  get topLevelVariables(): Variable[] {
    return this.scopes.acquire(this.program as ESTree.Node, true)?.variables ?? [];
  }

  /** Where a node is in the user's text, before its types were stripped. */
  rangeOf({ loc, start: offset }: AnyNode): UserCode['range'] {
    const { start, end } = loc as NonNullable<typeof loc>;
    if (this.isGenerated) return statedRange(this.js.slice(Math.max(0, offset - 40), offset), start.line);
    return [start.line, this.columnOf(start), end.line, this.endColumnOf(end)];
  }

  errorAt(node: AnyNode, message: string): CompileError {
    const [line, column] = this.rangeOf(node);
    return new CompileError(message, { source: this.source, line }, column);
  }

  /** Throws a guide if names that nothing defines give away another language whose syntax happens to fit. */
  checkLanguage(isDefined: (name: string) => boolean): void {
    for (const reference of this.undeclared) {
      const { name } = reference.identifier;
      const guide = isDefined(name) ? undefined : guideForNames(this.text, name);
      if (guide) throw this.errorAt(identifierOf(reference), guide);
    }
  }

  private columnOf({ line, column }: Position): number {
    const [generated = 0, , , original = 0] = traceSegment(this.positions, line - 1, column) ?? [];
    return original + column - generated + 1;
  }

  /** Measured back from what follows, because a token that comes after a stripped type is mapped to that type. */
  private endColumnOf({ line, column }: Position): number {
    const next = decodedMappings(this.positions)[line - 1]?.find(([generated]) => generated >= column);
    const lineLength = (text: string): number => text.split('\n', line)[line - 1]?.length ?? 0;
    const [generated, , , original = 0] = next ?? [lineLength(this.js), 0, 0, lineLength(this.text)];
    return Math.max(1, original - (generated - column) + 1);
  }

  private syntaxError(text: string, error: unknown, columnOf: (position: Position) => number): CompileError {
    const { loc = { line: 1, column: 1 } as Position, message } = error as Error & { loc?: Position };
    const fullWidth = findFullWidth(text, FREE_TEXT);
    if (fullWidth && fullWidth.line <= loc.line)
      return new CompileError(fullWidth.message, { source: this.source, line: fullWidth.line }, fullWidth.column);
    const guide = guideForSyntax(text, loc.line);
    const bracket = guide ? undefined : unclosedBracket(text);
    if (bracket && bracket.line <= loc.line) {
      const site = { source: this.source, line: bracket.line };
      return new CompileError(errors.neverClosed(bracket.text), site, bracket.column);
    }
    const problem = message.replace(/^Error transforming program: | \(\d+:\d+\)$/g, '');
    return new CompileError(guide ?? problem, { source: this.source, line: loc.line }, columnOf(loc));
  }

  private index(node: AnyNode, parent: AnyNode): void {
    this.parents.set(node, parent);
    for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') this.index(child, node);
    this.nodes.push(node);
  }
}

export function identifierOf(reference: Reference): Identifier {
  return reference.identifier as Identifier;
}
