import { errors } from '../../messages/en/errors/sql.ts';
import { isVolatile } from '../codegen/evaluate.ts';
import { AnalysisException, OuterReferenceError } from '../errors.ts';
import { isCall } from '../expressions/build.ts';
import { callText, textOf } from '../expressions/expression-text.ts';
import {
  alias,
  ASCENDING,
  isNamed,
  literal,
  newAttribute,
  unaliased,
  type Alias,
  type Attribute,
  type Direction,
  type Expr,
  type Named,
  type UserFunction,
} from '../expressions/expression.ts';
import { call, type CallSyntax, type Syntax, type WindowSyntax } from '../expressions/syntax.ts';
import { mismatch, unify, type Declaration } from '../functions/declaration.ts';
import { checkOrderable } from '../functions/predicates.ts';
import { findFunction, functionNames } from '../functions/registry.ts';
import { ownName } from '../functions/structs.ts';
import { outputOf, project, type Plan } from '../plan/plan.ts';
import { outerColumns } from '../plan/traverse.ts';
import { BOOLEAN, INT, STRING, VOID, type DataType } from '../types/data-type.ts';
import { quoteName, sqlName } from '../types/type-text.ts';
import { javaRegex } from '../values/java-regex.ts';
import {
  castNode,
  castTo,
  coerceArguments,
  defaultArguments,
  evaluatingOnce,
  explaining,
  firstLambdaAt,
  folded,
  inPlace,
  typedLiteral,
} from './calls.ts';
import { sameName, type Environment } from './environment.ts';
import {
  isQualifiedBy,
  lookUp,
  missingAttribute,
  placeText,
  quoteParts,
  suggestion,
  unresolvedColumn,
} from './names.ts';
import { apartFrom, copyOf, refuseAmbiguous } from './self-joins.ts';
import { aggregatingCall } from './user-aggregates.ts';
import { paddedForComparison } from './text-lengths.ts';
import { windowCall } from './windows.ts';

/** What the names in an expression can refer to. */
export interface Scope {
  inputs: Plan[];
  /** Lists of columns. A name is looked for in each in turn. */
  layers: Attribute[][];
  /** Earlier items of the same SELECT. */
  aliases?: Alias[];
  /** Takes the place of `layers` inside an aggregate function. */
  aggregateInput?: Attribute[];
  windows?: [string, WindowSyntax][];
  /** Columns taken from DataFrames then keep their `frame`, and are checked in the whole condition. */
  isJoinCondition?: boolean;
  /** Lets a column that was taken from a DataFrame be one of the query around this one. */
  isOuter?: boolean;
}

type SyntaxOf<Kind> = Extract<Syntax, { kind: Kind }>;

/** Functions that SQL lets one write without parentheses. */
const BARE_FUNCTIONS = /^current_(date|time|timestamp|user)$/i;

/** Names a column as Spark does: a column or field keeps its name, through casts too, and the rest read as SQL. */
export function toNamed(expr: Expr): Named {
  if (isNamed(expr) && expr.label === undefined) return expr;
  let uncast = expr;
  while (uncast.kind === 'cast') [uncast] = uncast.args;
  return alias(expr, (uncast.label === undefined ? ownName(uncast) : undefined) ?? textOf(expr));
}

/** A cast from or to a variant is a call. */
function variantCast(arg: Expr, { type, isTry }: SyntaxOf<'convert'>): Syntax | undefined {
  if (arg.type.kind !== 'variant') return type.kind === 'variant' ? call('to_variant_object', arg) : undefined;
  return call(isTry ? 'try_variant_get' : 'variant_get', arg, literal('$', STRING), literal(sqlName(type), STRING));
}

/** Turns syntax into typed expressions, within one scope. */
export class Resolver {
  constructor(
    readonly environment: Environment,
    readonly scope: Scope,
  ) {}

  static over(environment: Environment, ...inputs: Plan[]): Resolver {
    return new Resolver(environment, { inputs, layers: [inputs.flatMap(outputOf)] });
  }

  with(changes: Partial<Scope>): Resolver {
    return new Resolver(this.environment, { ...this.scope, ...changes });
  }

  /** The result has an alias only at its top. */
  resolve(node: Syntax): Expr {
    switch (node.kind) {
      case 'name':
        return this.name(node);
      case 'attribute':
        return node.frame === undefined ? node : this.frameColumn(node);
      case 'literal':
        return node.asWritten && this.environment.semantics.keepsEscapes ? literal(node.asWritten, STRING) : node;
      case 'call':
        return this.call(node);
      case 'invoke':
        return this.userCall(node.udf, node.args);
      case 'as':
        return alias(this.resolve(node.arg), node.names[0], node.metadata);
      case 'convert': {
        const arg = this.value(node.arg);
        const byFunction = variantCast(arg, node);
        if (byFunction) return { ...this.value(byFunction), label: textOf({ ...node, arg }) };
        const cast = castNode(arg, node.type, this.environment.semantics, node.isTry);
        return node.form === 'literal'
          ? typedLiteral(cast, this.environment.semantics)
          : { ...cast, label: textOf({ ...node, arg }) };
      }
      case 'over':
        return this.window(node);
      case 'outer':
        if (!this.environment.outer) throw new OuterReferenceError();
        return this.with({ isOuter: true }).resolve(node.arg);
      case 'nested':
        return this.subquery(node);
      case 'star':
      case 'order':
      case 'arrow':
        throw new AnalysisException('INVALID_USAGE_OF_STAR_OR_REGEX', errors.misplaced(textOf(node)));
      default:
        return node;
    }
  }

  value(node: Syntax): Expr {
    const expr = this.resolve(node);
    return expr.kind === 'alias' ? { ...expr.args[0], label: textOf(expr) } : expr;
  }

  /** Resolves a list in which a star stands for many columns. */
  all(nodes: readonly Syntax[]): Expr[] {
    return nodes.flatMap((node) => (node.kind === 'star' ? this.star(node) : [this.resolve(node)]));
  }

  condition(node: Syntax): Expr {
    const expr = this.value(node);
    if (expr.type.kind === 'boolean' || expr.type.kind === 'void') return expr;
    throw mismatch('FILTER_NOT_BOOLEAN', errors.notACondition(textOf(expr)));
  }

  orders(nodes: readonly Syntax[]): { keys: Expr[]; directions: Direction[] } {
    const keys = nodes.map((node) => unaliased(this.resolve(node.kind === 'order' ? node.arg : node)));
    for (const { type } of keys) checkOrderable(type);
    return { keys, directions: nodes.map((node) => (node.kind === 'order' ? node.direction : ASCENDING)) };
  }

  private name({ parts, place }: SyntaxOf<'name'>): Expr {
    const { layers, aliases = [] } = this.scope;
    const follow = (start: Expr, fields: string[]): Expr =>
      fields.reduce(
        (whole, part) => ({ ...this.call(call('get_item', whole, literal(part, STRING))), label: undefined }),
        start,
      );
    const findIn = (columns: Attribute[]): Expr | undefined => {
      const found = lookUp(parts, columns, this.environment);
      return found && follow(found.column, found.fields);
    };
    for (const layer of layers) {
      const found = findIn(layer);
      if (found) return found;
    }
    const earlier = aliases.findLast(({ name }) => sameName(name, parts[0], this.environment));
    if (earlier) {
      const label = textOf(earlier.args[0]) === earlier.name ? earlier.name : `lateralAliasReference(${earlier.name})`;
      return follow({ ...earlier.args[0], label }, parts.slice(1));
    }
    const outer = findIn(this.environment.outer ?? []);
    if (outer) return outer;
    if (BARE_FUNCTIONS.test(parts.join('.'))) return this.call(call(parts[0]));
    throw unresolvedColumn(parts, layers[0] ?? [], place);
  }

  private frameColumn(reference: Attribute): Expr {
    const { inputs, layers, isJoinCondition, isOuter } = this.scope;
    const { id, name, frame } = reference;
    if (!isJoinCondition) refuseAmbiguous(reference, inputs, this.environment);
    const among = (columns: Attribute[]): Attribute | undefined => columns.find((column) => column.id === id);
    const own = among([...layers.flat(), ...((isOuter && this.environment.outer) || [])]);
    // In a join's condition, a column that only the right side shows can mean nothing but its copy there.
    const found = !isJoinCondition
      ? own
      : own && among(layers[0])
        ? { ...own, frame }
        : (copyOf(reference, inputs) ?? own);
    if (!found) throw missingAttribute(name, layers[0] ?? []);
    return { ...found, name };
  }

  private star({ parts, except = [], pattern, columns: given }: SyntaxOf<'star'>): Expr[] {
    if (given) return given.map((column) => this.frameColumn(column));
    const [visible = [], ...deeper] = this.scope.layers;
    const isOfTable = (column: Attribute): boolean => isQualifiedBy(column, parts[parts.length - 1], this.environment);
    const hidden = deeper.flat().filter((column) => !visible.some(({ id }) => id === column.id));
    const columns: Named[] = parts.length === 0 ? visible : [...hidden, ...visible].filter(isOfTable);
    if (parts.length > 0 && columns.length === 0) {
      const struct = this.name({ kind: 'name', parts });
      if (struct.type.kind !== 'struct') {
        throw new AnalysisException('CANNOT_RESOLVE_STAR_EXPAND', errors.notATable(quoteParts(parts)));
      }
      columns.push(
        ...struct.type.fields.map(({ name }) =>
          alias(this.call(call('get_field', struct, literal(name, STRING))), name),
        ),
      );
    }
    for (const name of except) this.name({ kind: 'name', parts: [name] });
    if (new Set(except).size < except.length)
      throw new AnalysisException('EXCEPT_OVERLAPPING_COLUMNS', 'EXCEPT names a column twice.');
    const matcher = pattern === undefined ? /^/ : javaRegex(`(?i)^(?:${pattern})$`);
    return columns.filter(
      ({ name }) => name.search(matcher) === 0 && !except.some((each) => sameName(each, name, this.environment)),
    );
  }

  private call(node: CallSyntax): Expr {
    const name = node.name.toLowerCase();
    // STRUCT(…) is a part of Spark's grammar, which no function can replace.
    const udf = name === 'struct' ? undefined : this.environment.findUdf(name);
    if (udf) return this.userCall(udf, node.args);
    const declaration = findFunction(name);
    if (!declaration) {
      const message = errors.noFunction(quoteName(node.name));
      throw new AnalysisException(
        'UNRESOLVED_ROUTINE',
        message + suggestion(name, functionNames()) + placeText(node.place),
      );
    }
    const { aggregateInput, layers } = this.scope;
    const inner = aggregateInput && declaration.fold ? this.with({ layers: [aggregateInput, ...layers] }) : this;
    const countsRows =
      name === 'count' && !node.distinct && node.args.every((arg) => arg.kind === 'star') && node.args.length > 0;
    const args = countsRows ? [literal(1, INT)] : inner.arguments(name, declaration, inPlace(node, declaration));
    const all = [...args, ...defaultArguments(name, declaration, args.length)];
    return explaining(name, all, () => inner.bind(name, declaration, all, node));
  }

  arguments(name: string, declaration: Declaration, nodes: Syntax[]): Expr[] {
    const args: Expr[] = [];
    for (const node of nodes) {
      if (node.kind === 'star') args.push(...this.star(node));
      else if (node.kind === 'arrow' && declaration.lambda && args.length >= firstLambdaAt(declaration)) {
        const before = explaining(name, args, () =>
          coerceArguments(args, declaration.takes, this.environment.semantics),
        );
        args.push(this.lambda(node, declaration.lambda(before)));
      } else args.push(this.resolve(node));
    }
    return args;
  }

  bind(name: string, declaration: Declaration, given: Expr[], node: CallSyntax): Expr {
    const { semantics } = this.environment;
    const coerced = paddedForComparison(name, coerceArguments(given, declaration.takes, semantics));
    // An operator's constant arguments are left for the optimizer, which shows its work.
    const args = declaration.sqlOnly ? coerced : coerced.map(folded);
    const filter = node.filter && this.condition(node.filter);
    const rewritten = declaration.rewrite?.(args, semantics, name);
    if (rewritten) {
      const modified =
        rewritten.kind === 'call' && (filter || node.distinct)
          ? { ...rewritten, filter, distinct: node.distinct ?? rewritten.distinct }
          : rewritten;
      // A rewrite means the built-in functions, whatever the user has registered under their names.
      const builtIn = new Resolver({ ...this.environment, findUdf: () => undefined }, this.scope);
      const result = args.filter(isVolatile).reduce(evaluatingOnce, builtIn.value(modified));
      const namesColumn =
        rewritten.kind === 'call'
          ? rewritten.namesColumn
          : rewritten.kind === 'convert' && rewritten.form === 'function';
      if (typeof namesColumn === 'string') return { ...result, label: textOf(result).replace(/^\w+/, namesColumn) };
      if (namesColumn || isCall(result, 'get_field')) return { ...result, label: textOf(result) };
      return {
        ...result,
        label: callText(
          name,
          args.map((arg) => textOf(arg)),
          node.distinct,
          filter && textOf(filter),
        ),
      };
    }
    const {
      returns = args[0]?.type ?? VOID,
      nullable = Boolean(declaration.fold) || args.some((arg) => arg.nullable),
    } = declaration;
    const common = {
      name,
      ...semantics,
      args: args.map((arg) => (arg.kind === 'alias' ? { ...arg.args[0], label: textOf(arg) } : arg)),
      type: typeof returns === 'function' ? returns(args, semantics) : returns,
      nullable: typeof nullable === 'function' ? nullable(args, semantics) : nullable,
    };
    if (declaration.fold) {
      const filtered = filter ? [...common.args, filter] : common.args;
      return {
        ...common,
        kind: 'aggregate',
        args: filtered,
        distinct: Boolean(node.distinct),
        filtered: Boolean(filter),
      };
    }
    if (!filter && !node.distinct) return { ...common, kind: 'function' };
    throw new AnalysisException(
      'INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX',
      `The function \`${name}\` does not support DISTINCT or FILTER.`,
    );
  }

  private lambda({ parameters, body }: SyntaxOf<'arrow'>, types: DataType[]): Expr {
    if (parameters.length > types.length) {
      const message = errors.lambdaArity(parameters.length, types.length);
      throw new AnalysisException('INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH', message);
    }
    const columns = parameters.map((name, at) => ({
      ...newAttribute(name, types[at]),
      label: 'namedlambdavariable()',
    }));
    const result = this.with({ layers: [columns, ...this.scope.layers] }).value(body);
    return { kind: 'lambda', args: [result, ...columns], type: result.type, nullable: false };
  }

  private userCall(udf: UserFunction, nodes: Syntax[]): Expr {
    const given = nodes.flatMap((node) => (node.kind === 'star' ? this.star(node) : [this.value(node)]));
    const args = explaining(udf.name, given, () => coerceArguments(given, udf.takes, this.environment.semantics));
    if (udf.isAggregate) return aggregatingCall(udf, args);
    return { kind: 'udf', udf, args, type: udf.returns, nullable: !udf.isNeverNull };
  }

  private window({ arg, window }: SyntaxOf<'over'>): Expr {
    const spec =
      typeof window === 'string'
        ? this.scope.windows?.find(([name]) => sameName(name, window, this.environment))?.[1]
        : window;
    if (!spec) throw new AnalysisException('MISSING_WINDOW_SPECIFICATION', errors.noWindow(window));
    if (arg.kind === 'call' && findFunction(arg.name)?.hasOwnOrder && spec.orderBy.length > 0) {
      throw new AnalysisException(
        'INVALID_WINDOW_SPEC_FOR_AGGREGATION_FUNC',
        `A window over ${textOf(arg)} cannot be ordered.`,
      );
    }
    return windowCall(
      this.value(arg),
      this.all(spec.partitionBy).map(unaliased),
      this.orders(spec.orderBy),
      spec.frame,
    );
  }

  private subquery({ form, query, args }: SyntaxOf<'nested'>): Expr {
    const { environment } = this;
    const inner = environment.analyze(query, { ...environment, outer: this.scope.layers.flat() });
    const plan = this.scope.inputs.reduce((own, input) => apartFrom(input, own), inner);
    const [columns, outer] = [outputOf(plan), outerColumns(plan)];
    if (form === 'exists') return { kind: 'subquery', form, plan, args: outer, type: BOOLEAN, nullable: false };
    const wanted = Math.max(1, args.length);
    if (columns.length !== wanted) {
      const condition =
        form === 'in'
          ? 'DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH'
          : 'INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN';
      throw new AnalysisException(condition, errors.subqueryWidth(wanted, columns.length));
    }
    if (form === 'scalar') return { kind: 'subquery', form, plan, args: outer, type: columns[0].type, nullable: true };
    const values = args.map((arg) => this.value(arg));
    const types = values.map(({ type }, at) => unify([type, columns[at].type], environment.semantics));
    const cast = (exprs: Expr[]): Expr[] => exprs.map((expr, at) => castTo(expr, types[at], environment.semantics));
    const fields = values.map((value) => `'${textOf(value)}', ${textOf(value)}`);
    const sought = values.length > 1 ? `named_struct(${fields.join(', ')})` : textOf(values[0]);
    return {
      kind: 'subquery',
      label: `(${sought} IN (listquery(${outer.map((column) => textOf(column)).join(', ')})))`,
      form,
      plan: project(plan, cast(columns).map(toNamed)),
      args: [...cast(values), ...outer],
      type: BOOLEAN,
      nullable: true,
    };
  }
}
