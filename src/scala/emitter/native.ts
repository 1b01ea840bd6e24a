// Converts between Scala's values and those of the TypeScript API, as the declared types say.
import { takesFunction } from '../typer/application.ts';
import { isFractional } from '../typer/standard.ts';
import { isTuple, nameOf, type Type } from '../typer/types.ts';
import type { Emitter } from './emitter.ts';

export type Direction = 'in' | 'out';
export type Conversion = (code: string) => string;

/** The same code as a function, or `undefined`. */
function asFunction({ names }: Emitter, convert: Conversion | undefined): string {
  const name = names.fresh();
  return convert ? `(${name}) => ${convert(name)}` : 'undefined';
}

function functionConversion(emitter: Emitter, args: Type[], direction: Direction): Conversion | undefined {
  const inputs = args.slice(0, -1).map((arg) => conversionOf(emitter, arg, direction === 'in' ? 'out' : 'in'));
  const result = conversionOf(emitter, args[args.length - 1], direction);
  if (!result && !inputs.some(Boolean)) return undefined;
  const [fn, ...params] = args.map(() => emitter.names.fresh());
  const call = `${fn}(${params.map((param, at) => inputs[at]?.(param) ?? param)})`;
  return (code) => `((${fn}) => (${params}) => ${result?.(call) ?? call})(${code})`;
}

/** Undefined if the value is the same on both sides, as that of a type parameter always is. */
export function conversionOf(emitter: Emitter, type: Type, direction: Direction): Conversion | undefined {
  if (type.kind !== 'class') return undefined;
  const { out } = emitter;
  if (isFractional(type))
    return (code) => `${out.helper(direction === 'in' ? 'unbox' : nameOf(type).toLowerCase())}(${code})`;
  if (takesFunction(type)) return functionConversion(emitter, type.args, direction);
  const { symbol } = type;
  const inner = type.args.map((arg) => conversionOf(emitter, arg, direction));
  if (isTuple(type)) {
    const name = emitter.names.fresh();
    const items = (): string[] => inner.map((convert, at) => convert?.(`${name}[${at}]`) ?? `${name}[${at}]`);
    return inner.some(Boolean) ? (code) => `((${name}) => [${items()}])(${code})` : undefined;
  }
  const owner = symbol.linearization().find(({ templates }) => templates.has(direction));
  const template = owner?.templates.get(direction);
  // A template that starts with `?` is needed only to convert what the value holds.
  if (!template || (template.startsWith('?') && !inner.some(Boolean))) return undefined;
  const parts = [inner[0], inner[1]].map((convert) => () => asFunction(emitter, convert));
  return (code) => out.fill(template.replace(/^\?/, ''), [code, ...parts], owner?.origin?.module);
}
