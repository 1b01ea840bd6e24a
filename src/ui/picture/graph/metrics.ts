// The graph's sizes, in its own units, and the measuring of its text.

export const SIZE = {
  cardHeader: 45,
  /** For the names of a table's columns. */
  tableHeader: 16,
  cardPadding: 6,
  cellHeader: 19,
  cellGap: 5,
  /** Between a cell's left edge and its text, and between its text and its right edge. */
  cellIndent: 10,
  cellMargin: 5,
  row: 17,
  badgePadding: 6,
  badgeGap: 4,
  boxHeader: 36,
  boxPadding: 8,
  laneGap: 18,
  /** For lanes that bend, fan out or join. */
  bendGap: 40,
  shuffleGap: 74,
  margin: 10,
  foldHeight: 84,
} as const;

/** These match graph.css. */
const FONTS = {
  title: ['700 14px', '--font-mono'],
  record: ['450 13px', '--font-mono'],
  heading: ['650 14px', '--font-sans'],
  small: ['500 12px', '--font-sans'],
  badge: ['650 11px', '--font-sans'],
} as const;
export type Font = keyof typeof FONTS;

const LONGEST_TEXT = 60;
const MOST_REMEMBERED = 20_000;
const widths = new Map<string, number>();
const rulers = new Map<Font, OffscreenCanvasRenderingContext2D>();

function rulerFor(font: Font): OffscreenCanvasRenderingContext2D {
  const ruler = rulers.get(font) ?? new OffscreenCanvas(1, 1).getContext('2d')!;
  if (!rulers.has(font)) {
    ruler.font = `${FONTS[font][0]} ${getComputedStyle(document.documentElement).getPropertyValue(FONTS[font][1])}`;
    rulers.set(font, ruler);
  }
  return ruler;
}

export function textWidth(text: string, font: Font): number {
  const measured = text.slice(0, LONGEST_TEXT);
  const key = `${font} ${measured}`;
  const width = widths.get(key) ?? Math.ceil(rulerFor(font).measureText(measured).width);
  if (widths.size > MOST_REMEMBERED) widths.clear();
  widths.set(key, width);
  return width;
}

/** Records are set in a monospaced font. */
export const characterWidth = (): number => textWidth('0'.repeat(LONGEST_TEXT), 'record') / LONGEST_TEXT;

/** The room for records in a card of this width. */
export const recordRoom = (width: number): number => width - 2 * SIZE.cardPadding - SIZE.cellIndent - SIZE.cellMargin;

/** The text, cut short with an ellipsis if it is wider. */
export function fitText(text: string, font: Font, width: number): string {
  if (text.length <= LONGEST_TEXT && textWidth(text, font) <= width) return text;
  const characters = Array.from(text.slice(0, LONGEST_TEXT - 1));
  const cut = (length: number) => `${characters.slice(0, length).join('')}…`;
  let length = Math.min(characters.length, Math.ceil((characters.length * width) / textWidth(text, font)));
  while (length > 0 && textWidth(cut(length), font) > width) length--;
  return cut(length);
}

let fontsLoaded = 0;

/** For `useSyncExternalStore`: text measured before its font arrived has to be measured again. */
export function subscribeToFonts(listener: () => void): () => void {
  document.fonts.addEventListener('loadingdone', listener);
  return () => document.fonts.removeEventListener('loadingdone', listener);
}

export function fontVersion(): number {
  return fontsLoaded;
}

document.fonts.addEventListener('loadingdone', () => {
  widths.clear();
  rulers.clear();
  fontsLoaded++;
});
