import type { TermSymbol } from '../typer/symbols.ts';
import type { Definition, Expr } from '../typer/typed.ts';
import { nextArgument, returnKey, TAIL_LOOP } from './control.ts';
import { functionBody, returning, type Emitter } from './emitter.ts';

export const parameterNames = ({ names }: Emitter, method: TermSymbol): string[] =>
  method
    .paramLists()
    .flat()
    .map((param) => names.of(param));

/** An argument that was left out arrives as `undefined`. */
export function applyDefaults(emitter: Emitter, defaults: Map<TermSymbol, Expr>): string {
  return Array.from(defaults, ([param, value]) => {
    const code = emitter.value(
      param.mode === 'byName' ? { kind: 'lambda', at: value.at, type: value.type, params: [], body: value } : value,
    );
    return `if (${emitter.names.of(param)} === undefined) ${emitter.names.of(param)} = ${code};`;
  }).join('');
}

/** `(parameters) { body }`. `before` and `after` are statements of the same function. */
export function methodText(emitter: Emitter, { symbol, body, defaults }: Definition, before = '', after = ''): string {
  let params = parameterNames(emitter, symbol);
  const blocks = [body, ...defaults.values()].some(emitter.blocking.blocks);
  const text = functionBody(
    emitter,
    blocks,
    (frame) => {
      let code =
        applyDefaults(emitter, defaults) + emitter.statement(body, after ? { take: () => after } : returning(emitter));
      if (frame.loops) {
        // Each round has variables of its own, for closures to capture.
        code = `${TAIL_LOOP}: while (true) {${params.map((name) => `let ${name} = ${nextArgument(name)};`).join('')}${code}}`;
        params = params.map(nextArgument);
      }
      if (!emitter.leftFromInside.has(symbol)) return code;
      const key = returnKey(symbol);
      return `const ${key} = {}; try {${code}} catch (jump$) { if (jump$?.key === ${key}) return jump$.value; throw jump$; }`;
    },
    symbol,
  );
  return `(${params}) {${before}${text}}`;
}
