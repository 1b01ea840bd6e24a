import { isNumeric, type DisplayedTable } from '../../../../notebook/table.ts';

export interface Order {
  column: number;
  direction: 'ascending' | 'descending';
}

const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Long whole numbers can be the same as doubles, and then their digits decide. NaN is the largest. */
function compareNumbers(a: string, b: string): number {
  const [x, y] = [Number(a), Number(b)];
  if (Number.isNaN(x) || Number.isNaN(y)) return Number(Number.isNaN(x)) - Number(Number.isNaN(y));
  return x === y ? compareText(a, b) * Math.sign(x) : x - y;
}

/** As in Spark, NULL is the least value. */
export function sortedRows({ columns, rows }: DisplayedTable, order: Order | null): DisplayedTable['rows'] {
  if (!order || !columns[order.column]) return rows;
  const compare = isNumeric(columns[order.column]) ? compareNumbers : compareText;
  const sign = order.direction === 'ascending' ? 1 : -1;
  return rows.toSorted(
    ({ [order.column]: a }, { [order.column]: b }) =>
      sign * (a == null || b == null ? Number(a != null) - Number(b != null) : compare(a, b)),
  );
}
