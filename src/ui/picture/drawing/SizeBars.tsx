import { maxOf } from '../../../trace/tallies.ts';
import type { Rect } from './geometry.ts';

const WIDEST_BAR = 6;
const NARROWEST_BAR = 2.5;

/** Sizes side by side, each against `largest`. Where they are too many, a bar is the largest of its run, so skew shows. */
export function SizeBars({
  sizes,
  largest,
  x,
  y,
  width,
  height,
}: Rect & { sizes: readonly number[]; largest: number }) {
  const run = Math.ceil(sizes.length / Math.floor(width / NARROWEST_BAR));
  const count = Math.ceil(sizes.length / run);
  const step = Math.min(WIDEST_BAR, width / count);
  const bars = Array.from({ length: count }, (_, bar) => {
    const size = maxOf(sizes.slice(bar * run, (bar + 1) * run), (own) => own);
    const tall = Math.max(1, (height * size) / (largest || 1));
    return `M${x + width - (count - bar) * step + 1} ${y + height}v${-tall}h${step - 1}v${tall}z`;
  });
  return <path className="size-bars" d={bars.join('')} />;
}
