// What a FROM clause can start from: tables, inline values, table functions and common table expressions.
import { errors } from '../../messages/en/errors/sql.ts';
import { evaluate } from '../codegen/evaluate.ts';
import { AnalysisException, unsupported } from '../errors.ts';
import { textOf } from '../expressions/expression-text.ts';
import { alias, attributesOf, fieldsOf, newAttribute, unaliased, type Expr } from '../expressions/expression.ts';
import type { Syntax } from '../expressions/syntax.ts';
import { typeList, typesOf } from '../functions/declaration.ts';
import { outputOf, planNode, project, scan, type Plan } from '../plan/plan.ts';
import type { CommonTable, QueryOf } from '../plan/query.ts';
import { nodesOf, renew } from '../plan/traverse.ts';
import { localSource, oneRow, rangePlan } from '../planner/sources.ts';
import { commonType } from '../types/coercion.ts';
import { isIntegral } from '../types/data-type.ts';
import { castTo, folded } from './calls.ts';
import { widen } from './combine.ts';
import type { Environment } from './environment.ts';
import { tableNotFound } from './names.ts';
import { Resolver, toNamed } from './resolver.ts';
import { generate } from './select.ts';

export function wholeNumber(node: Syntax, subject: string, environment: Environment): number {
  const expr = folded(Resolver.over(environment).value(node));
  if (expr.kind === 'literal' && isIntegral(expr.type) && expr.value !== null) return Number(expr.value);
  throw new AnalysisException(
    'INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE',
    `${subject} must be a constant whole number, not "${textOf(expr)}".`,
  );
}

export function aliased(plan: Plan, name?: string, names?: string[]): Plan {
  const columns = outputOf(plan);
  if (names && names.length !== columns.length) {
    const message = errors.wrongNameCount(
      columns.length,
      columns.map((column) => column.name).join(', '),
      names.length,
    );
    throw new AnalysisException('ASSIGNMENT_ARITY_MISMATCH', message);
  }
  const renamed = names
    ? project(
        plan,
        columns.map((column, at) => alias(column, names[at])),
      )
    : plan;
  return name === undefined ? renamed : planNode('alias', [renamed], { name });
}

export function analyzeTable({ parts, place }: QueryOf<'table'>, environment: Environment): Plan {
  const name = parts[parts.length - 1];
  const plan =
    (parts.length === 1 ? environment.commonTables.get(name.toLowerCase()) : undefined) ?? environment.findTable(parts);
  // A subquery may read the table that the query around it reads, and must be able to tell the two apart.
  if (plan) return aliased(environment.outer ? renew(plan) : plan, name);
  throw tableNotFound(parts, environment.tableNames(), place);
}

export function analyzeValues({ rows }: QueryOf<'values'>, environment: Environment): Plan {
  if (rows.length === 1 && rows[0].length === 0) return oneRow();
  const { semantics } = environment;
  const resolver = Resolver.over(environment);
  const cells = rows.map((row) => row.map((cell) => resolver.resolve(cell)));
  if (cells.some(({ length }) => length !== cells[0].length)) {
    throw new AnalysisException('INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH', errors.unevenValues());
  }
  const columns = cells[0].map((first, at) => {
    const column = cells.map((row) => row[at]);
    const type = commonType(typesOf(column), false, 'decimals');
    if (!type) {
      const message = `Column ${at + 1} of VALUES has types that do not meet: ${typeList(typesOf(column))}.`;
      throw new AnalysisException('INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE', message);
    }
    return newAttribute(
      first.kind === 'alias' ? first.name : `col${at + 1}`,
      type,
      column.some(({ nullable }) => nullable),
    );
  });
  const valueOf = (cell: Expr, at: number): unknown => evaluate(castTo(unaliased(cell), columns[at].type, semantics));
  return scan(
    localSource(
      fieldsOf(columns),
      cells.map((row) => row.map(valueOf)),
    ),
    columns,
  );
}

export function analyzeTableFunction({ call }: QueryOf<'tableFunction'>, environment: Environment): Plan {
  if (call.name.toLowerCase() === 'range') {
    const [first = 0, end, step = 1, slices = environment.defaultParallelism] = call.args.map((arg) =>
      wholeNumber(arg, 'An argument of range', environment),
    );
    return rangePlan(end === undefined ? 0 : first, end ?? first, step, slices);
  }
  const generated = generate(oneRow(), Resolver.over(environment).value(call), []);
  return project(generated, generated.produces);
}

/** The second half of its UNION ALL reads the table's own name as the rows of the round before. */
function analyzeRecursive({ name, columns, query }: CommonTable, environment: Environment): Plan | undefined {
  if (query.kind !== 'setOperation' || query.operator !== 'union') return undefined;
  const anchor = aliased(environment.analyze(query.inputs[0], environment), undefined, columns);
  const fields = fieldsOf(outputOf(anchor)).map((each) => ({ ...each, nullable: true }));
  const previous = { ...localSource(fields, []), name: 'UnionLoopRef' };
  const commonTables = new Map(environment.commonTables).set(name.toLowerCase(), scan(previous, attributesOf(fields)));
  const step = environment.analyze(query.inputs[1], { ...environment, commonTables });
  if (!nodesOf(step).some((node) => node.kind === 'scan' && node.source === previous)) return undefined;
  if (!query.keepsDuplicates) throw unsupported('UNION without ALL in a recursive CTE');
  widen('UNION', [anchor, step], environment);
  const fitted = outputOf(step).map((column, at) =>
    toNamed(castTo(column, fields[at].dataType, environment.semantics)),
  );
  return planNode('recursion', [anchor, project(step, fitted)], { previous });
}

export function analyzeWith({ tables, isRecursive, inputs }: QueryOf<'with'>, outside: Environment): Plan {
  let environment = outside;
  for (const table of tables) {
    const plan =
      (isRecursive && analyzeRecursive(table, environment)) ||
      aliased(environment.analyze(table.query, environment), undefined, table.columns);
    environment = {
      ...environment,
      commonTables: new Map(environment.commonTables).set(table.name.toLowerCase(), plan),
    };
  }
  return environment.analyze(inputs[0], environment);
}
