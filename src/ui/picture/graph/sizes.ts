/** The sizes of the cards and of what is between them. */
export const SIZE = {
  cardHeader: 43,
  cardPadding: 5,
  cellHeader: 19,
  cellGap: 4,
  /** Between a cell's left edge and its text, and between its text and its right edge. */
  cellIndent: 10,
  cellMargin: 5,
  /** A line of a record. */
  line: 17,
  columnGap: 11,
  /** For each stage that a box names, and for the cards' tags under them. */
  boxHeading: 24,
  boxTags: 10,
  boxPadding: 7,
  laneGap: 16,
  /** For lanes that bend, fan out or join. */
  bendGap: 34,
  shuffleGap: 70,
  fold: { width: 72, height: 64 },
} as const;

/** What a card takes beside its records. */
export const AROUND_RECORDS = 2 * SIZE.cardPadding + SIZE.cellIndent + SIZE.cellMargin;
