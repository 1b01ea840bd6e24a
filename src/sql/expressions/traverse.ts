import { simpleString } from '../types/type-text.ts';
import { keyMakerOf } from '../values/compare.ts';
import { newId, type Attribute, type Expr, type Subquery } from './expression.ts';

/** As `map`, but gives back the same array if no item changed, so that an unchanged tree stays identical. */
export function mapSame<Item>(items: Item[], change: (item: Item, index: number) => Item): Item[] {
  let changed = items;
  for (let at = 0; at < items.length; at++) {
    const item = change(items[at], at);
    if (item === items[at]) continue;
    if (changed === items) changed = [...items];
    changed[at] = item;
  }
  return changed;
}

export function mapArgs<Node extends Expr>(expr: Node, change: (arg: Expr, index: number) => Expr): Node {
  if (expr.args.length === 0) return expr;
  const args = mapSame(expr.args, change);
  return args === expr.args ? expr : { ...expr, args };
}

/** Replaces the outermost nodes for which `replace` gives something. */
export function replaceIn(expr: Expr, replace: (node: Expr) => Expr | undefined): Expr {
  return replace(expr) ?? mapArgs(expr, (arg) => replaceIn(arg, replace));
}

/** Rewrites every node, arguments first. */
export function rewriteUp(expr: Expr, rewrite: (node: Expr) => Expr): Expr {
  return rewrite(mapArgs(expr, (arg) => rewriteUp(arg, rewrite)));
}

export const substitute = (expr: Expr, byId: ReadonlyMap<number, Expr>): Expr =>
  replaceIn(expr, (node) => (node.kind === 'attribute' ? byId.get(node.id) : undefined));

export const contains = (expr: Expr, test: (node: Expr) => boolean): boolean =>
  test(expr) || expr.args.some((arg) => contains(arg, test));

/** The innermost first. */
export const subqueriesIn = (expr: Expr): Subquery[] => [
  ...expr.args.flatMap(subqueriesIn),
  ...(expr.kind === 'subquery' ? [expr] : []),
];

/** The columns that expressions read, once for each use. A lambda's parameters are not columns. */
export function referencesOf(exprs: readonly Expr[], found: Attribute[] = []): Attribute[] {
  for (const expr of exprs) {
    if (expr.kind === 'attribute') found.push(expr);
    else if (expr.kind !== 'lambda') referencesOf(expr.args, found);
    else {
      const parameters = idsOf(expr.args.slice(1) as Attribute[]);
      found.push(...referencesOf([expr.args[0]]).filter(({ id }) => !parameters.has(id)));
    }
  }
  return found;
}

export const idsOf = (columns: readonly { id: number }[]): Set<number> => new Set(columns.map(({ id }) => id));

export const distinctColumns = (columns: readonly Attribute[]): Attribute[] => [
  ...new Map(columns.map((column) => [column.id, column])).values(),
];

/** So many are looked for more quickly than a set is made. */
const FEW_REFERENCES = 8;

export const readsOnly = (expr: Expr, columns: readonly Attribute[]): boolean => {
  const references = referencesOf([expr]);
  if (references.length <= FEW_REFERENCES) return references.every(({ id }) => columns.some((own) => own.id === id));
  const ids = idsOf(columns);
  return references.every(({ id }) => ids.has(id));
};

const identities = new WeakMap<object, number>();

/** A number for an object that is equal only to itself. */
export function identityOf(value: object): number {
  if (!identities.has(value)) identities.set(value, newId());
  return identities.get(value) as number;
}

/** The number of a subquery that runs before its query, which its result keeps. */
export function subqueryNumber(expr: Expr): number | undefined {
  if (expr.kind === 'subquery') return identityOf(expr.plan);
  return expr.kind === 'literal' ? expr.subquery : undefined;
}

function detailOf(expr: Expr, numberOf: (id: number) => unknown): unknown {
  switch (expr.kind) {
    case 'literal':
      return `${simpleString(expr.type)} ${JSON.stringify(String(keyMakerOf(expr.type)(expr.value)))}`;
    case 'attribute':
    case 'alias':
      return numberOf(expr.id);
    case 'cast':
      return `${expr.mode} ${simpleString(expr.type)}`;
    case 'function':
      return expr.name;
    case 'aggregate':
      return [expr.name, expr.distinct, expr.filtered];
    case 'window':
      return [
        expr.frame.unit,
        expr.frame.lower,
        expr.frame.upper,
        expr.frame.interval?.kind,
        JSON.stringify(expr.directions),
      ];
    case 'subquery':
      return identityOf(expr.plan);
    case 'udf':
      return identityOf(expr.udf);
    case 'lambda':
      return '';
  }
}

const keys = new WeakMap<Expr, string>();

/** Text that is equal for expressions that compute the same thing in the same way. */
export function keyOf(expr: Expr, numberOf?: (id: number) => unknown): string {
  const known = numberOf ? undefined : keys.get(expr);
  if (known) return known;
  const key = `${expr.kind} ${detailOf(expr, numberOf ?? Number)}(${expr.args.map((arg) => keyOf(arg, numberOf))})`;
  if (!numberOf) keys.set(expr, key);
  return key;
}

export const sameExpr = (a: Expr, b: Expr): boolean => a === b || (a.kind === b.kind && keyOf(a) === keyOf(b));
