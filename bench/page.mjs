// The page's speed, size and memory, each against its target. It exits 1 if one is missed.
// Usage: npm run build && node bench/page.mjs [PART]...
import { firstVisit } from './page/first-visit.mjs';
import { largeMap } from './page/large-map.mjs';
import { libraries } from './page/libraries.mjs';
import { longRuns } from './page/long-runs.mjs';
import { memory } from './page/memory.mjs';
import { notebooks } from './page/notebooks.mjs';
import { panels } from './page/panels.mjs';
import { runToPicture } from './page/run-to-picture.mjs';
import { stepping } from './page/stepping.mjs';
import { streamMemory } from './page/stream-memory.mjs';
import { withSite } from './site.mjs';

/** Each yields figures: `{ what, value, unit, target?, note? }`, where the target is the most that is allowed. */
const PARTS = {
  'first-visit': firstVisit,
  libraries,
  'run-to-picture': runToPicture,
  panels,
  stepping,
  notebooks,
  'large-map': largeMap,
  'long-runs': longRuns,
  memory,
  'stream-memory': streamMemory,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part '${unknown}'. There are ${Object.keys(PARTS).join(', ')}.`);

for (const name of names) {
  console.log(name);
  await withSite(async (browser, site) => {
    for await (const { what, value, unit, target, note } of PARTS[name](browser, site)) {
      const verdict = target === undefined ? '' : `${value <= target ? 'within' : 'MISSED'} ${target}`;
      console.log(
        `${value.toFixed(0).padStart(6)} ${unit.padEnd(5)} ${verdict.padEnd(10)}  ${what}${note ? ` (${note})` : ''}`,
      );
      if (value > target) process.exitCode = 1;
    }
  });
}
