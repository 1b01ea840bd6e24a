// Turns a pattern into the steps that test a value and name its parts.
import { ScalaError } from '../scala-error.ts';
import * as make from '../syntax/build.ts';
import type { Case as CaseTree, Pattern } from '../syntax/tree.ts';
import { Inference } from './inference.ts';
import { isInstance, LOOKALIKES, narrowed } from './intrinsics.ts';
import { classOf, membersOf, seenFrom } from './members.ts';
import { equality } from './primitives.ts';
import { conforms, mismatch } from './relations.ts';
import type { Scope } from './scope.ts';
import { resolveType } from './signatures.ts';
import { isPrimitive, isTop, seqType, standard, tupleType } from './standard.ts';
import { local, type ClassSymbol, type TypeParamSymbol } from './symbols.ts';
import { template, readOf, type Case, type Expr, type Step, type Use } from './typed.ts';
import { argumentsOf, isTuple, mapType, nameOf, ownType, typeText, UNKNOWN, type Type } from './types.ts';

type Extract = Pattern & { kind: 'extract' };

/** `generic` with the type arguments that it must have, to be a `subject`. */
function refined(generic: Type, params: TypeParamSymbol[], subject: Type): Type {
  const inference = new Inference(params);
  const open = inference.open(generic);
  if (!inference.attempt(() => conforms(open, subject))) inference.attempt(() => conforms(subject, open));
  inference.settle([open]);
  return mapType(open, (leaf) => (leaf.kind === 'variable' ? (leaf.solution ?? standard('Any')) : leaf));
}

/** Whether some value could have both types. */
function canOverlap(subject: Type, tested: Type): boolean {
  if (subject.kind !== 'class' || tested.kind !== 'class' || isTop(subject) || nameOf(subject) === 'Nothing')
    return true;
  const [a, b] = [subject.symbol, tested.symbol];
  const isClosed = (type: Type): boolean => isPrimitive(type) || isTuple(type) || nameOf(type) === 'String';
  if (a.linearization().includes(b) || b.linearization().includes(a)) return true;
  return (a.isTrait || b.isTrait) && !isClosed(subject) && !isClosed(tested);
}

class PatternTyper {
  readonly steps: Step[] = [];

  /** `rivals` names the types that the other cases of the match test for. */
  constructor(
    private readonly scope: Scope,
    private readonly rivals: string[],
  ) {}

  /** Gives the value as the pattern knows it: after `s: String`, as a String. */
  match(pattern: Pattern, value: Expr): Expr {
    const { scope } = this;
    const { at } = pattern;
    switch (pattern.kind) {
      case 'any':
      case 'rest':
        return value;
      case 'bind': {
        const known = this.match(pattern.pattern, value);
        const symbol = scope.define(local(pattern.name, known.type));
        scope.typer.observer?.named(at, symbol, known.type);
        this.steps.push({ symbol, value: known });
        return known;
      }
      case 'typed':
        return this.require(value, resolveType(pattern.type, scope), at);
      case 'equal': {
        const constant = scope.infer(pattern.value, value.type);
        const isComparable =
          isPrimitive(constant.type) === isPrimitive(value.type) || canOverlap(value.type, constant.type);
        if (!isComparable) throw new ScalaError(mismatch(constant.type, value.type), at);
        this.steps.push({ test: equality(constant, value, at) });
        return value;
      }
      case 'either': {
        const tests = [pattern.left, pattern.right].map((side) => this.asTest(side, value));
        this.steps.push({ test: template('($0 || $1)', standard('Boolean'), at, ...tests) });
        return value;
      }
      case 'tuple': {
        const type = tupleType(pattern.items.map(() => standard('Any')));
        const tuple =
          isTuple(value.type) && value.type.args.length === pattern.items.length
            ? value
            : this.require(value, type, at);
        this.matchItems(pattern.items, tuple);
        return tuple;
      }
      case 'extract':
        return this.extract(pattern, value);
    }
  }

  private asTest(pattern: Pattern, value: Expr): Expr {
    const { at } = pattern;
    const truth = (holds: boolean): Expr => ({ kind: 'literal', at, type: standard('Boolean'), value: holds });
    const inner = new PatternTyper(this.scope.nested(), this.rivals);
    inner.match(pattern, value);
    const [only, ...more] = inner.steps;
    if (only && 'test' in only && more.length === 0) return only.test;
    const subject = local('unused', UNKNOWN);
    const cases = [
      { subject, steps: inner.steps, body: truth(true) },
      { subject, steps: [], body: truth(false) },
    ];
    return { kind: 'match', at, type: standard('Boolean'), subject: truth(true), cases };
  }

  private hold(value: Expr): Use {
    const symbol = local(make.freshName('part'), value.type);
    this.steps.push({ symbol, value });
    return readOf(symbol, value.at);
  }

  /** Calls members of a value that is held. */
  private read(value: Expr, member: string, ...args: Expr[]): Expr {
    const [symbol] = membersOf(value.type, member).filter((each) => each.paramLists().flat().length === args.length);
    return {
      kind: 'use',
      at: value.at,
      symbol,
      receiver: value,
      args,
      type: seenFrom(value.type, symbol, symbol.type()),
    };
  }

  private require(value: Expr, type: Type, at: number): Expr {
    if (!canOverlap(value.type, type))
      throw new ScalaError(
        `this pattern is for ${typeText(type)}, but the value is of type ${typeText(value.type)}`,
        at,
      );
    if (type.kind === 'class' && !(isPrimitive(type) && isPrimitive(value.type)))
      this.steps.push({ test: isInstance(value, type, this.rivals.includes(LOOKALIKES[nameOf(type)] ?? '')) });
    return narrowed(value, type);
  }

  private matchItems(items: Pattern[], tuple: Expr): void {
    const types = argumentsOf(tuple.type);
    items.forEach((item, index) => this.match(item, template(`$0[${index}]`, types[index], item.at, tuple)));
  }

  private extract(pattern: Extract, value: Expr): Expr {
    const { at, items } = pattern;
    const extractor = this.scope.infer(pattern.extractor);
    const [unapply] = [...membersOf(extractor.type, 'unapply'), ...membersOf(extractor.type, 'unapplySeq')];
    if (!unapply) {
      const caseClass = classOf(extractor.type)?.symbol.caseClass;
      if (caseClass) return this.extractFields(caseClass, pattern, value);
      throw new ScalaError(`${typeText(extractor.type)} is not a case class, and has no unapply`, at);
    }
    const input = this.require(value, refined(unapply.paramLists()[0][0].type(), unapply.typeParams, value.type), at);
    const scope = this.scope.nested();
    const argument = make.name(scope.define(this.hold(input).symbol).name, at);
    const result = this.hold(scope.infer(make.apply(make.select(pattern.extractor, unapply.name), argument)));
    if (nameOf(result.type) === 'Boolean') this.steps.push({ test: result });
    else {
      this.steps.push({ test: this.read(result, 'isDefined') });
      const parts = this.hold(this.read(result, 'get'));
      if (unapply.name === 'unapplySeq') this.matchSequence(items, parts);
      else this.match(items.length === 1 ? items[0] : { kind: 'tuple', at, items }, parts);
    }
    return input;
  }

  private extractFields(caseClass: ClassSymbol, { at, items }: Extract, value: Expr): Expr {
    const { fields } = caseClass;
    const repeated = fields.find(({ mode }) => mode === 'repeated');
    const fixed = fields.length - Number(repeated !== undefined);
    if (repeated ? items.length < fixed : items.length !== fixed)
      throw new ScalaError(
        `wrong number of arguments for pattern ${caseClass.name}(${fields.map(({ name }) => name).join(', ')})`,
        at,
      );
    const instance = this.require(value, refined(ownType(caseClass), caseClass.typeParams, value.type), at);
    items
      .slice(0, fixed)
      .forEach(
        (item, index) => item.kind === 'any' || this.match(item, this.hold(this.read(instance, fields[index].name))),
      );
    if (repeated) {
      const rest = this.read(instance, repeated.name);
      this.matchSequence(items.slice(fixed), this.hold({ ...rest, type: seqType(rest.type) }));
    }
    return instance;
  }

  private matchSequence(items: Pattern[], sequence: Expr): void {
    const { at } = sequence;
    const last = items.at(-1);
    const rest = (last?.kind === 'bind' ? last.pattern : last)?.kind === 'rest' ? last : undefined;
    const count = items.length - Number(rest !== undefined);
    const int = (value: number): Expr => ({ kind: 'literal', at, type: standard('Int'), value });
    this.steps.push({
      test: template(`($0 ${rest ? '>=' : '==='} ${count})`, standard('Boolean'), at, this.read(sequence, 'length')),
    });
    items
      .slice(0, count)
      .forEach((item, index) => this.match(item, this.hold(this.read(sequence, 'apply', int(index)))));
    if (rest) this.match(rest, this.read(sequence, 'drop', int(count)));
  }
}

function typesTestedBy(pattern: Pattern): string[] {
  if (pattern.kind === 'bind') return typesTestedBy(pattern.pattern);
  if (pattern.kind === 'either') return [pattern.left, pattern.right].flatMap(typesTestedBy);
  return pattern.kind === 'typed' && pattern.type.kind === 'named' ? pattern.type.path : [];
}

/** `typeBody` is given each case's body, with the names of its pattern in scope. */
export function typeCases(
  trees: CaseTree[],
  type: Type,
  outer: Scope,
  typeBody: (body: CaseTree['body'], scope: Scope) => Expr,
): Case[] {
  const subject = local(make.freshName('subject'), type);
  const rivals = trees.flatMap(({ pattern }) => typesTestedBy(pattern));
  return trees.map(({ pattern, guard, body }) => {
    const scope = outer.nested();
    const typer = new PatternTyper(scope, rivals);
    typer.match(pattern, readOf(subject, pattern.at));
    if (guard) typer.steps.push({ test: scope.check(guard, standard('Boolean')) });
    return { subject, steps: typer.steps, body: typeBody(body, scope) };
  });
}
