// Expressions as the parser and the APIs write them, before the analyzer knows what their names mean.
import type { Query } from '../plan/query.ts';
import type { DataType, Metadata } from '../types/data-type.ts';
import type { Attribute, Direction, Expr, WindowFrame, UserFunction } from './expression.ts';

/** Where in some SQL text a name stands, for errors to point at. */
export interface Place {
  text: string;
  position: number;
}

export interface WindowSyntax {
  partitionBy: Syntax[];
  orderBy: Syntax[];
  frame?: WindowFrame;
}

export interface CallSyntax {
  kind: 'call';
  name: string;
  args: Syntax[];
  /** The arguments that follow `args`, written as `name => value`. */
  named?: [string, Syntax][];
  distinct?: boolean;
  filter?: Syntax;
  /** Where a function is rewritten to this call, the column is named after this one, perhaps under another name. */
  namesColumn?: boolean | string;
  place?: Place;
}

export type Syntax =
  | Expr
  | CallSyntax
  | { kind: 'name'; parts: string[]; place?: Place }
  /** All the columns of the input, of a table or of a struct; those that match a pattern; or a DataFrame's. */
  | { kind: 'star'; parts: string[]; except?: string[]; pattern?: string; columns?: Attribute[] }
  /** Only a generator takes several names. */
  | { kind: 'as'; arg: Syntax; names: string[]; metadata?: Metadata }
  /** It may be written as a function, `date(x)`, or as a literal, `DATE '2024-03-01'`. */
  | { kind: 'convert'; arg: Syntax; type: DataType; isTry?: boolean; form?: 'function' | 'literal' }
  | { kind: 'order'; arg: Syntax; direction: Direction }
  /** A string names a window of the query's WINDOW clause. */
  | { kind: 'over'; arg: Syntax; window: WindowSyntax | string }
  | { kind: 'arrow'; parameters: string[]; body: Syntax }
  | { kind: 'nested'; form: 'scalar' | 'exists' | 'in'; query: Query; args: Syntax[] }
  /** It may be a column of the query around this one. */
  | { kind: 'outer'; arg: Syntax }
  | { kind: 'invoke'; udf: UserFunction; args: Syntax[] };

export const call = (name: string, ...args: Syntax[]): CallSyntax => ({ kind: 'call', name, args });

export const nameOf = (...parts: string[]): Syntax => ({ kind: 'name', parts });

export const named = (arg: Syntax, name: string): Syntax => ({ kind: 'as', arg, names: [name] });

export const convert = (arg: Syntax, type: DataType, isTry = false, form?: 'function'): Syntax => ({
  kind: 'convert',
  arg,
  type,
  isTry,
  form,
});

export const STAR: Syntax = { kind: 'star', parts: [] };

/** Reads a column name as the APIs do: dots separate its parts, except between backticks. */
export function columnNamed(text: string): Syntax {
  const parts = Array.from(
    text.matchAll(/`((?:[^`]|``)*)`|[^.]+/g),
    ([part, quoted]) => quoted?.replaceAll('``', '`') ?? part,
  );
  if (text === '*' || text.endsWith('.*')) return { kind: 'star', parts: parts.slice(0, -1) };
  return { kind: 'name', parts: parts.length > 0 ? parts : [text] };
}
