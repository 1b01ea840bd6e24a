// Compares Shuffleboard's SQL with Apache Spark's. See README.md here.
import { appendFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { randomQuestion, TABLES } from './generator.mjs';
import { askShuffleboard } from './shuffleboard.mjs';
import { askSpark, sparkExamples, withGeneratedCode } from './spark.mjs';
import { differenceOf } from './verdict.mjs';

const LEAST_AGREEMENT = 0.995;
const MOST_REFUSED_EXAMPLES = 50;

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: String(Date.now()) },
    count: { type: 'string', default: '2500' },
    only: { type: 'string' },
    sql: { type: 'string', multiple: true },
    all: { type: 'boolean' },
    keep: { type: 'boolean' },
  },
});

const shown = ({ message, rows, types, names, nullable }, difference) =>
  message?.split('\n')[0].slice(0, 300) ?? JSON.stringify({ types, names, nullable }[difference] ?? rows).slice(0, 400);

function keep(questions, answers) {
  const lines = questions.map((question, at) => `${JSON.stringify([question, answers[at]])}\n`);
  appendFileSync(new URL('kept.jsonl', import.meta.url), lines.join(''));
}

/** Prints each difference that is not among those `tolerated`, and gives how many there were. */
function compare(title, questions, tolerated) {
  const [theirs, ours] = [askSpark(TABLES, questions), askShuffleboard(TABLES, questions)];
  const fails = (at) => ![undefined, ...tolerated].includes(differenceOf(questions[at], theirs[at], ours[at]));
  const disputed = [...questions.keys()].filter(fails);
  const again = disputed.map((at) => withGeneratedCode(questions[at]));
  askSpark(TABLES, again).forEach((answer, at) => (theirs[disputed[at]] = answer));
  if (options.keep) keep(questions, theirs);
  const counts = {};
  let failures = 0;
  questions.forEach((question, at) => {
    const difference = differenceOf(question, theirs[at], ours[at]);
    if (!difference) return;
    counts[difference] = (counts[difference] ?? 0) + 1;
    if (!tolerated.includes(difference)) failures++;
    else if (!options.all) return;
    console.log(`${difference}: ${question.sql} -- ${Object.values(question.settings).join(' ')}`);
    console.log(`  Spark: ${shown(theirs[at], difference)}\n  Here:  ${shown(ours[at], difference)}`);
  });
  const errors = theirs.filter(({ message }) => message).length;
  const share = ((1 - failures / questions.length) * 100).toFixed(2);
  console.log(`${title}: ${share}% of ${questions.length} pass. Spark fails on ${errors}. Differences:`, counts);
  return { failures, counts };
}

const CHECKS = {
  random() {
    const questions = Array.from({ length: Number(options.count) }, (_, at) => randomQuestion(options.seed, at));
    const { failures } = compare(`Seed ${options.seed}`, questions, ['names', 'nullable']);
    return 1 - failures / questions.length >= LEAST_AGREEMENT;
  },
  examples() {
    const { failures, counts } = compare("Spark's examples", sparkExamples(), ['refused', 'both refuse', 'nullable']);
    return failures === 0 && (counts.refused ?? 0) <= MOST_REFUSED_EXAMPLES;
  },
  given() {
    const questions = options.sql.map((sql) => ({ sql, settings: { 'session.timeZone': 'UTC' } }));
    return compare('Given', questions, []).failures === 0;
  },
};

const chosen = options.sql ? ['given'] : options.only ? [options.only] : ['random', 'examples'];
if (chosen.map((name) => CHECKS[name]()).includes(false)) process.exitCode = 1;
