// Types function literals: `x => …`, and `{ case … }`.
import { errors } from '../../messages/en/errors/scala.ts';
import { ScalaError } from '../scala-error.ts';
import * as make from '../syntax/build.ts';
import type { Cases, Lambda as LambdaTree } from '../syntax/tree.ts';
import { takesFunction } from './application.ts';
import type { Scope } from './scope.ts';
import { resolveType } from './signatures.ts';
import { functionType, isTop, standard } from './standard.ts';
import { TermSymbol } from './symbols.ts';
import { template, type Expr, type Lambda, type Match } from './typed.ts';
import { argumentsOf, isTuple, nameOf, UNKNOWN, type Type } from './types.ts';

export function typeLambda({ params: trees, body: tree, at, end }: LambdaTree, outer: Scope, expected: Type): Lambda {
  const wanted = takesFunction(expected) ? argumentsOf(expected) : undefined;
  if (wanted && wanted.length - 1 !== trees.length) {
    const hint = isTuple(wanted[0]) ? errors.takeApart() : '';
    throw new ScalaError(
      `wrong number of parameters: this function takes ${trees.length}, but ${wanted.length - 1} is expected${hint}`,
      at,
    );
  }
  const scope = outer.nested();
  const params = trees.map((param, index) => {
    const type = param.type ? resolveType(param.type, outer) : wanted?.[index];
    if (!type)
      throw new ScalaError(
        `missing parameter type${make.isFresh(param.name) ? ' for this function' : ` for ${param.name}`}`,
        param.at,
      );
    const symbol = scope.define(new TermSymbol('val', param.name, param.modifiers, undefined, () => type));
    scope.typer.observer?.named(param.at, symbol, type);
    return symbol;
  });
  const result = wanted?.at(-1) ?? UNKNOWN;
  // A result that nobody looks at, as in `foreach`, need not be marked with its type.
  const body = scope.check(tree, isTop(result) && nameOf(result) === 'Any' ? UNKNOWN : result);
  return {
    kind: 'lambda',
    at,
    end,
    type: functionType(
      params.map((param) => param.type()),
      body.type,
    ),
    params,
    body,
  };
}

export function typeCaseFunction({ cases, at, end }: Cases, scope: Scope, expected: Type): Expr {
  if (!takesFunction(expected))
    throw new ScalaError('missing parameter type: the argument types of a { case … } function must be known', at);
  const params = argumentsOf(expected)
    .slice(1)
    .map(() => make.param(make.freshName('x'), at));
  const items = params.map(({ name }) => make.name(name, at));
  const subject = items.length === 1 ? items[0] : { kind: 'tuple' as const, at, items };
  const fn = typeLambda(
    { kind: 'lambda', at, end, params, body: { kind: 'match', at, subject, cases } },
    scope,
    expected,
  );
  if (nameOf(expected) !== 'PartialFunction') return fn;

  const match = fn.body as Match;
  const truth = (value: boolean): Expr => ({ kind: 'literal', at, type: standard('Boolean'), value });
  const tests = [
    ...match.cases.map((each) => ({ ...each, body: truth(true) })),
    { ...match.cases[0], steps: [], body: truth(false) },
  ];
  const isDefinedAt: Lambda = { ...fn, body: { ...match, type: standard('Boolean'), cases: tests } };
  return template(
    'Object.assign($0, { isDefinedAt: $1 })',
    standard('PartialFunction', ...argumentsOf(fn.type)),
    at,
    fn,
    isDefinedAt,
  );
}
