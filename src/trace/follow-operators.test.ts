// Follow against brute force. Each source record has a tag of its own, and every function keeps the tags that it is
// given, so a result's text lists exactly the records that made it.
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sampledRecords } from '../engine/events/records.ts';
import { runProgram } from '../host/node/run-program.ts';
import { followRecord } from './follow.ts';
import { LATEST } from './model/moment.ts';
import { traceOf } from './trace.ts';

/** Each takes the pairs `x`, and perhaps `y`, to other pairs: in both languages, or in TypeScript and then Python. */
const OPERATORS: Record<string, [string] | [string, string]> = {
  map: ['x.map(rekey)'],
  filter: ['x.filter(isOdd)'],
  flatMap: ['x.flatMap(twice)'],
  mapValues: ['x.mapValues(text)'],
  flatMapValues: ['x.flatMapValues(twice)'],
  keyBy: ['x.keyBy(keyOf).mapValues(text)'],
  values: ['x.values().keyBy(one)'],
  mapPartitions: ['x.mapPartitions(each)'],
  glom: ['x.glom().keyBy(one).mapValues(text)'],
  sample: ['x.sample(false, 0.7, 1)', 'x.sample(False, 0.7, 1)'],
  zipWithIndex: ['x.zipWithIndex().keys()'],
  zipWithUniqueId: ['x.zipWithUniqueId().keys()'],
  zip: ['x.zip(x.mapValues(text)).keyBy(one).mapValues(text)'],
  cache: ['x.mapValues(text).cache()'],
  union: ['x.union(y)'],
  cartesian: ['x.filter(isOdd).coalesce(2).cartesian(y.filter(isOdd)).keyBy(one).mapValues(text)'],
  coalesce: ['x.coalesce(2)'],
  repartition: ['x.repartition(3)'],
  partitionBy: ['x.partitionBy(2)'],
  distinct: ['x.union(x).distinct(2)'],
  sortBy: ['x.sortBy(keyOf)'],
  sortByKey: ['x.sortByKey(false)', 'x.sortByKey(False)'],
  repartitionAndSort: ['x.repartitionAndSortWithinPartitions(2)'],
  reduceByKey: ['x.reduceByKey(both)'],
  foldByKey: [`x.foldByKey('', both)`],
  aggregateByKey: [`x.aggregateByKey('', both, both)`],
  combineByKey: ['x.combineByKey(text, both, both)'],
  groupByKey: ['x.groupByKey().mapValues(text)'],
  groupBy: ['x.groupBy(keyOf).mapValues(text)'],
  cogroup: ['x.cogroup(y).mapValues(text)'],
  join: ['x.join(y).mapValues(text)'],
  alignedJoin: ['x.partitionBy(2).join(y.partitionBy(2), 2).mapValues(text)'],
  selfJoin: ['x.join(x).mapValues(text)'],
  leftOuterJoin: ['x.leftOuterJoin(y).mapValues(text)'],
  rightOuterJoin: ['x.rightOuterJoin(y).mapValues(text)'],
  fullOuterJoin: ['x.fullOuterJoin(y).mapValues(text)'],
  subtractByKey: ['x.subtractByKey(y.filter(isOdd))'],
  subtract: ['x.subtract(x.filter(isOdd))'],
  intersection: ['x.intersection(x.filter(isOdd))'],
};

const LANGUAGES = {
  typescript: {
    functions: String.raw`const text = (v) => [...new Set(JSON.stringify(v).match(/[ab]\d/g))].join('');
const rekey = ([k, v]) => [(k + 1) % 3, v], isOdd = ([k]) => k % 2 === 1, twice = (v) => [v, v], keyOf = ([k]) => k;
const one = () => 1, both = (a, b) => text([a, b]);
function* each(records) { yield* records; }
let x, y;`,
    pair: (key: number, tag: string) => `[${key}, '${tag}']`,
    wait: 'await ',
  },
  python: {
    functions: String.raw`import re
def text(v):
    return "".join(dict.fromkeys(re.findall(r"[ab]\d", v if isinstance(v, str) else "".join(map(text, v)) if hasattr(v, "__iter__") else "")))
rekey, isOdd, twice, keyOf = lambda p: ((p[0] + 1) % 3, p[1]), lambda p: p[0] % 2, lambda v: [v, v], lambda p: p[0]
one, both, each = lambda _: 1, lambda a, b: text([a, b]), lambda records: (record for record in records)`,
    pair: (key: number, tag: string) => `(${key}, '${tag}')`,
    wait: '',
  },
};

const input = fc.record({
  keys: fc.array(fc.nat(3), { minLength: 4, maxLength: 5 }),
  slices: fc.integer({ min: 1, max: 3 }),
});
const names = Object.keys(OPERATORS);
/** Every operator alone, and every one after some other. */
const CASES = [
  ...names.map((name) => [name]),
  ...fc.sample(fc.constantFrom(...names), { seed: 13, numRuns: names.length }).map((first, at) => [first, names[at]]),
].map((chain, at) => ({ chain, inputs: fc.sample(input, { seed: at, numRuns: 2 }) }));

const tagsIn = (text: string) => [...new Set(text.match(/[ab]\d/g))].sort();

async function follower(code: string, language: 'typescript' | 'python') {
  const { events, error } = await runProgram(code, { language, path: 'main' });
  expect(error).toBeNull();
  const [application] = traceOf(events).applications;
  const recordsOf = (name: string) => {
    const { visits } = [...application.rdds.values()].find((rdd) => rdd.name === name)!;
    return [...visits.values()].flatMap((own) => sampledRecords(own.findLast(({ complete }) => complete)!));
  };
  const follow = (name: string) =>
    recordsOf(name).map((record) => ({ ...record, ...followRecord(application, record.id, LATEST)! }));
  const litIn = (name: string, { records }: ReturnType<typeof follow>[number]) =>
    recordsOf(name).filter(({ id }) =>
      records.get(id.rdd)?.some((lit) => lit.partition === id.partition && lit.index === id.index),
    );
  /** Both ways, a result must light the sources that it names, and a source the results that name it. */
  function mistakes(sources: string[], result: string): string[] {
    const backwards = follow(result).filter((record) => {
      const lit = sources.flatMap((source) => litIn(source, record));
      return tagsIn(lit.map(({ text }) => text).join()).join() !== tagsIn(record.text).join();
    });
    const forwards = sources.flatMap(follow).filter((record) => {
      const made = recordsOf(result).filter(({ text }) => text.includes(tagsIn(record.text)[0]));
      return !isDeepStrictEqual(litIn(result, record), made);
    });
    return [...backwards, ...forwards].map(({ text }) => text);
  }
  return { follow, mistakes };
}

describe.each(['typescript', 'python'] as const)('in %s', async (language) => {
  const { functions, pair, wait } = LANGUAGES[language];
  const lines = CASES.flatMap(({ chain, inputs }, at) => [
    ...inputs.map(({ keys, slices }, side) => {
      const pairs = keys.map((key, index) => pair(key, `${'ab'[side]}${index}`));
      return `${'xy'[side]} = sc.parallelize([${pairs}], ${slices}).setName('${'ab'[side]} ${at}'); ${wait}${'xy'[side]}.count()`;
    }),
    ...chain.map((name) => `x = ${OPERATORS[name].at(language === 'python' ? -1 : 0)}`),
    `${wait}x.mapValues(text).setName('result ${at}').collect()`,
  ]);
  let run: ReturnType<typeof follower> | undefined;
  const followed = () => (run ??= follower([functions, ...lines].join('\n'), language));

  test.each(CASES.map(({ chain }, at) => [chain.join(', then '), at]))(
    '%s lights exactly its sources',
    async (_, at) => {
      const { follow, mistakes } = await followed();
      expect(mistakes([`a ${at}`, `b ${at}`], `result ${at}`)).toEqual([]);
      for (const { id, story } of follow(`result ${at}`)) {
        const told = /(?:to|becomes|in) partition (\d+)(?:\.|, whatever)/.exec(story.join(' '));
        expect(Number(told?.[1] ?? id.partition)).toBe(id.partition);
      }
    },
  );

  test.each([
    ['sortBy', /The key \d is (above|at most|in the only)/],
    ['distinct', /hash\(.*\) % 2 = /],
    ['intersection', /hash\(.*\) % \d = /],
    ['union', /union lays its inputs’ partitions end to end/],
    ['coalesce', /coalesce needs no shuffle/],
    ['repartition', /repartition dealt it/],
    ['cartesian', /cartesian pairs partition/],
  ])('%s gives the reason for a record’s partition', async (name, reason) => {
    const records = (await followed()).follow(`result ${names.indexOf(name)}`);
    expect(records).not.toEqual([]);
    for (const { story } of records) expect(story.join(' ')).toMatch(reason);
  });

  test('a three-way join names all its sources, and the shuffle that came last', async () => {
    const source = (name: string) => `sc.parallelize([${pair(7, name)}], 1).setName('${name}')`;
    const code = `${wait}${source('a')}.join(${source('b')}, 2).join(${source('c')}, 4).setName('all').collect()`;
    const [{ story }] = (await follower(code, language)).follow('all');
    for (const name of 'abc') expect(story[0]).toMatch(new RegExp(` in ${name}\\b`));
    expect(story[1]).toBe('hash(7) % 4 = 7 % 4 = 3, so the shuffle sends it to partition 3.');
  });
});

test.each(['broadcast', 'merge', 'shuffle_hash'])(
  'a %s join of DataFrames lights exactly its sources',
  async (hint) => {
    const code = `const rows = (side, keys) => sc.parallelize(keys.map((k, at) => [k, side + at]), 2).setName(side);
const [a, b] = [rows('a', [1, 1, 2, 3]), rows('b', [2, 1, 4, 1, 5])].map((rdd, at) => spark.createDataFrame(rdd, 'k int, v' + at + ' string'));
const result = a.join(b.hint('${hint}'), ['k'], 'left');
await result.collect();`;
    const { follow, mistakes } = await follower(code, 'typescript');
    expect(follow('result')).toHaveLength(6);
    expect(mistakes(['a', 'b'], 'result')).toEqual([]);
  },
);
