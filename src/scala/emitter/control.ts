// Writes expressions as statements: branches, loops, matches and jumps.
import { standard } from '../typer/standard.ts';
import type { Case, Expr, Lambda, Match, Try, Use } from '../typer/typed.ts';
import { discarding, returning, type Destination, type Emitter } from './emitter.ts';
import { isInstanceMember } from './names.ts';
import { argumentList } from './uses.ts';

/** The name by which a loop that stands for a recursion holds an argument for its next round. */
export const nextArgument = (name: string): string => `${name}$next`;
export const TAIL_LOOP = 'again$';
export const returnKey = ({ id }: { id: number }): string => `leave$${id}`;

const unit = (at: number): Expr => ({ kind: 'literal', at, type: standard('Unit'), value: undefined });

/** Tries the cases in turn on the variable `subject`, and runs `otherwise` if none matches. */
function casesOf(emitter: Emitter, cases: Case[], subject: string, to: Destination, otherwise: string): string {
  const { names, value, out } = emitter;
  const label = names.fresh();
  const tried = cases.map(({ steps, body }) => {
    const opened = steps.map((step) =>
      'test' in step ? `if (${value(step.test)}) {` : `{const ${names.of(step.symbol)} = ${value(step.value)};`,
    );
    return `${opened.join('')}{${out.mark(body.at)}${emitter.statement(body, to)}} break ${label};${'}'.repeat(steps.length)}`;
  });
  return `${label}: {const ${names.of(cases[0].subject)} = ${subject};${tried.join('')}${otherwise}}`;
}

function match(emitter: Emitter, { subject, cases }: Match, to: Destination): string {
  const failure = `throw ${emitter.out.helper('matchError')}(${emitter.names.of(cases[0].subject)});`;
  return casesOf(emitter, cases, emitter.value(subject), to, failure);
}

function attempt(emitter: Emitter, { body, cases, cleanup }: Try, given: Destination): string {
  const to = { ...given, isLast: false };
  const error = emitter.names.fresh();
  const tried = emitter.statement(body, to);
  const handler =
    cases.length > 0 ? casesOf(emitter, cases, `${emitter.out.helper('caught')}(${error})`, to, `throw ${error};`) : '';
  return `try {${tried}} ${handler && `catch (${error}) {${handler}}`} finally {${cleanup ? emitter.statement(cleanup, discarding(emitter)) : ''}}`;
}

/** `foreach` with a function literal is a plain loop: quicker, and free to wait or to return. */
function loop(emitter: Emitter, source: Expr, { params: [param], body }: Lambda): string {
  const { names } = emitter;
  const [items, item] = [emitter.value(source), names.of(param)];
  const inside = emitter.statement(body, discarding(emitter));
  if (source.type.kind !== 'class' || source.type.symbol.name !== 'Range')
    return `for (const ${item} of ${items}) {${inside}}`;
  const [next, step, left] = [names.fresh(), names.fresh(), names.fresh()];
  return `for (let { first: ${next}, step: ${step}, length: ${left} } = ${items}; ${left}-- > 0; ${next} += ${step}) {const ${item} = ${next};${inside}}`;
}

function isTailCall({ frame }: Emitter, { symbol, receiver, isSuper }: Use): boolean {
  if (symbol !== frame.method || isSuper || symbol.name === 'this') return false;
  return (
    !isInstanceMember(symbol) ||
    (receiver?.kind === 'this' && ['private', 'final', 'tailrec'].some((each) => symbol.is(each)))
  );
}

function tailCall(emitter: Emitter, use: Use): string {
  emitter.frame.loops = true;
  const params = use.symbol
    .paramLists()
    .flat()
    .map((param) => nextArgument(emitter.names.of(param)));
  return `${argumentList(emitter, use)
    .map((arg, at) => `${params[at]} = ${arg};`)
    .join('')}continue ${TAIL_LOOP};`;
}

/** `a || b` as an `if`, so that a call in `b` is seen to come last. */
function asBranch(expr: Expr): Expr {
  if (expr.kind !== 'template' || !['($0 || $1)', '($0 && $1)'].includes(expr.code)) return expr;
  const {
    at,
    type,
    code,
    args: [condition, rest],
  } = expr;
  const known: Expr = { kind: 'literal', at, type, value: code.includes('||') };
  return { kind: 'if', at, type, condition, yes: known.value ? known : rest, no: known.value ? rest : known };
}

export function statementOf(emitter: Emitter, given: Expr, to: Destination): string {
  const { out, value, statement } = emitter;
  const expr = to.isLast && emitter.frame.method ? asBranch(given) : given;
  switch (expr.kind) {
    case 'block':
      return `{${emitter.statements(expr.statements)}${statement(expr.result, to)}}`;
    case 'if':
      return `if (${value(expr.condition)}) {${statement(expr.yes, to)}} else {${statement(expr.no, to)}}`;
    case 'while': {
      const [test, body] = [
        () => `while (${value(expr.condition)})`,
        () => `{${statement(expr.body, discarding(emitter))}}`,
      ];
      return (expr.testsFirst ? `${test()} ${body()}` : `do ${body()} ${test()};`) + to.take(unit(expr.at));
    }
    case 'match':
      return match(emitter, expr, to);
    case 'try':
      return attempt(emitter, expr, to);
    case 'throw':
      return `throw (${out.mark(expr.at)}${value(expr.value)});`;
    case 'return':
      if (expr.method === emitter.frame.method)
        return statement(expr.value, { ...returning(emitter), isLast: to.isLast });
      emitter.leftFromInside.add(expr.method);
      return `throw new ${out.helper('NonLocalReturn')}(${returnKey(expr.method)}, ${value(expr.value)});`;
    case 'use': {
      const {
        symbol,
        receiver,
        args: [fn],
      } = expr;
      if (symbol.name === 'foreach' && symbol.origin?.module === 'scala' && receiver && fn?.kind === 'lambda')
        return loop(emitter, receiver, fn) + to.take(unit(expr.at));
      return to.isLast && isTailCall(emitter, expr) ? tailCall(emitter, expr) : to.take(expr);
    }
    default:
      return to.take(expr);
  }
}
