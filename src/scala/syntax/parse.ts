// Turns Scalameta's trees into this compiler's, which have fewer kinds.
import { ScalaError, Unsupported } from '../scala-error.ts';
import * as make from './build.ts';
import { definitionsOf, forLoop, forYield, type Enumerator } from './desugar.ts';
import { unescape } from './escapes.ts';
import { readModifiers, readParam, readPath, readSignature, readType, readTypeParam } from './read-types.ts';
import { parseStatements, refuse, type Meta } from './scalameta.ts';
import type { Case, ClassDefinition, Import, LiteralType, Param, Parent, Pattern, Statement, Term } from './tree.ts';

export interface ParsedFile {
  statements: Statement[];
  /** The names in its `package` clauses. */
  packagePath: string[];
}

export function parse(text: string): ParsedFile {
  const reader = new Reader(text);
  return { statements: reader.statements(parseStatements(text)), packagePath: reader.packagePath };
}

function readLiteral(node: Meta, text: string): Term {
  const [at, type] = [node.pos.start, node.type.slice('Lit.'.length)];
  if (type === 'Symbol') return make.apply(make.rootName('Symbol', at), make.text(node.value, at));
  // Scalameta's own value of a Long has only 32 bits, and its zero no sign.
  const isNegativeZero = /^(Double|Float)$/.test(type) && !node.value && text[at] === '-';
  const value = type === 'Long' ? readLong(node.syntax) : isNegativeZero ? -0 : node.value;
  return { kind: 'literal', at, type: type as LiteralType, value };
}

function readLong(syntax: string): bigint {
  const digits = BigInt(syntax.replace(/[-_lL]/g, ''));
  return BigInt.asIntN(64, syntax.startsWith('-') ? -digits : digits);
}

function readImport({ ref, importees, pos }: Meta): Import {
  const of = (type: string): Meta[] => importees.filter((each) => each.type === `Importee.${type}`);
  return {
    kind: 'import',
    at: pos.start,
    path: readPath(ref),
    names: new Map([...of('Name'), ...of('Rename')].map(({ name, rename }) => [(rename ?? name).value, name.value])),
    hidden: [...of('Unimport'), ...of('Rename')].map(({ name }) => name.value),
    isWildcard: of('Wildcard').length > 0,
  };
}

class Reader {
  readonly packagePath: string[] = [];
  /** The parameters that the underscores of the innermost `_ + _` stand for. */
  private placeholders: Param[] | undefined;

  constructor(private readonly text: string) {}

  statements(nodes: Meta[]): Statement[] {
    return nodes.flatMap((node) => this.statement(node));
  }

  private statement(node: Meta): Statement | Statement[] {
    const modifiers = readModifiers(node.mods ?? []);
    const named = { at: (node.name ?? node).pos.start, name: node.name?.value, modifiers };
    const type = node.decltpe && readType(node.decltpe);
    switch (node.type) {
      case 'Pkg':
        this.packagePath.push(...readPath(node.ref));
        return this.statements(node.body.stats);
      case 'Import':
        return node.importers.map(readImport);
      case 'Defn.Val':
      case 'Decl.Val':
      case 'Defn.Var':
      case 'Decl.Var': {
        const given = node.rhs ?? node.body;
        const kind = node.type.endsWith('Var') ? 'var' : 'val';
        const body = (): Term | undefined =>
          given?.type === 'Term.Placeholder' && type
            ? { kind: 'typeApply', at: named.at, fn: make.rootName('initial value', named.at), args: [type] }
            : given && this.term(given);
        return node.pats.flatMap((each) => definitionsOf(this.pattern(each), body(), { kind, modifiers, type }));
      }
      case 'Defn.Def':
      case 'Decl.Def': {
        const [group] = node.paramClauseGroups;
        const signature = readSignature(group?.tparamClause.values ?? [], group?.paramClauses ?? [], this.term);
        return { kind: 'def', ...named, ...signature, type, body: node.body && this.term(node.body) };
      }
      case 'Ctor.Secondary': {
        const first = this.parent(node.body.init).argumentLists.reduce<Term>(
          (fn, args) => make.apply(fn, ...args),
          make.name('this', named.at),
        );
        const body = make.block([first, ...this.statements(node.body.stats)], named.at);
        return { kind: 'def', ...named, name: 'this', ...readSignature([], node.paramClauses, this.term), body };
      }
      case 'Defn.Class':
      case 'Defn.Trait':
      case 'Defn.Object': {
        const kind = node.type.slice('Defn.'.length).toLowerCase() as ClassDefinition['kind'];
        const signature = readSignature(node.tparamClause?.values ?? [], node.ctor?.paramClauses ?? [], this.term);
        return { kind, ...named, ...signature, ...this.template(node.templ) };
      }
      case 'Defn.Type':
        return {
          kind: 'alias',
          ...named,
          typeParams: node.tparamClause.values.map(readTypeParam),
          type: readType(node.body),
        };
      default:
        return this.term(node);
    }
  }

  private template({ inits, body, earlyClause }: Meta): Pick<ClassDefinition, 'parents' | 'body' | 'selfName'> {
    const { selfOpt: self } = body;
    if (earlyClause) throw new Unsupported('An early initialiser', earlyClause.pos.start);
    if (self?.decltpe) throw new Unsupported('A self type', self.pos.start);
    return { parents: inits.map(this.parent), body: this.statements(body.stats), selfName: self?.name.value };
  }

  private readonly parent = ({ tpe, argClauses }: Meta): Parent => ({
    type: readType(tpe),
    argumentLists: argClauses.map(({ values }) => values.map(this.term)),
  });

  private readonly term = (node: Meta): Term => {
    const { term } = this;
    const at = node.pos.start;
    if (node.type.startsWith('Lit.')) return readLiteral(node, this.text);
    switch (node.type) {
      case 'Term.Name':
        return make.name(node.value, at);
      case 'Term.Select':
      case 'Term.SelectPostfix':
        return make.select(term(node.qual), node.name.value, node.name.pos.start);
      case 'Term.This':
        return { kind: 'this', at, qualifier: node.qual.value || undefined };
      case 'Term.Super':
        if (node.superp.value) throw new Unsupported(`super[${node.superp.value}]`, at);
        return { kind: 'super', at };
      case 'Term.Apply':
        return make.apply(term(node.fun), ...node.argClause.values.map(term));
      case 'Term.ApplyType':
        return this.withTypes(term(node.fun), node);
      case 'Term.ApplyInfix':
        return this.infix(node);
      case 'Term.ApplyUnary':
        return make.select(term(node.arg), `unary_${node.op.value}`, at);
      case 'Term.Assign':
        return { kind: 'assign', at, target: term(node.lhs), value: term(node.rhs) };
      case 'Term.Block':
        return make.block(this.statements(node.stats), at);
      case 'Term.If':
        return { kind: 'if', at, condition: term(node.cond), yes: term(node.thenp), no: term(node.elsep) };
      case 'Term.While':
      case 'Term.Do':
        return {
          kind: 'while',
          at,
          condition: term(node.expr),
          body: term(node.body),
          testsFirst: node.type === 'Term.While',
        };
      case 'Term.For':
        return forLoop(node.enumsBlock.enums.map(this.enumerator), term(node.body));
      case 'Term.ForYield':
        return forYield(node.enumsBlock.enums.map(this.enumerator), term(node.body));
      case 'Term.Match':
        return this.withPlaceholders(node, () => ({
          kind: 'match',
          at,
          subject: term(node.expr),
          cases: this.cases(node.casesBlock),
        }));
      case 'Term.PartialFunction':
        return { kind: 'cases', at, end: node.pos.end, cases: this.cases(node) };
      case 'Term.Try':
        return {
          kind: 'try',
          at,
          body: term(node.expr),
          cases: node.catchClause ? this.cases(node.catchClause) : [],
          cleanup: node.finallyp && term(node.finallyp),
        };
      case 'Term.Throw':
        return { kind: 'throw', at, value: term(node.expr) };
      case 'Term.Return':
        return { kind: 'return', at, value: term(node.expr) };
      case 'Term.Eta':
        return { kind: 'eta', at, value: term(node.expr) };
      case 'Term.Repeated':
        return { kind: 'spread', at, value: term(node.expr) };
      case 'Term.Tuple':
        return { kind: 'tuple', at, items: node.args.map(term) };
      case 'Term.Ascribe':
        return this.ascription(node);
      case 'Term.Annotate':
        return term(node.expr);
      case 'Term.Function':
        return {
          kind: 'lambda',
          at,
          end: node.pos.end,
          params: node.paramClause.values.map((each) => readParam(each, term)),
          body: term(node.body),
        };
      case 'Term.AnonymousFunction':
        return this.withPlaceholders(node, () => term(node.body));
      case 'Term.Placeholder':
        return this.placeholder(at);
      case 'Term.New':
        return { kind: 'new', at, parent: this.parent(node.init) };
      case 'Term.NewAnonymous':
        return this.anonymousInstance(node);
      case 'Term.Interpolate': {
        const { value: prefix } = node.prefix;
        const parts = node.parts.map(({ value }) => (prefix === 'raw' ? value : unescape(value)));
        return { kind: 'interpolation', at, prefix, parts, args: node.args.map(term) };
      }
      default:
        throw refuse(node);
    }
  };

  private withTypes(fn: Term, { targClause: { values } }: Meta): Term {
    return values.length > 0 ? { kind: 'typeApply', at: fn.at, fn, args: values.map(readType) } : fn;
  }

  private infix(node: Meta): Term {
    const { value: operator, pos } = node.op;
    const [left, right] = [this.term(node.lhs), node.argClause.values.map(this.term)];
    const method = (target: Term): Term => this.withTypes(make.select(target, operator, pos.start), node);
    if (!operator.endsWith(':')) return { ...make.apply(method(left), ...right), isInfix: true };
    const target: Term = right.length === 1 ? right[0] : { kind: 'tuple', at: pos.start, items: right };
    return { ...make.apply(method(target), left), argumentFirst: true };
  }

  private ascription(node: Meta): Term {
    const [at, type] = [node.pos.start, readType(node.tpe)];
    if (node.expr.type === 'Term.Placeholder') return this.placeholder(at, type);
    return this.withPlaceholders(node, () => ({ kind: 'ascription', at, value: this.term(node.expr), type }));
  }

  /** A function, if the term has underscores. Scalameta does not mark `_ match {…}` or `f(_): T` as one. */
  private withPlaceholders({ pos }: Meta, read: () => Term): Term {
    const outer = this.placeholders;
    const params: Param[] = (this.placeholders = []);
    const body = read();
    this.placeholders = outer;
    return params.length > 0 ? { kind: 'lambda', at: pos.start, end: pos.end, params, body } : body;
  }

  private placeholder(at: number, type?: Param['type']): Term {
    if (!this.placeholders) throw new ScalaError('unbound placeholder parameter', at);
    const name = make.freshName('x');
    this.placeholders.push({ ...make.param(name, at), type });
    return make.name(name, at);
  }

  private anonymousInstance({ templ, pos: { start: at } }: Meta): Term {
    const name = make.freshName('anon');
    const parts = { at, name, modifiers: make.NO_MODIFIERS, typeParams: [], paramLists: [], ...this.template(templ) };
    const parent = { type: make.namedType([name], [], at), argumentLists: [] };
    return make.block(
      [
        { kind: 'class', ...parts },
        { kind: 'new', at, parent },
      ],
      at,
    );
  }

  private readonly enumerator = (node: Meta): Enumerator =>
    node.type === 'Enumerator.Guard'
      ? { kind: 'guard', value: this.term(node.cond) }
      : {
          kind: node.type === 'Enumerator.Val' ? 'definition' : 'generator',
          pattern: this.pattern(node.pat),
          value: this.term(node.rhs),
        };

  private cases({ cases }: Meta): Case[] {
    return cases.map(({ pat, cond, body }) => ({
      pattern: this.pattern(pat),
      guard: cond && this.term(cond),
      body: this.term(body),
    }));
  }

  private readonly pattern = (node: Meta): Pattern => {
    const { pattern } = this;
    const at = node.pos.start;
    switch (node.type) {
      case 'Pat.Wildcard':
        return { kind: 'any', at };
      case 'Pat.SeqWildcard':
        return { kind: 'rest', at };
      case 'Pat.Var':
        return { kind: 'bind', at, name: node.name.value, pattern: { kind: 'any', at } };
      case 'Pat.Bind':
        return { kind: 'bind', at, name: node.lhs.name.value, pattern: pattern(node.rhs) };
      case 'Pat.Typed': {
        const typed: Pattern = { kind: 'typed', at, type: readType(node.rhs) };
        return node.lhs.type === 'Pat.Var' ? { kind: 'bind', at, name: node.lhs.name.value, pattern: typed } : typed;
      }
      case 'Pat.Tuple':
        return { kind: 'tuple', at, items: node.args.map(pattern) };
      case 'Pat.Alternative':
        return { kind: 'either', at, left: pattern(node.lhs), right: pattern(node.rhs) };
      case 'Pat.Extract':
        return { kind: 'extract', at, extractor: this.term(node.fun), items: node.argClause.values.map(pattern) };
      case 'Pat.ExtractInfix': {
        const { values } = node.argClause;
        const right: Pattern =
          values.length === 1 ? pattern(values[0]) : { kind: 'tuple', at, items: values.map(pattern) };
        return { kind: 'extract', at, extractor: this.term(node.op), items: [pattern(node.lhs), right] };
      }
      default:
        return { kind: 'equal', at, value: this.term(node) };
    }
  };
}
