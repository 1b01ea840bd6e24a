// A program with every name resolved, and every conversion and implicit argument written out.
import type { Constant } from '../syntax/tree.ts';
import type { ClassSymbol, TermSymbol } from './symbols.ts';
import type { Type } from './types.ts';

type Node<Kind extends string, Parts = unknown> = { kind: Kind; at: number; type: Type } & Parts;

/** Reads a value, or calls a method or a constructor. The lists of arguments are joined, and null takes the default. */
export type Use = Node<
  'use',
  { symbol: TermSymbol; receiver?: Expr; args: (Expr | null)[]; isSuper?: boolean; argumentFirst?: boolean }
>;
/** JavaScript with `$0`, `$1`… for the arguments. In `arithmetic`, a Double is a bare number, going in and coming out. */
export type Template = Node<'template' | 'arithmetic', { code: string; args: Expr[]; module?: string }>;
export type Lambda = Node<'lambda', { params: TermSymbol[]; body: Expr; end?: number }>;
export type Match = Node<'match', { subject: Expr; cases: Case[] }>;
export type Try = Node<'try', { body: Expr; cases: Case[]; cleanup?: Expr }>;
export type Block = Node<'block', { statements: Statement[]; result: Expr }>;

export type Expr =
  | Use
  | Template
  | Lambda
  | Match
  | Try
  | Block
  | Node<'literal', { value: Constant }>
  | Node<'this', { symbol: ClassSymbol }>
  /** The arguments of a repeated parameter. With `isSpread`, the one item is a collection of them. */
  | Node<'repeated', { items: Expr[]; isSpread: boolean }>
  | Node<'assign', { target: Use; value: Expr }>
  | Node<'if', { condition: Expr; yes: Expr; no: Expr }>
  | Node<'while', { condition: Expr; body: Expr; testsFirst: boolean }>
  | Node<'throw', { value: Expr }>
  | Node<'return', { value: Expr; method: TermSymbol }>
  | Node<'isInstance', { value: Expr; tested: Type }>;

/** A pattern is a list of steps, each of which tests something or names a value. */
export type Step = { test: Expr } | { symbol: TermSymbol; value: Expr };

export interface Case {
  /** Holds what is matched. */
  subject: TermSymbol;
  steps: Step[];
  body: Expr;
}

export interface Definition {
  kind: 'definition';
  at: number;
  symbol: TermSymbol;
  body: Expr;
  defaults: Map<TermSymbol, Expr>;
}

export interface ClassBody {
  kind: 'class';
  at: number;
  symbol: ClassSymbol;
  /** The defaults of its primary constructor. */
  defaults: Map<TermSymbol, Expr>;
  superCall?: Use;
  statements: Statement[];
}

export type Statement = Expr | Definition | ClassBody;

const partsOfCase = ({ steps, body }: Case): Expr[] => [
  ...steps.map((step) => ('test' in step ? step.test : step.value)),
  body,
];

export function childrenOf(node: Statement): Statement[] {
  const present = (...parts: (Statement | null | undefined)[]): Statement[] => parts.filter((part) => part != null);
  switch (node.kind) {
    case 'literal':
    case 'this':
      return [];
    case 'use':
      return present(node.receiver, ...node.args);
    case 'template':
    case 'arithmetic':
      return node.args;
    case 'lambda':
      return [node.body];
    case 'match':
      return [node.subject, ...node.cases.flatMap(partsOfCase)];
    case 'try':
      return present(node.body, ...node.cases.flatMap(partsOfCase), node.cleanup);
    case 'block':
      return [...node.statements, node.result];
    case 'repeated':
      return node.items;
    case 'assign':
      return [node.target, node.value];
    case 'if':
      return [node.condition, node.yes, node.no];
    case 'while':
      return [node.condition, node.body];
    case 'definition':
      return [...node.defaults.values(), node.body];
    case 'class':
      return present(...node.defaults.values(), node.superCall, ...node.statements);
    default:
      return [node.value];
  }
}

export function walk(node: Statement, visit: (node: Statement) => void): void {
  visit(node);
  for (const child of childrenOf(node)) walk(child, visit);
}

export const readOf = (symbol: TermSymbol, at: number): Use => ({
  kind: 'use',
  at,
  type: symbol.type(),
  symbol,
  args: [],
});

/** A method that stands for a constructor is that constructor, and needs no receiver. */
export const targetOf = (symbol: TermSymbol, receiver: Expr | undefined): Pick<Use, 'symbol' | 'receiver'> =>
  symbol.constructs ? { symbol: symbol.constructs } : { symbol, receiver };

export const template = (code: string, type: Type, at: number, ...args: Expr[]): Template => ({
  kind: 'template',
  at,
  type,
  code,
  args,
});

export const arithmetic = (code: string, type: Type, at: number, ...args: Expr[]): Template => ({
  ...template(code, type, at, ...args),
  kind: 'arithmetic',
});

/** JavaScript for a string, in which no character is taken for a hole of a template. */
export const quoted = (text: string): string =>
  JSON.stringify(text).replace(/[$#@]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`);
