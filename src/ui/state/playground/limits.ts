const MEGABYTE = 1_000_000;

/** What a playground may hold. Input past a limit is refused with a message that names it. */
export const PLAYGROUND_LIMITS = {
  codeCharacters: 1_000_000,
  files: 5_000,
  /** All of a playground's files together. */
  fileBytes: 500 * MEGABYTE,
  /** The longest link that Share writes: mail and chat programs cut longer ones. */
  sharedLinkCharacters: 8_000,
  unpackedLinkBytes: 10 * MEGABYTE,
  /** A notebook is mostly stored output, so it may be much larger than its code. */
  notebookBytes: 100 * MEGABYTE,
} as const;
