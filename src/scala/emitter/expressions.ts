// Writes expressions. A whole Double is boxed, so that it prints as one, except while it is being computed with.
import { Unsupported } from '../scala-error.ts';
import { isFractional } from '../typer/standard.ts';
import { ownType, nameOf, typeText, type Type } from '../typer/types.ts';
import type { Expr, Lambda, Template, Use } from '../typer/typed.ts';
import { functionBody, returning, temporary, waiting, type Emitter } from './emitter.ts';
import { givesNumber, libraryCall } from './library-calls.ts';
import { markOf } from './names.ts';
import { assignment, programUse, thisOf } from './uses.ts';

function literal(value: unknown): string {
  if (typeof value === 'string')
    return JSON.stringify(value).replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
  const text =
    typeof value === 'bigint' && !Number.isSafeInteger(Number(value))
      ? `${value}n`
      : Object.is(value, -0)
        ? '-0'
        : String(value);
  return text.startsWith('-') ? `(${text})` : text;
}

/** In arithmetic, `$held` is a variable of its own. */
function fill(emitter: Emitter, { kind, code, args, module }: Template): string {
  if (kind === 'template') return emitter.out.fill(code, args.map(emitter.value), module);
  const held = code.includes('$held') ? temporary(emitter) : '';
  return emitter.out.fill(
    code.replaceAll('$held', () => `$${args.length}`),
    [...args.map(emitter.number), held],
    module,
  );
}

const isLibraryCall = ({ symbol, isSuper }: Use): boolean => symbol.origin !== undefined && !isSuper;

/** The code of a Double or a Float that is at hand as a bare number. */
function bareNumber(emitter: Emitter, expr: Expr): string | undefined {
  if (expr.kind === 'literal') return literal(expr.value);
  if (expr.kind === 'arithmetic') return fill(emitter, expr);
  if (expr.kind !== 'use') return undefined;
  return givesNumber(expr)
    ? libraryCall(emitter, expr)
    : emitter.bare.has(expr.symbol)
      ? emitter.names.of(expr.symbol)
      : undefined;
}

export function numberOf(emitter: Emitter, expr: Expr): string {
  if (!isFractional(expr.type)) return valueOf(emitter, expr);
  if (expr.kind === 'if')
    return `(${emitter.value(expr.condition)} ? ${emitter.number(expr.yes)} : ${emitter.number(expr.no)})`;
  return bareNumber(emitter, expr) ?? `${emitter.out.helper('unbox')}(${valueOf(emitter, expr)})`;
}

function lambda(emitter: Emitter, { params, body, at, end }: Lambda): string {
  const head = `${emitter.out.mark(at)}${emitter.out.range(at, end)}(${params.map((param) => emitter.names.of(param))}) =>`;
  return `(${head} {${functionBody(emitter, emitter.blocking.blocks(body), () => emitter.statement(body, returning(emitter)))}})`;
}

function typeTest(emitter: Emitter, code: string, type: Type, at: number): string {
  if (type.kind !== 'class') return 'true';
  const { symbol } = type;
  const test = symbol.templates.get('is');
  const once = (build: (name: string) => string): string =>
    /^[\w$]+$/.test(code) ? build(code) : `((it$) => ${build('it$')})(${code})`;
  if (test) return once((name) => emitter.out.fill(test, [name], symbol.origin?.module));
  if (symbol.modifiers.has('compound'))
    return once(
      (name) =>
        `(${symbol
          .parents()
          .map((part) => typeTest(emitter, name, part, at))
          .join(' && ')})`,
    );
  if (symbol.isTrait && (!symbol.origin || symbol.modifiers.has('open')))
    return `(${code}?.${markOf(symbol)} === true)`;
  if (symbol.origin) throw new Unsupported(`Testing whether a value is of the type ${typeText(ownType(symbol))}`, at);
  return `(${code} instanceof ${emitter.names.of(symbol)})`;
}

/** What JavaScript has only as a statement is put in a function of its own. */
function asExpression(emitter: Emitter, expr: Expr): string {
  const blocks = emitter.blocking.blocks(expr);
  const code = `(() => {${functionBody(emitter, blocks, () => emitter.statement(expr, returning(emitter)))}})()`;
  return blocks ? waiting(emitter, code) : code;
}

export function valueOf(emitter: Emitter, expr: Expr): string {
  const { out, value } = emitter;
  const bare = isFractional(expr.type) ? bareNumber(emitter, expr) : undefined;
  if (bare) return `${out.helper(nameOf(expr.type).toLowerCase())}(${bare})`;
  switch (expr.kind) {
    case 'literal':
      return literal(expr.value);
    case 'use':
      return isLibraryCall(expr) ? libraryCall(emitter, expr) : programUse(emitter, expr);
    case 'template':
    case 'arithmetic':
      return fill(emitter, expr);
    case 'lambda':
      return lambda(emitter, expr);
    case 'this':
      return thisOf(emitter, expr.symbol, expr.at);
    case 'repeated':
      return expr.isSpread ? value(expr.items[0]) : `${out.helper('seqOf')}('ArraySeq', [${expr.items.map(value)}])`;
    case 'assign':
      return `(void ${assignment(emitter, expr.target, expr.value)})`;
    case 'isInstance':
      return typeTest(emitter, value(expr.value), expr.tested, expr.at);
    case 'if':
      return `(${value(expr.condition)} ? ${value(expr.yes)} : ${value(expr.no)})`;
    default:
      return asExpression(emitter, expr);
  }
}
