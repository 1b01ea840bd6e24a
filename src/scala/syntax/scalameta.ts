// The grammar is Scalameta's. This is all that touches the package.
import scalameta from 'scalameta-parsers';
import { ScalaError, Unsupported } from '../scala-error.ts';

type Lists =
  | 'stats'
  | 'values'
  | 'args'
  | 'parts'
  | 'cases'
  | 'enums'
  | 'mods'
  | 'pats'
  | 'inits'
  | 'argClauses'
  | 'paramClauses'
  | 'paramClauseGroups'
  | 'importers'
  | 'importees'
  | 'context'
  | 'view';
type Children =
  | 'name'
  | 'rename'
  | 'qual'
  | 'ref'
  | 'fun'
  | 'op'
  | 'lhs'
  | 'rhs'
  | 'arg'
  | 'expr'
  | 'body'
  | 'cond'
  | 'thenp'
  | 'elsep'
  | 'superp'
  | 'finallyp'
  | 'prefix'
  | 'pat'
  | 'init'
  | 'tpe'
  | 'res'
  | 'ctor'
  | 'templ'
  | 'bounds'
  | 'argClause'
  | 'targClause'
  | 'paramClause'
  | 'tparamClause'
  | 'casesBlock'
  | 'enumsBlock';
type Optional = 'decltpe' | 'default' | 'lo' | 'hi' | 'mod' | 'catchClause' | 'selfOpt' | 'earlyClause';

/** Any node. Which of these fields it has depends on its `type`, such as `Term.Apply`. */
export type Meta = { type: string; pos: { start: number; end: number }; value: string; syntax: string } & {
  [Field in Lists]: Meta[];
} & { [Field in Children]: Meta } & { [Field in Optional]?: Meta };

interface Failure {
  error: string;
  lineNumber?: number;
  columnNumber?: number;
}

const parseSource = (text: string): Meta | Failure =>
  scalameta.parseSource(text, { dialect: 'Scala213' }) as Meta | Failure;

/** The grammar allows statements only inside an object. */
const WRAPPER = 'object Script {;';

function shift(node: unknown, by: number): void {
  if (typeof node !== 'object' || node === null) return;
  for (const [field, child] of Object.entries(node)) {
    if (field === 'pos') Object.assign(child, { start: child.start + by, end: child.end + by });
    else shift(child, by);
  }
}

/** The top-level statements of a file or a script. */
export function parseStatements(text: string): Meta[] {
  const wrapper = /^\s*package\s/m.test(text) ? '' : WRAPPER;
  const whole = wrapper ? `${wrapper}${text}\n}` : text;
  const result = parseSource(whole);
  if ('error' in result) {
    const { error, lineNumber = 0, columnNumber = 0 } = result;
    const lineStart = whole.split('\n', lineNumber).reduce((sum, line) => sum + line.length + 1, 0);
    const at = lineStart + columnNumber - wrapper.length;
    const message = at > text.length ? error.replace(/`}` found/, '`end of file` found') : error;
    throw new ScalaError(message, Math.max(0, Math.min(at, text.trimEnd().length)));
  }
  if (!wrapper) return result.stats;
  shift(result, -wrapper.length);
  const [script, stray] = result.stats;
  if (stray) throw new ScalaError('This `}` closes nothing.', script.pos.end - 1);
  return script.templ.body.stats;
}

const CONSTRUCTS: Record<string, string> = {
  'Term.Xml': 'An XML literal',
  'Pat.Xml': 'An XML pattern',
  'Pat.Interpolate': 'An interpolated pattern',
  'Decl.Type': 'An abstract type member',
  'Type.Refine': 'A structural type',
  'Type.Project': 'A type projection',
  'Type.Existential': 'forSome',
  'Defn.Macro': 'A macro',
  'Pkg.Object': 'A package object',
};

export const refuse = ({ type, pos }: Meta): Unsupported =>
  new Unsupported(CONSTRUCTS[type] ?? `The construct ${type}`, pos.start);
