// A notebook as a value, free of any view. A change gives a new one, in which untouched cells are the same objects.
import { linesOf, textOf } from './bundle.ts';
import type { CellJson, Ipynb, Output } from './format.ts';

export interface Cell {
  /** Tells cells apart while they move. Files before format 4.5 have no ids, so this is not written. */
  key: string;
  json: CellJson;
}

export interface Notebook {
  cells: readonly Cell[];
  /** All of the file but its cells. */
  rest: Partial<Ipynb>;
}

/** What the user typed, which is small enough to save at every key. */
export interface TypedCell {
  key: string;
  type: string;
  source: string;
}

export const BLANK_NOTEBOOK: Notebook = { cells: [], rest: { metadata: {}, nbformat: 4, nbformat_minor: 5 } };

export const newKey = (): string => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
export const sourceOf = ({ json }: Cell): string => textOf(json.source);
export const isCode = ({ json }: Cell): boolean => json.cell_type === 'code';

export function newCell(type = 'code', source = '', key = newKey()): Cell {
  return withType({ key, json: { cell_type: '', metadata: {}, source: linesOf(source) } }, type);
}

export function withSource(cell: Cell, source: string): Cell {
  return source === sourceOf(cell) ? cell : { ...cell, json: { ...cell.json, source: linesOf(source) } };
}

/** Attachments stay, so that changing back loses no image. */
export function withType(cell: Cell, type: string): Cell {
  if (type === cell.json.cell_type) return cell;
  const { outputs: _outputs, execution_count: _count, ...common } = cell.json;
  return {
    ...cell,
    json: { ...common, cell_type: type, ...(type === 'code' && { execution_count: null, outputs: [] }) },
  };
}

export function withOutputs(cell: Cell, outputs: Output[], count: number | null): Cell {
  return isCode(cell) ? { ...cell, json: { ...cell.json, outputs, execution_count: count } } : cell;
}

export function mapCells(notebook: Notebook, change: (cell: Cell) => Cell | Cell[]): Notebook {
  return { ...notebook, cells: notebook.cells.flatMap(change) };
}

export const withoutOutputs = (notebook: Notebook): Notebook =>
  mapCells(notebook, (cell) => withOutputs(cell, [], null));

export function withCellAt(notebook: Notebook, index: number, cell: Cell): Notebook {
  const others = notebook.cells.filter(({ key }) => key !== cell.key);
  return { ...notebook, cells: others.toSpliced(Math.max(0, index), 0, cell) };
}

/** The line break at the cut goes. Outputs stay with the first half, and both keep the attachments. */
export function splitCell(cell: Cell, offset: number): [Cell, Cell] {
  const source = sourceOf(cell);
  const { cell_type: type, attachments } = cell.json;
  const second = newCell(type, source.slice(offset).replace(/^\n/, ''));
  if (attachments) second.json.attachments = attachments;
  return [withSource(cell, source.slice(0, offset).replace(/\n$/, '')), second];
}

export function mergeCells(first: Cell, second: Cell): Cell {
  const merged = withSource(first, `${sourceOf(first)}\n\n${sourceOf(second)}`);
  const attachments = second.json.attachments && { ...first.json.attachments, ...second.json.attachments };
  return attachments ? { ...merged, json: { ...merged.json, attachments } } : merged;
}

export function typedCells({ cells }: Notebook): TypedCell[] {
  return cells.map((cell) => ({ key: cell.key, type: cell.json.cell_type, source: sourceOf(cell) }));
}

/** Brings an earlier copy of a notebook up to date with what has been typed since. */
export function withTypedCells(earlier: Notebook, typed: readonly TypedCell[]): Notebook {
  const known = new Map(earlier.cells.map((cell) => [cell.key, cell]));
  const cells = typed.map(({ key, type, source }) =>
    withSource(withType(known.get(key) ?? newCell(type, source, key), type), source),
  );
  return { ...earlier, cells };
}

/** The code of these cells, as one text. */
export const codeOf = (cells: readonly Cell[]): string => cells.filter(isCode).map(sourceOf).join('\n\n');
