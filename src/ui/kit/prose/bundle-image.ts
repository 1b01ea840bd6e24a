import { textOf, type Bundle } from '../../../notebook/format.ts';
import { svgAddress } from './clean-html.ts';

const BITMAPS = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

/** The `data:` address of a bundle's image, if it has one. */
export function imageAddress(bundle: Bundle): string | undefined {
  const type = [...BITMAPS, 'image/svg+xml'].find((each) => each in bundle);
  if (!type) return undefined;
  const content = textOf(bundle[type]);
  // SVG is text in an output, and base 64 in an attachment.
  return content.includes('<') ? svgAddress(content) : `data:${type};base64,${content.replace(/\s/g, '')}`;
}
