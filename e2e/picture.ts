// Reads the picture as a viewer does: from what is drawn.
import type { Locator } from '@playwright/test';
import type { Playground } from './playground.ts';

export const WORD_COUNT = `const lines = sc.parallelize(['to be or', 'not to be', 'it is so'], 3);
const words = lines.flatMap((line) => line.split(' ')).cache();
console.log(await words.count());
const counts = words.map((word) => [word, 1]).reduceByKey((a, b) => a + b, 2);
console.log((await counts.collect()).length);`;

export const card = ({ lineage }: Playground, name: string) => lineage.locator(`.card[data-rdd="${name}"]`);
export const stageBoxes = ({ lineage }: Playground) => lineage.locator('.stage');
export const caption = ({ root }: Playground) => root.getByRole('note', { name: 'Caption' });
export const cornersOf = (drawn: Locator) => drawn.locator('.cell-figures');

/** Each partition's records, read back from their text. */
export function drawnRecords(drawn: Locator): Promise<unknown[][]> {
  return drawn
    .locator('.cell')
    .evaluateAll((cells) =>
      cells.map((cell) =>
        [...cell.querySelectorAll('.record text')].map((text) => JSON.parse(text.textContent.replaceAll("'", '"'))),
      ),
    );
}

/** Steps forward until the caption says this. */
export async function stepUntil(playground: Playground, text: string) {
  for (let steps = 0; steps < 60; steps++) {
    await playground.button('Step forward').click();
    if ((await caption(playground).innerText()).includes(text)) return;
  }
  throw new Error(`No caption said "${text}"`);
}
