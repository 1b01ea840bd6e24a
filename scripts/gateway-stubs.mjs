// Writes Python's stubs for the gateway from the TypeScript services, so that Pyright finds a call that has drifted.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { API, SymbolFlags, TypeFlags } from 'typescript/sync';

/** @typedef {import('typescript/sync').Type} Type */
/** @typedef {{ name: string, type: Type, isOptional: boolean, isRest: boolean }} Parameter */
/** @typedef {{ name: string, parameters: Parameter[], result: Type }} Call */

const DECLARATION = resolve('src/python/calls.ts');
const STUBS = 'src/python/pyspark/_runtime/calls.pyi';

const HEAD = `# Written by scripts/gateway-stubs.mjs from src/python/calls.ts.
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeVar, overload

from pyspark._runtime.wire import Callback, Handle, Shipped

_Calls = TypeVar("_Calls")

def checked_as(calls: type[_Calls]) -> Callable[[Callable[..., Any]], _Calls]: ...
`;

/** @type {[TypeFlags, string][]} */
const PRIMITIVES = [
  [TypeFlags.StringLike, 'str'],
  [TypeFlags.BooleanLike, 'bool'],
  [TypeFlags.NumberLike, 'float'],
  [TypeFlags.BigIntLike, 'int'],
  [TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void, 'None'],
];
/** @type {Record<string, string | undefined>} */
const NAMED = { Uint8Array: 'bytes', Shipped: 'Shipped', PythonCallback: 'Callback' };

const api = new API();
const [{ checker }] = api.createSnapshot({ openProjects: [resolve('tsconfig.json')] }).getProjects();

/** @param {Type} type */
const nameOf = (type) => (type.getAliasSymbol() ?? type.getSymbol())?.name ?? '';

/** @param {Type} type @returns {readonly Type[]} */
const membersOf = (type) => (type.isUnionType() ? type.getTypes() : [type]);

/** @param {Type} type */
const primitiveOf = (type) => PRIMITIVES.find(([flags]) => type.flags & flags)?.[1] ?? NAMED[nameOf(type)];

/** @param {Type} array */
const itemOf = (array) => /** @type {Type} */ (array.getNumberIndexType());

/** What Python may send for a type. Plain data may also be a handle to it. @param {Type} type @returns {string} */
function sent(type, depth = 0) {
  const alternatives = membersOf(type).flatMap((member) => {
    const primitive = primitiveOf(member);
    if (primitive) return primitive;
    if (member.flags & (TypeFlags.Any | TypeFlags.Unknown) || depth > 2) return 'Any';
    if (checker.isArrayLikeType(member)) return `Sequence[${sent(itemOf(member), depth + 1)}]`;
    return (member.getSymbol()?.flags ?? 0) & SymbolFlags.Class ? 'Handle' : ['Mapping[str, Any]', 'Handle'];
  });
  return [...new Set(alternatives)].join(' | ');
}

/** What Python gets for a type. A number may be an int or a float, so it is `Any`. @param {Type} type @returns {string} */
function received(type) {
  const alternatives = membersOf(type).map((member) =>
    checker.isArrayType(member) ? 'list[Any]' : (primitiveOf(member)?.replace('float', 'Any') ?? 'Any'),
  );
  return alternatives.includes('Any') ? 'Any' : [...new Set(alternatives)].join(' | ');
}

/** The parameters after the caller, with a spread tuple taken apart. @param {import('typescript/sync').Signature} signature */
function parametersOf(signature) {
  return signature
    .getParameters()
    .slice(1)
    .flatMap((symbol, at, all) => {
      const type = checker.getTypeOfSymbol(symbol);
      const isRest = signature.hasRestParameter && at === all.length - 1;
      if (isRest && !type.isTupleType()) return { name: symbol.name, type: itemOf(type), isOptional: false, isRest };
      const types = isRest && type.isTupleType() ? checker.getTypeArguments(type) : [type];
      return types.map((each, index) => ({
        name: isRest ? `${symbol.name}${index}` : symbol.name,
        type: each,
        isOptional: membersOf(each).some(({ flags }) => flags & TypeFlags.Undefined),
        isRest: false,
      }));
    });
}

/** @returns {Call[]} */
function readCalls() {
  const module = checker.getSymbolOfSourceFile(DECLARATION);
  const declared = module && checker.getMemberInModuleExports(module, 'Services');
  if (!declared) throw new Error(`${DECLARATION} does not export Services.`);
  return checker
    .getDeclaredTypeOfSymbol(declared)
    .getProperties()
    .flatMap((service) =>
      checker
        .getTypeOfSymbol(service)
        .getProperties()
        .map((member) => {
          const [signature] = checker.getTypeOfSymbol(member).getCallSignatures();
          const result = checker.getAwaitedType(signature.getReturnType()) ?? checker.getAnyType();
          return { name: `${service.name}.${member.name}`, parameters: parametersOf(signature), result };
        }),
    );
}

/** @param {Call} call */
function overloadOf({ name, parameters, result }) {
  const lastRequired = parameters.findLastIndex(({ isOptional, isRest }) => !isOptional && !isRest);
  const written = parameters.map(({ name: own, type, isRest }, at) => {
    // A name may be one of Python's keywords, or that of a pattern, which starts with underscores.
    const label = `${own.replace(/^_+/, 'pattern')}_`;
    return isRest ? `*${label}: ${sent(type)}` : `${label}: ${sent(type)}${at > lastRequired ? ' = ...' : ''}`;
  });
  const all = ['self', `name: Literal["${name}"]`, ...written].join(', ');
  return `    @overload\n    def __call__(${all}) -> ${received(result)}: ...\n`;
}

const calls = readCalls();
const sqlCalls = calls.flatMap((call) => (call.name.startsWith('sql.') ? { ...call, name: call.name.slice(4) } : []));
const frameCalls = sqlCalls.flatMap(({ parameters: [first, ...parameters], ...call }) =>
  first && nameOf(first.type) === 'Frame' ? { ...call, parameters } : [],
);
const protocols = Object.entries({ Calls: calls, SqlCalls: sqlCalls, FrameCalls: frameCalls }).map(
  ([name, members]) => `\nclass ${name}(Protocol):\n${members.map(overloadOf).join('')}`,
);
writeFileSync(STUBS, HEAD + protocols.join(''));
api.close();
