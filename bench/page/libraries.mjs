// What a program downloads of languages and libraries that it does not use.
import { example, openSettled } from '../site.mjs';

/** Text that only each one's code has, since the bundler chooses the names of files. */
const MARKS = { Python: 'loadPyodide', SQL: 'UNRESOLVED_COLUMN', ML: 'RandomForestClassifier' };

const SESSION = `from pyspark.sql import SparkSession
spark = SparkSession.builder.appName("Words").config("spark.sql.shuffle.partitions", 2).getOrCreate()
sc = spark.sparkContext
`;

const PROGRAMS = [
  ['a TypeScript word count', 'typescript', example('word-count', 'typescript'), []],
  ['a Python word count by way of SparkSession', 'python', SESSION + example('word-count', 'python'), ['Python']],
  ['a Python query', 'python', example('dataframe', 'python'), ['Python', 'SQL']],
  ['a Python model', 'python', example('decision-tree', 'python'), ['Python', 'SQL', 'ML']],
];

export async function* libraries(browser, site) {
  for (const [what, language, code, used] of PROGRAMS) {
    const page = await openSettled(browser, site, language, code);
    const urls = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    const scripts = urls.filter((url) => /\/(sandbox-|pyodide).*js$/.test(url));
    const texts = await Promise.all(scripts.map(async (url) => (await page.request.get(url)).text()));
    const loaded = Object.keys(MARKS).filter((name) => texts.some((text) => text.includes(MARKS[name])));
    if (!used.every((name) => loaded.includes(name))) throw new Error(`A mark of ${used.join(', ')} is out of date.`);
    const note = `it loaded ${loaded.join(', ') || 'none'}`;
    yield { what, value: loaded.length - used.length, unit: 'extra', target: 0, note };
    await page.close();
  }
}
