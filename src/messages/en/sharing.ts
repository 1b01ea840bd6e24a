import { area } from '../area.ts';
import { formatCount } from '../quantities.ts';

/** The Share dialog. */
export const sharing = area('sharing', {
  refused: 'The browser refused. Select the text and copy it.',
  copied: 'Copied',
  copy: 'Copy',
  tooLongForQr: 'This link is too long for a QR code.',
  qrCode: 'QR code of the link',
  shrinkQr: 'Click to go back',
  enlargeQr: 'Click to fill the screen',
  link: 'Link',
  linkHint: 'It holds the code, settings and files. Nothing is uploaded.',
  atStep: 'Open at the current step',
  embed: 'Embed',
  embedHint: 'HTML for a course page or slides: a compact view that runs and can be edited.',
  title: (name: string) => `Share “${name}”`,
  tooLarge: (limit: number) =>
    `This playground is too large for a link, which is kept to ${formatCount(limit)} characters so that mail and chat do not cut it. Send the playground file instead: dropping it on this page opens it.`,
  downloadPlayground: 'Download playground file',
  downloadNotebook: (extension: string) => `Download notebook (${extension})`,
  downloadCode: (extension: string) => `Download code (${extension})`,
  exportForSpark: 'Export for Spark',
  exportHint: 'The program, its data and its spark-submit line.',
  notForSpark: 'Spark runs Python and Scala programs, not TypeScript.',
});
