/**
 * One change to the page's workspace. Paths are absolute, and the working folder is the root: `/data/a.txt`.
 * `isNew` says that its author had nothing at the path.
 */
export type FileChange =
  | { kind: 'write' | 'append'; path: string; content: Blob; isNew?: boolean }
  | { kind: 'mkdir'; path: string; isNew?: boolean }
  /** Removes a folder with all it holds. */
  | { kind: 'remove'; path: string };
