// Expressions as text: the names of unnamed columns, and the lines of a plan.
import { findFunction } from '../functions/registry.ts';
import { isNested, type ArrayType, type DataType } from '../types/data-type.ts';
import { simpleString, sqlName } from '../types/type-text.ts';
import { formatScientific } from '../values/decimal.ts';
import type { Long } from '../values/long.ts';
import { formatterOf, toHex } from '../values/format.ts';
import type { Value } from '../values/value.ts';
import {
  rankedKeys,
  windowParts,
  type AggregateCall,
  type Attribute,
  type FunctionCall,
  type Lambda,
  type Direction,
  type Expr,
  type WindowFrame,
  type Literal,
  type WindowCall,
} from './expression.ts';
import { givenArguments, PLAN_CALLS } from './plan-calls.ts';
import type { Syntax } from './syntax.ts';
import { identityOf, substitute } from './traverse.ts';

/** `name` leaves out the casts that the analyzer added; `plan` shows them, and each column's id. */
type Style = 'name' | 'plan';

/** Calls that are written as operators, and so need not be looked up. */
const KEYWORDS = new Set('and or not in like rlike case isnull isnotnull negative div'.split(' '));

export const directionText = ({ ascending, nullsFirst }: Direction): string =>
  `${ascending ? 'ASC' : 'DESC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;

function literalText({ value, type }: Literal): string {
  const text = formatterOf(type, 'UTC', 'show')(value);
  if (value === null) return text;
  if (type.kind === 'decimal') return formatScientific(value as Long, type.scale);
  if (type.kind === 'binary') return `X'${toHex(value as Uint8Array).toUpperCase()}'`;
  if (type.kind === 'array') return `ARRAY(${text.slice(1, -1)})`;
  return /^(date|timestamp)/.test(type.kind) && !isNested(type) ? `${sqlName(type)} '${text}'` : text;
}

function plainLiteralText(value: Value, type: DataType): string {
  if (value === null) return 'null';
  if (type.kind !== 'array') return formatterOf(type, 'UTC', 'show')(value);
  return `[${(value as Value[]).map((item) => plainLiteralText(item, (type as ArrayType).elementType))}]`;
}

function plainBoundText(offset: number): string {
  if (offset === 0) return 'currentrow$()';
  return Number.isFinite(offset) ? `${offset}` : `unbounded${offset < 0 ? 'preceding' : 'following'}$()`;
}

/** These look at one row, which Spark prints as their frame. */
const OFFSET_SIGNS: Record<string, number | undefined> = { lag: -1, lead: 1 };

function plainWindowText(window: WindowCall): string {
  const [{ call, partitionBy, orderBy }, { frame, directions }] = [windowParts(window), window];
  const text = (expr: Expr): string => textOf(expr, 'plan');
  const own = text({ ...call, args: [...call.args, ...rankedKeys(window)] });
  const reach = call.kind === 'function' ? OFFSET_SIGNS[call.name] : undefined;
  const offset = reach && reach * Number(call.args[1] ? text(call.args[1]) : 1);
  const [unit, bounds] =
    offset === undefined ? [frame.unit, [frame.lower, frame.upper].map(plainBoundText)] : ['rows', [offset, offset]];
  const parts = [
    ...partitionBy.map(text),
    ...orderBy.map((key, at) => `${text(key)} ${directionText(directions[at])}`),
    `specifiedwindowframe(${unit === 'rows' ? 'Row' : 'Range'}Frame, ${bounds.join(', ')})`,
  ];
  return `${own} windowspecdefinition(${parts.join(', ')})`;
}

function boundText(offset: number): string {
  if (offset === 0) return 'CURRENT ROW';
  return Number.isFinite(offset) ? `${offset} FOLLOWING` : `UNBOUNDED ${offset < 0 ? 'PRECEDING' : 'FOLLOWING'}`;
}

function overText(call: string, partitionBy: string[], orderBy: string[], frame?: WindowFrame): string {
  const clauses = [
    partitionBy.length > 0 && `PARTITION BY ${partitionBy.join(', ')}`,
    orderBy.length > 0 && `ORDER BY ${orderBy.join(', ')}`,
    frame &&
      `${frame.unit.toUpperCase()} BETWEEN ${(frame.texts ?? [frame.lower, frame.upper].map(boundText)).join(' AND ')}`,
  ];
  return `${call} OVER (${clauses.filter(Boolean).join(' ')})`;
}

export const subqueryText = (number: number): string => `Subquery subquery#${number}, [id=#${number}]`;

const filtered = (call: string, filter?: string): string => (filter ? `${call} FILTER (WHERE ${filter})` : call);

export function callText(name: string, args: string[], distinct = false, filter?: string): string {
  const shown = distinct ? [`DISTINCT ${args[0]}`, ...args.slice(1)] : args;
  return filtered(findFunction(name)?.text?.(shown, name) ?? `${name}(${shown.join(', ')})`, filter);
}

/** A call as a plan prints it, given the text of its arguments. */
export function planCallText(call: FunctionCall | AggregateCall, given: string[]): string {
  const args = [...given];
  const filter = call.kind === 'aggregate' && call.filtered ? args.pop() : undefined;
  if (call.kind === 'aggregate' && call.distinct) args[0] = `distinct ${args[0]}`;
  return filtered(PLAN_CALLS[call.name]?.(args, call) ?? callText(call.name, args), filter);
}

function plainLambdaText({ args }: Lambda): string {
  const marked = new Map((args.slice(1) as Attribute[]).map((own) => [own.id, { ...own, name: `lambda ${own.name}` }]));
  return `lambdafunction(${args.map((arg) => textOf(substitute(arg, marked), 'plan')).join(', ')}, false)`;
}

/** A plan is printed after each rule, and most of it is as it was. */
const planTexts = new WeakMap<Syntax, string>();

export function textOf(node: Syntax, style: Style = 'name'): string {
  if (style === 'name') return written(node, style);
  if (!planTexts.has(node)) planTexts.set(node, written(node, style));
  return planTexts.get(node) as string;
}

function written(node: Syntax, style: Style): string {
  if (style === 'name' && 'label' in node && node.label !== undefined) return node.label;
  const text = (inner: Syntax): string => textOf(inner, style);
  const id = (column: { id: number; type: DataType }): string =>
    style === 'plan' ? `#${column.id}${column.type.kind === 'long' ? 'L' : ''}` : '';
  switch (node.kind) {
    case 'literal':
      if (style === 'name') return literalText(node);
      return node.subquery === undefined ? plainLiteralText(node.value, node.type) : subqueryText(node.subquery);
    case 'attribute':
      return node.name + id(node);
    case 'alias':
      return `${text(node.args[0])} AS ${node.name}${id(node)}`;
    case 'cast':
      if (style === 'name') return text(node.args[0]);
      return `${node.mode === 'try' ? 'try_' : ''}cast(${text(node.args[0])} as ${simpleString(node.type)})`;
    case 'function':
    case 'aggregate': {
      if (style === 'plan') return planCallText(node, givenArguments(node).map(text));
      const args = node.args.map(text);
      if (node.kind === 'function') return callText(node.name, args);
      return callText(node.name, args, node.distinct, node.filtered ? args.pop() : undefined);
    }
    case 'window': {
      if (style === 'plan') return plainWindowText(node);
      const { call, partitionBy, orderBy } = windowParts(node);
      const orders = orderBy.map((key, at) => `${text(key)} ${directionText(node.directions[at])}`);
      return overText(text(call), partitionBy.map(text), orders, node.frame);
    }
    case 'lambda':
      return style === 'plan' ? plainLambdaText(node) : `lambdafunction(${node.args.map(text).join(', ')})`;
    case 'subquery':
    case 'nested':
      if (style === 'plan' && node.kind === 'subquery' && node.form === 'scalar' && node.args.length === 0)
        return subqueryText(identityOf(node.plan));
      return node.form === 'in'
        ? `(${text(node.args[0])} IN (listquery(${node.args.slice(1).map(text).join(', ')})))`
        : `${node.form === 'scalar' ? 'scalarsubquery' : 'exists'}(${node.args.map(text).join(', ')})`;
    case 'udf':
    case 'invoke':
      return `${node.udf.name}(${node.args.map(text).join(', ')})`;
    case 'call':
      if (style === 'plan' && /^\w+$/.test(node.name) && !KEYWORDS.has(node.name))
        return `'${node.name}(${node.distinct ? 'distinct ' : ''}${node.args.map(text).join(', ').replace(/^\*$/, '1')})`;
      return callText(node.name, node.args.map(text), node.distinct, node.filter && text(node.filter));
    case 'name':
      return (style === 'plan' ? "'" : '') + node.parts.join('.');
    case 'star':
      return node.pattern ?? [...node.parts, '*'].join('.');
    case 'as':
      return `${text(node.arg)} AS ${node.names.length > 1 ? `(${node.names.join(', ')})` : node.names[0]}`;
    case 'convert':
      if (node.form === 'function' || isNested(node.type)) return text(node.arg);
      return `${node.isTry ? 'TRY_' : ''}CAST(${text(node.arg)} AS ${sqlName(node.type)})`;
    case 'order':
      return `${text(node.arg)} ${directionText(node.direction)}`;
    case 'over': {
      const { window } = node;
      if (typeof window === 'string') return `${text(node.arg)} OVER ${window}`;
      return overText(text(node.arg), window.partitionBy.map(text), window.orderBy.map(text), window.frame);
    }
    case 'outer':
      return text(node.arg);
    case 'arrow':
      return `(${node.parameters.join(', ')}) -> ${text(node.body)}`;
  }
}

const withBuffers = (nodes: readonly Syntax[]): Syntax[] =>
  nodes.flatMap((node) => (node.kind === 'attribute' && node.buffers) || node);

export const listText = (nodes: readonly Syntax[]): string =>
  `[${withBuffers(nodes)
    .map((node) => textOf(node, 'plan'))
    .join(', ')}]`;

/** As a scan lists its columns. */
export const columnsText = (nodes: readonly Syntax[]): string => `[${nodes.map((node) => textOf(node, 'plan'))}]`;

/** A list as the formatted mode of `explain` prints it. */
export const countedText = (title: string, nodes: readonly Syntax[]): string =>
  `${title}${nodes.length > 0 ? ` [${withBuffers(nodes).length}]` : ''}: ${listText(nodes)}`;
