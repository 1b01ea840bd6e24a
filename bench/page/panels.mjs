// The time from a click on each tab to its painted panel, the first time that it is opened.
import { example, openSettled } from '../site.mjs';

const stream = (batches) => `import { Milliseconds, StreamingContext } from 'shuffleboard/streaming';
const ssc = new StreamingContext(sc, Milliseconds(20));
const queue = Array.from({ length: ${batches} }, (_, batch) => sc.parallelize(['a', 'b', 'c' + batch], 2));
let left = queue.length;
const counts = ssc.queueStream(queue).map((word) => [word, 1]).reduceByKey((a, b) => a + b);
counts.foreachRDD(async (rdd) => {
  console.log(await rdd.collect());
  if (--left === 0) void ssc.stop(false);
});
ssc.start();
await ssc.awaitTermination();`;

const LARGE = `const numbers = sc.range(0, 1_000_000, 1, 500).cache();
const seen = sc.longAccumulator('seen');
for (let round = 0; round < 100; round++) {
  const table = sc.broadcast([round]);
  await sc.range(0, 8, 1, 4).foreach((n) => seen.add(n + table.value[0]));
}
await numbers.keyBy((n) => n % 1000).groupByKey().mapValues((all) => all.length).saveAsTextFile('sizes');
for (const n of await numbers.take(9000)) console.log(n);`;

const QUERIES = `for (let n = 0; n < 100; n++) await spark.sql(\`select id % \${n + 2} k, count(*) from range(10000) group by k\`).collect();`;

const FIT = `from pyspark.mllib.clustering import KMeans
points = sc.parallelize([[n * 37 % 101, n * n % 103] for n in range(5000)], 4).cache()
KMeans.train(points, 12, maxIterations=100, epsilon=0, seed=1)`;

/** The tabs that open at once come last, so that each click changes a panel. */
const COMMON = ['Shell', 'Files', 'Advice', 'Output', 'Storage', 'Variables', 'Faults', 'Compare', 'Timeline'];

const RUNS = [
  ['a word count', 'typescript', example('word-count', 'typescript'), COMMON],
  ['2,000 tasks, 500 files and 9,000 lines', 'typescript', LARGE, COMMON],
  ['a query', 'typescript', example('dataframe', 'typescript'), ['Plan']],
  ['100 queries', 'typescript', QUERIES, ['Plan']],
  ['3 batches', 'typescript', stream(3), ['Stream']],
  ['200 batches', 'typescript', stream(200), ['Stream']],
  ['a small fit', 'typescript', example('clusters', 'typescript'), ['Iterations']],
  ['a fit of 5,000 points', 'python', FIT, ['Iterations']],
];

/** Runs in the page. */
async function timeOpening(title) {
  const tab = [...document.querySelectorAll('[role="tab"]')].find(({ textContent }) => textContent.startsWith(title));
  // Some tabs open by themselves when the run begins.
  if (tab.ariaSelected === 'true') tab.parentElement.firstElementChild.click();
  await new Promise((resolve) => setTimeout(resolve, 200));
  const start = performance.now();
  tab.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(`[role="tabpanel"][aria-label="${title}"] > *`));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

export async function* panels(browser, site) {
  for (const [run, language, code, titles] of RUNS) {
    const page = await openSettled(browser, site, language, code);
    for (const title of titles) {
      yield { what: `${title} after ${run}`, value: await page.evaluate(timeOpening, title), unit: 'ms', target: 100 };
    }
    await page.close();
  }
}
