import { isVolatile } from '../codegen/evaluate.ts';
import { alias, attributeOf, rankedKeys, unaliased, type Expr, type Named } from '../expressions/expression.ts';
import { distinctColumns, idsOf, keyOf, mapArgs, readsOnly, referencesOf, rewriteUp } from '../expressions/traverse.ts';
import { namedOf, outputOf, project, type Plan } from '../plan/plan.ts';
import { hasWindow } from './windows.ts';

/** The columns that hold aggregates' results. */
function resultsOf(plan: Plan): Set<number> {
  if (plan.kind === 'filter') return resultsOf(plan.children[0]);
  return idsOf(plan.kind === 'aggregate' ? namedOf(plan).filter((own) => unaliased(own).kind === 'aggregate') : []);
}

/** Spark reads a rank's order before its partition. */
const withRankedKeys = (item: Expr): Expr =>
  rewriteUp(item, (own) => (own.kind === 'window' ? { ...own, args: [...rankedKeys(own), ...own.args] } : own));

/** As in Spark, what windows read is computed before them, as `_w0` and so on, and so is each item that `isPlain`. */
export function withWindowInputs(input: Plan, items: Named[], isPlain: (item: Named) => boolean): [Plan, Named[]] {
  if (!items.some(hasWindow)) return [input, items];
  const [inputs, results] = [new Map<string, Named>(), resultsOf(input)];
  const columnFor = (arg: Expr): Expr => {
    if (hasWindow(arg)) return rewrite(arg);
    if (referencesOf([arg]).length === 0 && !isVolatile(arg)) return arg;
    const isColumn = arg.kind === 'attribute' && !results.has(arg.id);
    if (!inputs.has(keyOf(arg))) inputs.set(keyOf(arg), isColumn ? arg : alias(arg, `_w${inputs.size}`));
    return attributeOf(inputs.get(keyOf(arg)) as Named);
  };
  const rewrite = (expr: Expr): Expr =>
    expr.kind === 'window'
      ? mapArgs(expr, (arg, at) => (at === 0 ? mapArgs(arg, columnFor) : columnFor(arg)))
      : mapArgs(expr, rewrite);
  const early = items.filter((item) => !hasWindow(item) && isPlain(item));
  const late = items.map((item) => (early.includes(item) ? attributeOf(item) : (rewrite(item) as Named)));
  const made = new Map([...early, ...inputs.values()].map((own) => [own.id, own]));
  const columns = distinctColumns([...early.map(attributeOf), ...referencesOf(late.map(withRankedKeys))]).flatMap(
    (column) => made.get(column.id) ?? (readsOnly(column, outputOf(input)) ? column : []),
  );
  return [project(input, columns), late];
}
