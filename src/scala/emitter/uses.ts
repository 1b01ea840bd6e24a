// Writes a use of something that the program defines.
import { Unsupported } from '../scala-error.ts';
import type { ClassSymbol, TermSymbol } from '../typer/symbols.ts';
import type { Expr, Use } from '../typer/typed.ts';
import type { ClassType } from '../typer/types.ts';
import { noticingChange } from './changes.ts';
import { baseName, holderName, selfName, waiting, withName, type Emitter } from './emitter.ts';
import { isInstanceMember, isProperty, isStatic, memberName, property } from './names.ts';

export function thisOf({ selves }: Emitter, symbol: ClassSymbol, at: number): string {
  if (symbol.instance) return `${holderName(symbol)}.start()`;
  if (!selves.includes(symbol))
    throw new Unsupported(`A class or an object inside ${symbol.name} that uses its members`, at);
  return selfName(symbol);
}

function startedObject(emitter: Emitter, symbol: ClassSymbol): string {
  const code = `${holderName(symbol)}.start()`;
  return emitter.blocking.initialiserBlocks(symbol) ? waiting(emitter, code) : code;
}

/** Evaluates the receiver of an object's member, if that could start the object or have another effect. */
function afterReceiver(emitter: Emitter, { receiver }: Use, code: () => string): string {
  const isIdle = ({ kind, type, ...rest }: Expr): boolean =>
    kind === 'this' ||
    ('symbol' in rest && rest.symbol.kind === 'object' && emitter.inert.has((type as ClassType).symbol));
  return !receiver || isIdle(receiver) ? code() : `(${emitter.value(receiver)}, ${code()})`;
}

export function argumentList(emitter: Emitter, { args }: Use): string[] {
  return args.map((arg) => (arg ? emitter.value(arg) : 'undefined'));
}

/** The variable, the field or the getter that a value is read from. */
function storageOf(emitter: Emitter, { symbol, receiver, at }: Use): string {
  const { names, out } = emitter;
  if (isInstanceMember(symbol))
    return `${emitter.value(receiver as Expr)}${out.mark(at)}${property(memberName(symbol))}`;
  return isStatic(symbol) && symbol.kind !== 'def' && !symbol.is('lazy')
    ? `${names.of(symbol)}.value`
    : names.of(symbol);
}

export function assignment(emitter: Emitter, target: Use, value: Expr): string {
  const { symbol } = target;
  const write = (): string => {
    const place = symbol.origin ? emitter.value(target) : storageOf(emitter, target);
    return `(${place} = ${emitter.bare.has(symbol) ? emitter.number(value) : withName(emitter, symbol, emitter.value(value))})`;
  };
  return noticingChange(emitter, target, isStatic(symbol) ? afterReceiver(emitter, target, write) : write());
}

function superCall(emitter: Emitter, use: Use): string {
  const { symbol, receiver, at } = use;
  const self = (receiver as Expr & { kind: 'this' }).symbol;
  const [prototype, instance, name] = [`${baseName(self)}.prototype`, thisOf(emitter, self, at), memberName(symbol)];
  if (isProperty(symbol)) return `Reflect.get(${prototype}, ${JSON.stringify(name)}, ${instance})`;
  return `${prototype}${property(name)}.call(${[instance, ...argumentList(emitter, use)]})`;
}

/** Runs a constructor on an instance that exists. */
export function initialisation(emitter: Emitter, instance: string, use: Use): string {
  const name = use.symbol.origin ? 'init' : memberName(use.symbol);
  if (use.symbol.origin && use.args.length === 0) return instance;
  return `${instance}.${name}(${argumentList(emitter, use)})`;
}

function constructorCall(emitter: Emitter, use: Use): string {
  const owner = use.symbol.owner as ClassSymbol;
  return initialisation(
    emitter,
    use.isSuper ? selfName(owner) : `${emitter.out.mark(use.at)}new ${emitter.names.of(owner)}()`,
    use,
  );
}

const isCalled = (symbol: TermSymbol): boolean =>
  isInstanceMember(symbol) ? !isProperty(symbol) : symbol.kind === 'def' || symbol.mode === 'byName';

export function programUse(emitter: Emitter, use: Use): string {
  const { symbol, at } = use;
  const finish = (code: string): string => (emitter.blocking.callBlocks(use) ? waiting(emitter, code) : code);
  if (symbol.kind === 'object') return startedObject(emitter, (symbol.type() as ClassType).symbol);
  if (symbol.name === 'this') return finish(constructorCall(emitter, use));
  if (use.isSuper) return finish(superCall(emitter, use));
  const read = (): string => {
    const place = storageOf(emitter, use);
    if (symbol.is('lazy') && !isInstanceMember(symbol)) return finish(`${place}.get()`);
    if (!isCalled(symbol)) return finish(symbol.mode === 'byName' ? `${place}()` : place);
    return finish(`${isInstanceMember(symbol) ? '' : emitter.out.mark(at)}${place}(${argumentList(emitter, use)})`);
  };
  return isStatic(symbol) ? afterReceiver(emitter, use, read) : read();
}
