import { create } from 'zustand';

/** Start line, start column, end line, end column: all from 1, with an exclusive end. */
export type CodeRange = readonly [number, number, number, number];

/** All that the editor and the picture know of each other. Lines are the program's, from 1. */
export interface EditorLink {
  /** Written by the editor: the nodes made on these lines light up. */
  cursorLine: number | null;
  hoverLine: number | null;

  /** The line of the node or the advice under the pointer. */
  highlightedLine: number | null;
  /** The line that the current step of a replay is about. */
  stepLine: number | null;
  /** What each line did in the run, shown after it: "9 records", "shuffle", "job 0". At most one a line. */
  lineNotes: readonly { line: number; text: string }[];
  /** Code that ran on executors. */
  shippedRanges: readonly CodeRange[];
  warnings: readonly { line: number; message: string }[];
}

export const useEditorLink = create<EditorLink>(() => ({
  cursorLine: null,
  hoverLine: null,
  highlightedLine: null,
  stepLine: null,
  lineNotes: [],
  shippedRanges: [],
  warnings: [],
}));
