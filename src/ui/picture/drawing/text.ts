// Measures text as the browser will draw it, whatever its script.
import { useSyncExternalStore } from 'react';

/** These match drawing.css. None is under 12 px, and no drawing is scaled down. */
const FONTS = {
  title: ['700 14px', '--font-mono'],
  record: ['450 13px', '--font-mono'],
  name: ['650 13px', '--font-mono'],
  heading: ['680 13.5px', '--font-sans'],
  label: ['500 12.5px', '--font-sans'],
  small: ['500 12px', '--font-sans'],
  strong: ['650 12px', '--font-sans'],
} as const;
export type Font = keyof typeof FONTS;

const MOST_REMEMBERED = 20_000;
const widths = new Map<string, number>();
const rulers = new Map<Font, OffscreenCanvasRenderingContext2D>();

function rulerFor(font: Font): OffscreenCanvasRenderingContext2D {
  const ruler = rulers.get(font) ?? new OffscreenCanvas(1, 1).getContext('2d')!;
  if (!rulers.has(font)) {
    ruler.font = `${FONTS[font][0]} ${getComputedStyle(document.documentElement).getPropertyValue(FONTS[font][1])}`;
    ruler.textRendering = 'geometricPrecision';
    rulers.set(font, ruler);
  }
  return ruler;
}

function measure(text: string, font: Font): number {
  const key = `${font} ${text}`;
  const width = widths.get(key) ?? rulerFor(font).measureText(text).width;
  if (widths.size > MOST_REMEMBERED) widths.clear();
  widths.set(key, width);
  return width;
}

const ASCII = /^[ -~]*$/;

export function textWidth(text: string, font: Font): number {
  const isEven = FONTS[font][1] === '--font-mono' && ASCII.test(text);
  return isEven ? text.length * measure('0', font) : measure(text, font);
}

/** The text, cut short with an ellipsis if it is wider. */
export function fitText(text: string, font: Font, width: number): string {
  const whole = textWidth(text, font);
  if (whole <= width) return text;
  const characters = Array.from(text);
  const cut = (length: number) => `${characters.slice(0, length).join('')}…`;
  let length = Math.ceil((characters.length * width) / whole);
  while (length > 0 && textWidth(cut(length), font) > width) length--;
  return cut(length);
}

/** As many of the parts as fit whole, joined. An earlier one outranks a later one. */
export function fitParts(parts: readonly string[], font: Font, width: number): string {
  return parts.reduce((kept, part) => {
    const longer = kept ? `${kept} · ${part}` : part;
    return textWidth(longer, font) <= width ? longer : kept;
  }, '');
}

let fontsLoaded = 0;

document.fonts.addEventListener('loadingdone', () => {
  widths.clear();
  rulers.clear();
  fontsLoaded++;
});

function subscribeToFonts(listener: () => void): () => void {
  document.fonts.addEventListener('loadingdone', listener);
  return () => document.fonts.removeEventListener('loadingdone', listener);
}

/** Changes when a font arrives, and what was measured before has to be measured again. */
export function useFontVersion(): number {
  return useSyncExternalStore(subscribeToFonts, () => fontsLoaded);
}
