// All that a notebook and Share need to know of assignments before one is opened.
import { create } from 'zustand';
import { sourceOf, type Notebook } from '../../../notebook/notebook.ts';

export const TABS = ['write', 'giveOut', 'mark'] as const;
export type Tab = (typeof TABS)[number];

/** The tab of the teacher's dialog, while that is open. */
export const useTeachersTab = create<{ tab: Tab | null }>(() => ({ tab: null }));

const SECRET = /BEGIN SOLUTION|^#+ *(\w+ )?(solution|hidden data|hidden checks|(参考)?解答|(参考|标准)答案|隐藏)/im;
const STRUCTURE = /^---\s+lesson *[:：]|^#+ *(exercise\b|练习)/im;

const anyCell = (notebook: Notebook | undefined, pattern: RegExp): boolean =>
  notebook?.cells.some((cell) => pattern.test(sourceOf(cell))) ?? false;

export const holdsSolutions = (notebook: Notebook | undefined): boolean => anyCell(notebook, SECRET);
export const mayBeDraft = (notebook: Notebook | undefined): boolean =>
  notebook?.cells[0]?.json.cell_type === 'raw' || anyCell(notebook, STRUCTURE) || holdsSolutions(notebook);
