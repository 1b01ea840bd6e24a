// Writes a use of something that the library declares.
import { takesFunction } from '../typer/application.ts';
import { isFractional } from '../typer/standard.ts';
import type { Origin, TermSymbol } from '../typer/symbols.ts';
import type { Expr, Use } from '../typer/typed.ts';
import { argumentsOf, isTuple, nameOf, ownType, type Type } from '../typer/types.ts';
import { doubtfulCaptures } from './captures.ts';
import { changesReceiver, noticingChange } from './changes.ts';
import { temporary, waiting, type Emitter } from './emitter.ts';
import { property } from './names.ts';
import { conversionOf } from './native.ts';

/** A Double that the library declares as such, and not through a type parameter, is a bare number. */
export const givesNumber = ({ symbol }: Use): boolean =>
  symbol.origin !== undefined && !symbol.is('blocking') && isFractional(symbol.type());

/** What a declaration without a template stands for. */
function templateOf(symbol: TermSymbol): string {
  const { owner, name, kind } = symbol;
  if (symbol.template) return symbol.template;
  if (name === 'this') return `new @${owner?.name}($*)`;
  const target =
    kind === 'object' || owner?.modifiers.has('package') ? `@${name}` : `$0${property(name).replaceAll('$', '\\x24')}`;
  return kind === 'def' ? `${target}($*)` : target;
}

/** A function that runs a job cannot be left for later. */
function eagerTemplateOf(symbol: TermSymbol): string {
  if (symbol.name === 'withFilter') return '$0.filter($*)';
  return templateOf(symbol) + (['mapValues', 'filterKeys'].includes(symbol.name) ? '.computed()' : '');
}

function checkedClosure(emitter: Emitter, closure: Expr): string {
  const captures = doubtfulCaptures(closure, emitter).map(
    ([name, value]) => `[${JSON.stringify(name)}, ${emitter.value({ ...value, at: closure.at })}]`,
  );
  const code = emitter.value(closure);
  return captures.length > 0 ? `${emitter.out.helper('clean', 'scala/rdd')}([${captures}], ${code})` : code;
}

function argumentOf(emitter: Emitter, method: TermSymbol, param: TermSymbol, arg: Expr | null): string {
  const { isNative, module } = method.origin as Origin;
  if (!arg) return emitter.out.fill(param.template ?? 'undefined', [], module);
  const type = param.type();
  const single = (value: Expr): string => {
    if (isFractional(type) && param.mode !== 'byName') return emitter.number(value);
    const isShipped = module !== 'scala' && takesFunction(type) && !method.is('driver');
    const code = isShipped ? checkedClosure(emitter, value) : emitter.value(value);
    return (isNative && conversionOf(emitter, type, 'in')?.(code)) || code;
  };
  if (arg.kind !== 'repeated') return single(arg);
  const spread = isNative && !method.template ? '...' : '';
  if (!arg.isSpread) return `${spread}[${arg.items.map(single)}]`;
  if (param.is('uncopied')) return emitter.value(arg.items[0]);
  const convert = isNative || isFractional(type) ? conversionOf(emitter, type, 'in') : undefined;
  return `${spread}Array.from(${emitter.value(arg.items[0])}${convert ? `, (item$) => ${convert('item$')}` : ''})`;
}

function receiverOf(emitter: Emitter, { receiver, symbol }: Use): string {
  if (!receiver) return 'undefined';
  return symbol.owner && isFractional(ownType(symbol.owner)) ? emitter.number(receiver) : emitter.value(receiver);
}

function hasLongKeys(rdd: Type): boolean {
  const [record] = argumentsOf(rdd);
  return nameOf(isTuple(record) ? record.args[0] : record) === 'Long';
}

export function libraryCall(emitter: Emitter, use: Use): string {
  const { out, blocking, names } = emitter;
  const { symbol, at } = use;
  const { module, isNative } = symbol.origin as Origin;
  const mustReplay = blocking.isGivenBlocker(use);
  const template = mustReplay ? eagerTemplateOf(symbol) : templateOf(symbol);
  const params = symbol.paramLists().flat();
  const receiver = template.includes('$0') ? receiverOf(emitter, use) : 'undefined';
  const mark = out.mark(at);
  const args = use.args.map((arg, index) => argumentOf(emitter, symbol, params[index], arg));
  if (!symbol.template) while (args.at(-1) === 'undefined' && use.args[args.length - 1] === null) args.pop();

  let call: string;
  if (mustReplay) {
    const holes = [receiver, ...args].map(() => names.fresh());
    call = `${out.helper('replay')}(${receiver}, ${mark}[${args}], (${holes}) => ${out.fill(template, holes, module)})`;
  } else if (use.argumentFirst) {
    const held = temporary(emitter);
    call = `(${held} = ${args[0]}, ${out.fill(template, [receiver, held, ...args.slice(1)], module)})`;
  } else if (template.startsWith('$0.')) call = out.fill(`$0${mark}${template.slice(2)}`, [receiver, ...args], module);
  else if (module === 'scala' || !template.includes('$0'))
    call = (template.includes('$0') ? '' : mark) + out.fill(template, [receiver, ...args], module);
  else {
    // The call must stand on its own line, after the receiver's, for the picture to name that line.
    const held = temporary(emitter);
    call = `(${held} = ${receiver}, ${mark}${out.fill(template, [held, ...args], module)})`;
  }
  if (changesReceiver(symbol)) call = noticingChange(emitter, use.receiver, call);
  if (symbol.is('shuffles') && hasLongKeys(use.type)) call = `${out.helper('withLongKeys', module)}(${call})`;
  if (blocking.callBlocks(use)) call = waiting(emitter, call);
  const converts = (isNative || isFractional(symbol.type())) && !givesNumber(use) && symbol.name !== 'this';
  return (converts && conversionOf(emitter, symbol.type(), 'out')?.(call)) || call;
}
