// A stranger's HTML, made safe to show in the page: it can run no script, make no request and cover nothing else.
import DOMPurify from 'dompurify';
import { prose as words } from '../../../messages/en/prose.ts';

const TAGS = `a abbr b blockquote br caption center cite code col colgroup dd del details div dl dt em figcaption figure
  font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp small span strike strong sub summary sup table tbody
  td tfoot th thead tr tt u ul var math annotation menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom
  mprescripts mroot mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover`;
const ATTRIBUTES = `href src alt title align width height colspan rowspan start open color style class accent columnalign
  depth display displaystyle fence form linethickness lspace mathvariant movablelimits rspace scriptlevel separator
  stretchy symmetric`;
/** None of these takes an address or moves an element. Colours are left out, since they assume a white page. */
const STYLES = ['text-align', 'vertical-align', 'font-weight', 'font-style', 'text-decoration-line', 'width'];

export const svgAddress = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg.toWellFormed())}`;

/** Gives the `data:` address of an image that the HTML names otherwise, if it is at hand. */
export type FindImage = (source: string) => string | undefined;

/** An image that would have to be fetched is shown as a link to it. */
function settleImage(image: HTMLImageElement, findImage?: FindImage): void {
  const source = image.getAttribute('src') ?? '';
  const address = source.startsWith('data:image/') ? source : findImage?.(source);
  if (address) return image.setAttribute('src', address);
  const link = Object.assign(image.ownerDocument.createElement('a'), { textContent: words.image(image.alt || source) });
  link.setAttribute('href', source);
  image.replaceWith(link);
}

function settleAttributes(element: HTMLElement): void {
  const kept = STYLES.map((name) => [name, element.style?.getPropertyValue(name)]).filter(([, value]) => value);
  const language = /\blanguage-(\w+)/.exec(element.getAttribute('class') ?? '')?.[1];
  for (const name of ['style', 'class']) element.removeAttribute(name);
  for (const [name, value] of kept) element.style.setProperty(name, value);
  if (language) element.setAttribute('data-language', language);
  if (element.localName === 'a' && /^(https?:\/\/|mailto:)/i.test(element.getAttribute('href') ?? '')) {
    Object.assign(element, { target: '_blank', rel: 'noreferrer', title: element.getAttribute('href') });
  } else {
    element.removeAttribute('href');
  }
}

/** All the work is done in a document that loads nothing. */
export function cleanHtml(html: string, findImage?: FindImage): Node[] {
  const { body } = new DOMParser().parseFromString(`<body>${html}`, 'text/html');
  // As an image, a drawing can neither run nor fetch anything.
  for (const svg of body.querySelectorAll('svg:not(svg svg)')) {
    const image = body.ownerDocument.createElement('img');
    svg.replaceWith(
      Object.assign(image, { src: svgAddress(new XMLSerializer().serializeToString(svg)), alt: words.drawing }),
    );
  }
  for (const image of body.querySelectorAll('img')) settleImage(image, findImage);
  const clean = DOMPurify.sanitize(body.innerHTML, {
    ALLOWED_TAGS: TAGS.split(/\s+/),
    ALLOWED_ATTR: ATTRIBUTES.split(/\s+/),
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  })!;
  for (const element of clean.querySelectorAll<HTMLElement>('*')) settleAttributes(element);
  return [...clean.childNodes];
}
