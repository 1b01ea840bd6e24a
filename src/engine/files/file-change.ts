/** One change to the page's workspace. Paths are absolute, and the working folder is the root: `/data/a.txt`. */
export type FileChange =
  | { kind: 'write' | 'append'; path: string; content: Blob }
  | { kind: 'mkdir'; path: string }
  /** Removes a folder with all it holds. */
  | { kind: 'remove'; path: string };
