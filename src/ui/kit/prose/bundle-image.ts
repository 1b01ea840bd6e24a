import { bitmapTypeOf, textOf } from '../../../notebook/bundle.ts';
import type { Bundle } from '../../../notebook/format.ts';
import { svgAddress } from './clean-html.ts';

/** The `data:` address of a bundle's image, if it has one. */
export function imageAddress(bundle: Bundle): string | undefined {
  const type = bitmapTypeOf(bundle) ?? 'image/svg+xml';
  if (!(type in bundle)) return undefined;
  const content = textOf(bundle[type]);
  // SVG is text in an output, and base 64 in an attachment.
  return content.includes('<') ? svgAddress(content) : `data:${type};base64,${content.replace(/\s/g, '')}`;
}
