// Saves the picture on screen as a file that stands alone: its styles are written out and its fonts embedded.
import sansUrl from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url';
import monoUrl from '@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2?url';
import { download } from '../../program/files/download.ts';

const SVG = 'http://www.w3.org/2000/svg';
const MARGIN = 10;
const PNG_SCALE = 2;
const LONGEST_PNG_SIDE = 16_000;
const FONTS = { 'Inter Variable': sansUrl, 'JetBrains Mono Variable': monoUrl };
const SHAPE_STYLES = [
  'fill',
  'fill-opacity',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linecap',
  'stroke-linejoin',
  'opacity',
];
const TEXT_STYLES = ['fill', 'opacity', 'font-family', 'font-size', 'font-weight', 'text-anchor'];

function create(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): Element {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** A copy with no classes or variables, only the styles that they come to. */
function flatten(original: Element): Element {
  const style = getComputedStyle(original);
  const tag = original.tagName === 'svg' ? 'g' : original.tagName;
  const styles = { g: ['opacity'], title: [], text: TEXT_STYLES, tspan: TEXT_STYLES }[tag] ?? SHAPE_STYLES;
  const geometry = [...original.attributes].filter(
    ({ name }) => !/^(class|style|role|tabindex|data-|aria-)/.test(name),
  );
  const attributes = Object.fromEntries([
    ...(original.tagName === 'svg' ? [] : geometry.map(({ name, value }) => [name, value])),
    ...styles.map((name) => [name, style.getPropertyValue(name)]),
  ]);
  const children = [...original.childNodes].map((child) =>
    child instanceof Element ? flatten(child) : child.cloneNode(),
  );
  return create(tag, attributes, ...children);
}

function dataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

async function fontFaces(): Promise<string> {
  const faces = Object.entries(FONTS).map(async ([family, url]) => {
    const source = await dataUrl(await (await fetch(url)).blob());
    return `@font-face{font-family:"${family}";font-weight:100 900;src:url(${source})}`;
  });
  return `${(await Promise.all(faces)).join('')}text{white-space:pre;font-variant-ligatures:none}`;
}

/** The map and the close-up, one under the other, each whole and at its own size. */
function stackDrawings(lineage: Element): { svg: Element; width: number; height: number } {
  const drawings = [...lineage.querySelectorAll<SVGSVGElement>('.lineage-svg')];
  const width = Math.ceil(Math.max(...drawings.map(({ viewBox }) => viewBox.baseVal.width))) + 2 * MARGIN;
  let height = MARGIN;
  const copies = drawings.map((drawing) => {
    const own = drawing.viewBox.baseVal;
    const transform = `translate(${(width - own.width) / 2 - own.x} ${height - own.y})`;
    height += Math.ceil(own.height) + MARGIN;
    return create('g', { transform }, flatten(drawing));
  });
  const background = create('rect', { width, height, fill: getComputedStyle(lineage).backgroundColor });
  return {
    svg: create('svg', { width, height, viewBox: `0 0 ${width} ${height}` }, background, ...copies),
    width,
    height,
  };
}

async function rasterize(svg: Blob, width: number, height: number): Promise<Blob> {
  const image = new Image();
  image.src = await dataUrl(svg);
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_PNG_SIDE / Math.max(width, height));
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export async function exportPicture(format: 'svg' | 'png'): Promise<void> {
  const lineage = document.querySelector('.picture .lineage');
  if (!lineage) return;
  const { svg, width, height } = stackDrawings(lineage);
  svg.prepend(create('style', {}, await fontFaces()));
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' });
  download(`lineage.${format}`, format === 'svg' ? file : await rasterize(file, width, height));
}
