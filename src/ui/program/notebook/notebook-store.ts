// The user's place in the notebook, and the changes that they can make to it.
import { create } from 'zustand';
import { common } from '../../../messages/en/common.ts';
import { notebook as words } from '../../../messages/en/notebook.ts';
import {
  mapCells,
  mergeCells,
  newCell,
  newKey,
  splitCell,
  withCellAt,
  withSource,
  withType,
  type Cell,
  type Notebook,
} from '../../../notebook/notebook.ts';
import { dismissNotice, showNotice } from '../../frame/notices/notice-store.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';

const TOPIC = 'cells';

export interface Place {
  /** The key of the chosen cell. */
  chosen: string | null;
  /** The cell that the picture shows: the chosen one, or the one that Shift+Enter has just run and left. */
  pictured: string | null;
  /** Whether keys go to its text, or are commands. */
  isEditing: boolean;
  /** Rises whenever the focus must go to the chosen cell. */
  visit: number;
  /** The latest last. */
  deleted: { cell: Cell; index: number }[];
  copied: Cell | null;
}

export const usePlace = create<Place>(() => ({
  chosen: null,
  pictured: null,
  isEditing: false,
  visit: 0,
  deleted: [],
  copied: null,
}));

export const currentNotebook = (): Notebook => usePlayground.getState().notebook!;
export const indexOf = (key: string): number => currentNotebook().cells.findIndex((cell) => cell.key === key);

export function changeCell(key: string, change: (cell: Cell) => Cell | Cell[]): void {
  editPlayground({ notebook: mapCells(currentNotebook(), (cell) => (cell.key === key ? change(cell) : cell)) });
}

export function goToCell(chosen: string, isEditing = false): void {
  usePlace.setState(({ visit }) => ({ chosen, pictured: chosen, isEditing, visit: visit + 1 }));
}

/** Goes to the nearest cell that there is. */
export function goToIndex(index: number): void {
  const { cells } = currentNotebook();
  const cell = cells.at(Math.max(0, Math.min(index, cells.length - 1)));
  if (cell) goToCell(cell.key);
}

export function insertCell(index: number, cell = newCell(), isEditing = false): void {
  editPlayground({ notebook: withCellAt(currentNotebook(), index, cell) });
  goToCell(cell.key, isEditing);
}

export const setSource = (key: string, source: string): void => changeCell(key, (cell) => withSource(cell, source));

export function setType(key: string, type: string): void {
  changeCell(key, (cell) => withType(cell, type));
  goToCell(key);
}

export function moveCell(key: string, by: number): void {
  const index = indexOf(key);
  insertCell(index + by, currentNotebook().cells[index]);
}

export function deleteCell(key: string): void {
  const index = indexOf(key);
  usePlace.setState(({ deleted }) => ({ deleted: [...deleted, { cell: currentNotebook().cells[index], index }] }));
  changeCell(key, () => []);
  goToIndex(index);
  const action = { label: common.undo, perform: restoreCell };
  showNotice({ topic: TOPIC, tone: 'accent', message: words.deleted(index + 1), action });
}

export function restoreCell(): void {
  const { deleted } = usePlace.getState();
  const last = deleted.at(-1);
  if (!last) return;
  usePlace.setState({ deleted: deleted.slice(0, -1) });
  dismissNotice(TOPIC);
  insertCell(last.index, last.cell);
}

export function copyCell(key: string): void {
  usePlace.setState({ copied: currentNotebook().cells[indexOf(key)] });
}

export function pasteCell(index: number): void {
  const { copied } = usePlace.getState();
  if (copied) insertCell(index, { key: newKey(), json: { ...copied.json, id: undefined } });
}

export function splitCellAt(key: string, offset: number): void {
  const [first, second] = splitCell(currentNotebook().cells[indexOf(key)], offset);
  changeCell(key, () => [first, second]);
  goToCell(second.key, true);
}

export function mergeWithNext(key: string): void {
  const notebook = currentNotebook();
  const index = indexOf(key);
  const [first, second] = notebook.cells.slice(index);
  if (second)
    editPlayground({ notebook: { ...notebook, cells: notebook.cells.toSpliced(index, 2, mergeCells(first, second)) } });
}
