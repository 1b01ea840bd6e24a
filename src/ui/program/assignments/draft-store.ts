// All that a notebook and Share need to know of assignments before one is opened.
import { create } from 'zustand';
import { sourceOf, type Notebook } from '../../../notebook/notebook.ts';

export const TABS = ['write', 'giveOut', 'mark'] as const;
export type Tab = (typeof TABS)[number];

/** The tab of the teacher's dialog, while that is open. */
export const useTeachersTab = create<{ tab: Tab | null }>(() => ({ tab: null }));

const SECRET = /BEGIN SOLUTION|^#+ *(solution|hidden data|hidden checks|解答|隐藏数据|隐藏检查) *$/im;
const STRUCTURE = /^---\s+lesson *[:：]|^#+ *(exercise\b|练习)/im;

const anyCell = (notebook: Notebook | undefined, pattern: RegExp): boolean =>
  notebook?.cells.some((cell) => pattern.test(sourceOf(cell))) ?? false;

export const holdsSolutions = (notebook: Notebook | undefined): boolean => anyCell(notebook, SECRET);
export const mayBeDraft = (notebook: Notebook | undefined): boolean =>
  anyCell(notebook, STRUCTURE) || holdsSolutions(notebook);
