/** The stated limits. Input past one is refused with a message that names it. */
export const LIMITS = {
  /** `local[N]` keeps a default parallelism of N, but starts no more executors than this. */
  executors: 8,
  partitions: 100_000,
  /** A shuffle's partitions before it times those after it. The driver knows the size of each block. */
  shuffleBlocks: 25_000_000,
  /** Lines of output that the page keeps from one run; the command line has no limit. */
  outputLines: 10_000,
  outputCharacters: 2_000_000,
  /** Characters of text, or else figures and tables, that one cell of a notebook keeps. */
  cellCharacters: 500_000,
  cellDisplays: 200,
  /** JSON that nests deeper is a malformed record, as in Spark. */
  jsonDepth: 1_000,
  /** The longest string that V8 can hold. */
  stringLength: 2 ** 29 - 24,
} as const;
