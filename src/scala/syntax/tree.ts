// Scala's syntax as the typer sees it, with the sugar gone. Programs and the library's declarations share it.

/** `at` is an offset in the source: of the name in a selection or a definition, and otherwise of the start. */
type Node<Kind extends string, Parts = unknown> = { kind: Kind; at: number } & Parts;

export type TypeTree =
  | Node<'named', { path: string[]; args: TypeTree[] }>
  | Node<'wildcard'>
  | Node<'singleton', { path: string[] }>
  | Node<'compound', { parts: TypeTree[] }>;

export type LiteralType = 'Int' | 'Long' | 'Float' | 'Double' | 'Char' | 'String' | 'Boolean' | 'Unit' | 'Null';
export type Constant = number | bigint | string | boolean | null | undefined;

export type Literal = Node<'literal', { type: LiteralType; value: Constant }>;
export type Select = Node<'select', { qualifier: Term; name: string }>;
/** `argumentFirst` marks an operator that ends in a colon, whose argument stands, and is evaluated, first. */
export type Apply = Node<'apply', { fn: Term; args: Term[]; isInfix?: boolean; argumentFirst?: boolean }>;
/** A function has an `end` if the program wrote it. */
export type Lambda = Node<'lambda', { params: Param[]; body: Term; end?: number }>;
export type Cases = Node<'cases', { cases: Case[]; end?: number }>;
export type Interpolation = Node<'interpolation', { prefix: string; parts: string[]; args: Term[] }>;

export type Term =
  | Literal
  | Select
  | Apply
  | Lambda
  | Cases
  | Interpolation
  /** `isRoot` looks the name up in the package `scala`, whatever the program has defined. */
  | Node<'name', { name: string; isRoot?: boolean }>
  | Node<'this', { qualifier?: string }>
  | Node<'super'>
  | Node<'typeApply', { fn: Term; args: TypeTree[] }>
  | Node<'assign', { target: Term; value: Term }>
  | Node<'block', { statements: Statement[] }>
  | Node<'if', { condition: Term; yes: Term; no: Term }>
  | Node<'while', { condition: Term; body: Term; testsFirst: boolean }>
  | Node<'match', { subject: Term; cases: Case[] }>
  | Node<'try', { body: Term; cases: Case[]; cleanup?: Term }>
  | Node<'throw' | 'return' | 'eta' | 'spread', { value: Term }>
  | Node<'tuple', { items: Term[] }>
  | Node<'new', { parent: Parent }>
  | Node<'ascription', { value: Term; type: TypeTree }>;

export interface Case {
  pattern: Pattern;
  guard?: Term;
  body: Term;
}

export type Pattern =
  | Node<'any' | 'rest'>
  | Node<'bind', { name: string; pattern: Pattern }>
  | Node<'typed', { type: TypeTree }>
  | Node<'equal', { value: Term }>
  | Node<'tuple', { items: Pattern[] }>
  | Node<'either', { left: Pattern; right: Pattern }>
  | Node<'extract', { extractor: Term; items: Pattern[] }>;

/** Keywords such as `case` and `lazy`, and the names of annotations. */
export type Modifiers = ReadonlySet<string>;

export interface Param {
  at: number;
  name: string;
  modifiers: Modifiers;
  type?: TypeTree;
  mode?: 'byName' | 'repeated';
  /** In a declaration of the library it is JavaScript. */
  fallback?: Term | string;
}

export interface TypeParam {
  name: string;
  variance: -1 | 0 | 1;
  lower?: TypeTree;
  upper?: TypeTree;
}

export interface Parent {
  type: TypeTree;
  argumentLists: Term[][];
}

interface Named {
  name: string;
  modifiers: Modifiers;
}

export interface Signature {
  typeParams: TypeParam[];
  paramLists: Param[][];
}

/** Without a body it is abstract. `template` is the JavaScript that a member of the library stands for. */
export type Member = Node<
  'val' | 'var' | 'def',
  Named & Signature & { type?: TypeTree; body?: Term; template?: string }
>;
export type ClassDefinition = Node<
  'class' | 'trait' | 'object',
  Named & Signature & { parents: Parent[]; body: Statement[]; selfName?: string }
>;
export type Alias = Node<'alias', Named & { typeParams: TypeParam[]; type: TypeTree }>;
/** `names` goes from the name in the program to the member's own. A wildcard leaves out the `hidden`. */
export type Import = Node<
  'import',
  { path: string[]; names: Map<string, string>; hidden: string[]; isWildcard: boolean }
>;

export type Statement = Term | Member | ClassDefinition | Alias | Import;

export const isMember = (tree: Statement): tree is Member =>
  tree.kind === 'val' || tree.kind === 'var' || tree.kind === 'def';
export const isClassDefinition = (tree: Statement): tree is ClassDefinition =>
  tree.kind === 'class' || tree.kind === 'trait' || tree.kind === 'object';
export const isTerm = (tree: Statement): tree is Term =>
  !isMember(tree) && !isClassDefinition(tree) && tree.kind !== 'alias' && tree.kind !== 'import';
