// Jupyter's keys. Some work anywhere in a cell, and the others only while its text is not being edited.
import type { KeyboardEvent } from 'react';
import { newCell, type Cell } from '../../../notebook/notebook.ts';
import { isComposingKey } from '../../state/input-method.ts';
import { interrupt, restart, runCells } from './cell-runner.ts';
import * as cells from './notebook-store.ts';

type Command = (cell: Cell, index: number) => void;

export function runInPlace(cell: Cell): void {
  runCells([cell]);
  cells.goToCell(cell.key);
}

const ANYWHERE: Record<string, Command | undefined> = {
  'Ctrl+Enter': runInPlace,
  'Shift+Enter'(cell, index) {
    runCells([cell]);
    if (index + 1 < cells.currentNotebook().cells.length) cells.goToIndex(index + 1);
    else cells.insertCell(index + 1, newCell(), true);
    cells.usePlace.setState({ pictured: cell.key });
  },
  'Alt+Enter'(cell, index) {
    runCells([cell]);
    cells.insertCell(index + 1, newCell(), true);
    cells.usePlace.setState({ pictured: cell.key });
  },
};

const goUp: Command = (_, index) => cells.goToIndex(index - 1);
const goDown: Command = (_, index) => cells.goToIndex(index + 1);

/** `d d` is that key twice. */
const COMMANDS: Record<string, Command | undefined> = {
  Enter: ({ key }) => cells.goToCell(key, true),
  ArrowUp: goUp,
  k: goUp,
  ArrowDown: goDown,
  j: goDown,
  'Ctrl+Shift+ArrowUp': ({ key }) => cells.moveCell(key, -1),
  'Ctrl+Shift+ArrowDown': ({ key }) => cells.moveCell(key, 1),
  a: (_, index) => cells.insertCell(index),
  b: (_, index) => cells.insertCell(index + 1),
  y: ({ key }) => cells.setType(key, 'code'),
  m: ({ key }) => cells.setType(key, 'markdown'),
  r: ({ key }) => cells.setType(key, 'raw'),
  c: ({ key }) => cells.copyCell(key),
  x({ key }) {
    cells.copyCell(key);
    cells.deleteCell(key);
  },
  v: (_, index) => cells.pasteCell(index + 1),
  z: cells.restoreCell,
  'Shift+m': ({ key }) => cells.mergeWithNext(key),
  'd d': ({ key }) => cells.deleteCell(key),
  'i i': interrupt,
  '0 0': restart,
};

const SECOND_PRESS_MS = 1000;
let previous = { name: '', at: 0 };

function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const modifiers = [(ctrlKey || metaKey) && 'Ctrl+', altKey && 'Alt+', shiftKey && 'Shift+'];
  return modifiers.filter(Boolean).join('') + (key.length === 1 ? key.toLowerCase() : key);
}

/** For the cell's own element, in the capturing phase, so that an editor inside does not add a line. */
export function obeyKey(event: KeyboardEvent, cell: Cell, index: number): void {
  if (isComposingKey(event.nativeEvent)) return;
  const name = nameOf(event);
  const isCommand = event.target === event.currentTarget;
  const twice = previous.name === name && event.timeStamp - previous.at < SECOND_PRESS_MS && !event.repeat;
  const command = ANYWHERE[name] ?? (isCommand ? COMMANDS[twice ? `${name} ${name}` : name] : undefined);
  previous = { name: command || !isCommand ? '' : name, at: event.timeStamp };
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  command(cell, index);
}

export const isSplitKey = (event: KeyboardEvent): boolean =>
  event.code === 'Minus' && event.shiftKey && (event.ctrlKey || event.metaKey);
