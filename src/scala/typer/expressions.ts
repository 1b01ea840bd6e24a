// Gives each term its type, and converts it to the type that is expected of it.
import { ScalaError, Unsupported } from '../scala-error.ts';
import type { Literal, Term } from '../syntax/tree.ts';
import { callConstructor, typeAssignment, typeCall } from './calls.ts';
import { typeBlock } from './definitions.ts';
import { typeCaseFunction, typeLambda } from './functions.ts';
import { conversionTo } from './implicits.ts';
import { typeInterpolation } from './intrinsics.ts';
import { typeCases } from './patterns.ts';
import { convert, markedAsAny } from './primitives.ts';
import { conforms, mismatch, weakLub } from './relations.ts';
import { thisOf, type Scope } from './scope.ts';
import { resolveType } from './signatures.ts';
import { isTop, standard, tupleType, widensTo } from './standard.ts';
import { template, type Case, type Expr } from './typed.ts';
import { argumentsOf, isKnown, isTuple, nameOf, UNKNOWN, type Type } from './types.ts';

const NARROW_RANGES: Record<string, [number, number] | undefined> = {
  Byte: [-128, 127],
  Short: [-32768, 32767],
  Char: [0, 65535],
};

function typeLiteral({ type, value, at }: Literal, expected: Type): Expr {
  const literal: Expr = { kind: 'literal', at, type: standard(type), value };
  const range = type === 'Int' ? NARROW_RANGES[nameOf(expected)] : undefined;
  return range && Number(value) >= range[0] && Number(value) <= range[1] ? convert(literal, expected) : literal;
}

export function adapt(expr: Expr, scope: Scope, expected: Type): Expr {
  const { at, type } = expr;
  if (conforms(type, expected) && !(type.kind === 'unknown' && expected.kind === 'class' && !isTop(expected)))
    return isTop(expected) ? markedAsAny(expr, expected) : expr;
  if (nameOf(expected) === 'Unit')
    return {
      kind: 'block',
      at,
      type: expected,
      statements: [expr],
      result: { kind: 'literal', at, type: expected, value: undefined },
    };
  if (widensTo(type, expected)) return convert(expr, expected);
  const converted = conversionTo(expr, expected, scope);
  if (converted) return converted;
  throw new ScalaError(mismatch(type.kind === 'unknown' ? standard('Any') : type, expected), at);
}

/** The branches of an `if`, a `match` or a `try`, brought to one type. */
function unite(branches: Expr[], scope: Scope, expected: Type): [Type, Expr[]] {
  const type = isTop(expected) ? expected : weakLub(branches.map((branch) => branch.type));
  return [type, branches.map((branch) => scope.adapt(branch, type))];
}

const withBodies = (cases: Case[], bodies: Expr[]): Case[] => cases.map((each, at) => ({ ...each, body: bodies[at] }));

function typeThis(qualifier: string | undefined, scope: Scope, at: number): Expr {
  const symbol = scope.enclosingClasses.find(({ name }) => qualifier === undefined || name === qualifier);
  if (!symbol) throw new Unsupported('`this` outside a class or an object', at);
  return thisOf(symbol, at);
}

export function infer(tree: Term, scope: Scope, expected: Type): Expr {
  const { at } = tree;
  const branch = (body: Term, inner = scope): Expr => inner.check(body, expected);
  switch (tree.kind) {
    case 'literal':
      return typeLiteral(tree, expected);
    case 'name':
    case 'select':
    case 'apply':
    case 'typeApply':
      return typeCall(tree, scope, expected);
    case 'eta':
      return typeCall(tree.value, scope, expected, true);
    case 'new': {
      const use = callConstructor(tree.parent, scope, expected);
      const { owner } = use.symbol;
      if (owner?.isTrait || owner?.modifiers.has('abstract'))
        throw new ScalaError(`${owner.name} is abstract; cannot be instantiated`, at);
      return use;
    }
    case 'this':
      return typeThis(tree.qualifier, scope, at);
    case 'assign':
      return typeAssignment(tree.target, tree.value, scope);
    case 'lambda':
      return typeLambda(tree, scope, expected);
    case 'cases':
      return typeCaseFunction(tree, scope, expected);
    case 'interpolation':
      return typeInterpolation(tree, scope);
    case 'block':
      return typeBlock(tree.statements, scope, expected, at);
    case 'tuple': {
      const hints = isTuple(expected) && expected.args.length === tree.items.length ? argumentsOf(expected) : [];
      if (tree.items.length > 24) throw new ScalaError('a tuple may not have more than 22 elements', at);
      const items = tree.items.map((item, index) => scope.check(item, hints[index] ?? UNKNOWN));
      return template(
        `[${items.map((_, index) => `$${index}`).join(', ')}]`,
        tupleType(items.map(({ type }) => type)),
        at,
        ...items,
      );
    }
    case 'ascription': {
      const type = resolveType(tree.type, scope);
      return template('$0', type, at, scope.check(tree.value, type));
    }
    case 'if': {
      const condition = scope.check(tree.condition, standard('Boolean'));
      const [type, [yes, no]] = unite([branch(tree.yes), branch(tree.no)], scope, expected);
      return { kind: 'if', at, type, condition, yes, no };
    }
    case 'while': {
      const [condition, body] = [scope.check(tree.condition, standard('Boolean')), scope.infer(tree.body)];
      return { kind: 'while', at, type: standard('Unit'), condition, body, testsFirst: tree.testsFirst };
    }
    case 'match': {
      const subject = scope.infer(tree.subject);
      const cases = typeCases(tree.cases, subject.type, scope, branch);
      const [type, bodies] = unite(
        cases.map(({ body }) => body),
        scope,
        expected,
      );
      return { kind: 'match', at, type, subject, cases: withBodies(cases, bodies) };
    }
    case 'try': {
      const attempt = branch(tree.body);
      const cases = typeCases(tree.cases, standard('Throwable'), scope, branch);
      const [type, [body, ...bodies]] = unite([attempt, ...cases.map((each) => each.body)], scope, expected);
      return {
        kind: 'try',
        at,
        type,
        body,
        cases: withBodies(cases, bodies),
        cleanup: tree.cleanup && scope.infer(tree.cleanup),
      };
    }
    case 'throw':
      return { kind: 'throw', at, type: standard('Nothing'), value: scope.check(tree.value, standard('Throwable')) };
    case 'return': {
      const { method } = scope;
      if (!method) throw new ScalaError('return outside method definition', at);
      const result = method.type();
      return {
        kind: 'return',
        at,
        type: standard('Nothing'),
        method,
        value: scope.check(tree.value, isKnown(result) ? result : UNKNOWN),
      };
    }
    case 'super':
    case 'spread':
      throw new ScalaError(`\`${tree.kind === 'super' ? 'super' : ': _*'}\` is not allowed here`, at);
  }
}
