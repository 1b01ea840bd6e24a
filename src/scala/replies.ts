// What the shell says of an entry, as Scala's does: `res0: Int = 3`.
import { isFresh } from './syntax/build.ts';
import { standard } from './typer/standard.ts';
import type { TermSymbol } from './typer/symbols.ts';
import { quoted, template, readOf, type Expr, type Statement } from './typer/typed.ts';
import { nameOf, typeText } from './typer/types.ts';

/** `f[T](x: Int): String`, for the shell and the editor. */
export function signatureText(symbol: TermSymbol, see = (type: ReturnType<TermSymbol['type']>) => type): string {
  const typeParams = symbol.typeParams.length > 0 ? `[${symbol.typeParams.map(({ name }) => name).join(', ')}]` : '';
  const paramText = (param: TermSymbol): string =>
    `${param.name}: ${param.mode === 'byName' ? '=> ' : ''}${typeText(see(param.type()))}${param.mode === 'repeated' ? '*' : ''}`;
  const lists = symbol
    .paramLists()
    .filter(([first]) => !first?.is('implicit'))
    .map((list) => `(${list.map(paramText).join(', ')})`);
  return `${symbol.name}${typeParams}${lists.join('')}: ${typeText(see(symbol.type()))}`;
}

function replyTo(statement: Statement): Expr | [] {
  const say = (code: string, ...args: Expr[]): Expr => template(code, standard('String'), statement.at, ...args);
  if (statement.kind === 'class') {
    const { symbol } = statement;
    const isAutomatic = symbol.caseClass && statement.statements.length === 0;
    return isAutomatic
      ? []
      : say(quoted(`defined ${symbol.instance ? 'object' : symbol.isTrait ? 'trait' : 'class'} ${symbol.name}`));
  }
  if (statement.kind !== 'definition' || isFresh(statement.symbol.name)) return [];
  const { symbol } = statement;
  if (symbol.kind === 'def') return say(quoted(`def ${signatureText(symbol)}`));
  if (symbol.is('lazy')) return say(quoted(`${signatureText(symbol)} = <lazy>`));
  if (nameOf(symbol.type()) === 'Unit') return [];
  return say(`(${quoted(`${signatureText(symbol)} = `)} + #shellText($0))`, readOf(symbol, statement.at));
}

export function replyOf(statements: Statement[]): Expr {
  const lines = statements.flatMap(replyTo);
  return template(`[${lines.map((_, index) => `$${index}`)}].join('\\n')`, standard('String'), 0, ...lines);
}
