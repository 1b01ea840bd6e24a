// What would keep a lecture hall from reading the map, found from what the browser has drawn.
import type { Page } from '@playwright/test';

function flawsIn(map: Element): string[] {
  const pane = map.getBoundingClientRect();
  const holds = (outer: DOMRect, { left, right, top, bottom }: DOMRect) =>
    left >= outer.left - 1 && right <= outer.right + 1 && top >= outer.top - 1 && bottom <= outer.bottom + 1;
  const flaws: string[] = [];
  if (!map.querySelector('text')) flaws.push('It has no text');
  for (const text of map.querySelectorAll<SVGTextContentElement>('text, tspan')) {
    if (!text.textContent.trim()) continue;
    const size = Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM()!.a;
    const frame = text.closest('.pill') ? null : text.closest('.map-box')?.querySelector('.map-frame');
    if (size < 11.99) flaws.push(`${text.textContent} is ${size} px`);
    if (!holds(pane, text.getBoundingClientRect())) flaws.push(`${text.textContent} is out of sight`);
    if (frame && !holds(frame.getBoundingClientRect(), text.getBoundingClientRect()))
      flaws.push(`${text.textContent} runs out of its box`);
  }
  const boxes = [...map.querySelectorAll('.map-frame')].map((frame) => frame.getBoundingClientRect());
  for (const path of map.querySelectorAll<SVGPathElement>('.map-edge path')) {
    for (let along = 0; along < path.getTotalLength(); along += 8) {
      const { x, y } = path.getPointAtLength(along).matrixTransform(path.getScreenCTM()!);
      if (boxes.some(({ left, right, top, bottom }) => x > left + 3 && x < right - 3 && y > top && y < bottom))
        flaws.push(`${path.parentElement!.ariaLabel} passes behind a box`);
    }
  }
  return [...new Set(flaws)];
}

/** Empty for a map that is whole, with no text under 12 px and no edge behind a box. */
export async function mapFlaws(page: Page): Promise<string[]> {
  const map = page.locator('.picture section.map');
  await map.waitFor();
  // A resize takes one frame to be seen and one to be drawn.
  await page.evaluate(async () => {
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  return map.evaluate(flawsIn);
}
