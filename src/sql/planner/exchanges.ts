// Puts a shuffle or a sort under an operator only where its input is not already as it needs.
import { listText } from '../expressions/expression-text.ts';
import { ASCENDING, attributeOf, unaliased, type Direction, type Expr, type Named } from '../expressions/expression.ts';
import { mapSame, readsOnly, replaceIn, sameExpr } from '../expressions/traverse.ts';
import type { Dealing } from '../operators/shuffle.ts';
import type { Ordering } from '../operators/row-order.ts';
import { sortRows } from '../operators/sort.ts';
import { ordersText } from '../plan/plan-text.ts';
import { isExchange, type Origin, type Physical, type Placement } from './physical.ts';

export const SINGLE: Placement = { kind: 'single', partitions: 1, keySets: [[]] };

function dealingText({ kind, keys, directions, partitions }: Dealing): string {
  if (kind === 'single') return 'SinglePartition';
  if (kind === 'roundRobin') return `RoundRobinPartitioning(${partitions})`;
  return `${kind}partitioning(${(kind === 'hash' ? listText(keys) : ordersText(keys, directions)).slice(1, -1)}, ${partitions})`;
}

export function exchange(
  child: Physical,
  dealing: Pick<Dealing, 'kind' | 'partitions'> & Partial<Dealing>,
  origin: Origin = 'ENSURE_REQUIREMENTS',
): Physical {
  const full = { keys: [], directions: [], ...dealing, origin };
  const { kind, partitions, keys, directions } = full;
  const placement = kind === 'roundRobin' ? undefined : { kind, partitions, keySets: [keys], directions };
  return {
    name: 'Exchange',
    detail: `${dealingText(full)}, ${origin}`,
    traits: full.kind === 'roundRobin' ? ['dealing'] : [],
    output: child.output,
    shownAs: child.shownAs,
    children: [child],
    exchange: full,
    placement,
  };
}

const reliedOn = (child: Physical): Physical => ({ ...child, isReliedOn: true });

export const gathered = (child: Physical): Physical =>
  child.placement?.kind === 'single' ? reliedOn(child) : exchange(child, { kind: 'single', partitions: 1 });

/** Brings rows with equal keys into one partition. */
export function clustered(child: Physical, keys: Expr[], partitions: number): Physical {
  if (keys.length === 0) return gathered(child);
  const isClustered = child.placement?.keySets.some((placed) =>
    placed.every((each) => keys.some((key) => sameExpr(key, each))),
  );
  return isClustered ? reliedOn(child) : exchange(child, { kind: 'hash', keys, partitions });
}

const startsWith = (exprs: Expr[], prefix: Expr[]): boolean =>
  prefix.length <= exprs.length && prefix.every((expr, at) => sameExpr(expr, exprs[at]));

const sameDirections = (a: Direction[], b: Direction[]): boolean =>
  a.every(
    ({ ascending, nullsFirst }, at) =>
      at >= b.length || (ascending === b[at].ascending && nullsFirst === b[at].nullsFirst),
  );

/** Makes equal keys of two sides meet in partitions of the same number. */
export function coPartitioned(sides: Physical[], keys: Expr[][], fallback: number): Physical[] {
  if (sides.every(({ placement }) => placement?.kind === 'single')) return sides.map(reliedOn);
  const counts = sides.map(({ placement }, at) => {
    const isPlaced =
      placement?.kind === 'hash' &&
      placement.keySets.some((placed) => placed.length === keys[at].length && startsWith(placed, keys[at]));
    return isPlaced ? placement.partitions : 0;
  });
  if (counts[0] > 0 && counts[0] === counts[1]) return sides.map(reliedOn);
  // A side that is placed without a shuffle stays. Otherwise both have at least the usual number of partitions.
  const partitions = Math.max(...counts.filter((_, at) => !sides[at].exchange), 0) || Math.max(...counts, fallback);
  return sides.map((side, at) => {
    if (counts[at] === partitions) return reliedOn(side);
    const input = counts[at] > 0 && side.exchange ? side.children[0] : side;
    return exchange(input, { kind: 'hash', keys: keys[at], partitions });
  });
}

/** Reading a table by bucket limits its tasks, so that is done only where it saves a shuffle. */
export function withUsefulBuckets(operator: Physical, isNeededAbove = false): Physical {
  const isNeeded = isNeededAbove || Boolean(operator.isReliedOn);
  if (operator.unbucketed && !isNeeded)
    return { ...operator.unbucketed(), logical: operator.logical, tag: operator.tag };
  const handsOn = isNeeded && !isExchange(operator) && !operator.separatesChildren;
  const children = mapSame(operator.children, (child) => withUsefulBuckets(child, handsOn));
  return children === operator.children ? operator : { ...operator, children };
}

export function inRanges(child: Physical, { keys, directions }: Ordering, partitions: number): Physical {
  const { placement } = child;
  const isPlaced =
    placement?.kind === 'range' &&
    startsWith(keys, placement.keySets[0]) &&
    sameDirections(directions, placement.directions ?? []);
  return isPlaced || placement?.kind === 'single'
    ? reliedOn(child)
    : exchange(child, { kind: 'range', keys, directions, partitions });
}

export const ascending = (keys: Expr[]): Ordering => ({ keys, directions: keys.map(() => ASCENDING) });

export function sorted(child: Physical, ordering: Ordering, isGlobal = false): Physical {
  const { sortedBy, output, placement } = child;
  const holds = ({ keys, directions }: Ordering): boolean =>
    startsWith(keys, ordering.keys) && sameDirections(ordering.directions, directions);
  if (ordering.keys.length === 0 || sortedBy?.some(holds)) return child;
  const detail = `${ordersText(ordering.keys, ordering.directions)}, ${isGlobal}, 0`;
  return {
    name: 'Sort',
    detail,
    output,
    children: [child],
    placement,
    sortedBy: [ordering],
    shownAs: child.shownAs,
    define: (stagehand, parents) => stagehand.define(sortRows(ordering, output), parents),
  };
}

/** What still holds of a child's placement and order once its columns are replaced by these. */
export function carriedOver(
  { placement, sortedBy }: Pick<Physical, 'placement' | 'sortedBy'>,
  columns: Named[],
): Pick<Physical, 'placement' | 'sortedBy'> {
  const output = columns.map(attributeOf);
  const rename = (node: Expr): Expr | undefined =>
    output[columns.findIndex((column) => sameExpr(unaliased(column), node))];
  const carry = (keys: Expr[]): Expr[][] => {
    const renamed = keys.map((key) => replaceIn(key, rename));
    return renamed.every((key) => readsOnly(key, output)) ? [renamed] : [];
  };
  const keySets = placement?.keySets.flatMap(carry) ?? [];
  return {
    placement: placement && keySets.length > 0 ? { ...placement, keySets } : undefined,
    sortedBy: sortedBy?.flatMap((order) => carry(order.keys).map((keys) => ({ ...order, keys }))),
  };
}
