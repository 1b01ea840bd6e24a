// A long notebook: the time to open it, its longest frame while it scrolls, and the time from Run cell to the answer.
import { openSettled } from '../site.mjs';

const SOURCES = {
  typescript: ['1 + 1', 'await sc.range(0, 20).keyBy((n) => n % 3).reduceByKey((a, b) => a + b).count()'],
  python: ['1 + 1', 'sc.range(20).keyBy(lambda n: n % 3).reduceByKey(lambda a, b: a + b).count()'],
};

function notebookOf(language) {
  const outputs = [{ output_type: 'stream', name: 'stdout', text: 'a line of output\n'.repeat(8) }];
  const prose = {
    cell_type: 'markdown',
    source: '## A step\nSome **prose**, with $x^2$.\n\n| a | b |\n|-|-|\n| 1 | 2 |',
  };
  const cells = Array.from({ length: 300 }, (_, at) =>
    at % 3 === 2 ? prose : { cell_type: 'code', source: SOURCES[language][at % 3], outputs },
  );
  return JSON.stringify({ cells, metadata: { kernelspec: { language } } });
}

/** Runs in the page. */
async function measure(text) {
  const painted = async (isDone) => {
    const start = performance.now();
    do await new Promise(requestAnimationFrame);
    while (!isDone());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  };
  const cell = (number) => document.querySelector(`[aria-label="Cell ${number}"]`);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], 'long.ipynb'));
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  const opening = await painted(() => cell(300));

  const runs = [[], []];
  for (let turn = 0; turn < 24; turn++) {
    const own = cell((turn % 2) + 1);
    await new Promise((resolve) => setTimeout(resolve, turn < 2 ? 3000 : 300));
    const running = painted(() => own.textContent.includes(`[${turn + 1}]`));
    own.querySelector('[aria-label="Run cell"]').click();
    runs[turn % 2].push(await running);
  }
  const frames = [];
  for (let step = 0; step < 150; step++) {
    document.querySelector('.notebook').scrollBy(0, 200);
    frames.push(await painted(() => true));
  }
  const [plain, job] = runs.map((times) => times.slice(1).sort((a, b) => a - b)[5]);
  return { opening, plain, job, frame: Math.max(...frames) };
}

export async function* notebooks(browser, site) {
  for (const language of Object.keys(SOURCES)) {
    const page = await openSettled(browser, site, language, '');
    const { opening, plain, job, frame } = await page.evaluate(measure, notebookOf(language));
    yield { what: `opening 300 cells of ${language}`, value: opening, unit: 'ms', target: 1000 };
    yield { what: 'a cell with no job, median', value: plain, unit: 'ms', target: 50 };
    yield { what: 'a cell with a small job, and its picture, median', value: job, unit: 'ms', target: 150 };
    yield { what: 'the longest frame while scrolling', value: frame, unit: 'ms', target: 50 };
    await page.close();
  }
}
