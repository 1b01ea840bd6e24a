import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { treeText } from '../engine/events/plan-tree.ts';
import type { EngineEvent } from '../engine/events/schema.ts';
import { hasTrait, type RddTrait } from '../engine/events/traits.ts';
import { runProgram } from '../host/node/run-program.ts';
import { say } from '../messages/say.ts';
import type { TracedApplication } from '../trace/model/application.ts';
import { traceOf } from '../trace/trace.ts';
import { rddTitle } from '../trace/wording.ts';
import { readLog } from './read-log.ts';

const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'fixtures', name), 'utf8');
const linesOf = (text: string) => text.trimEnd().split('\n');

async function open(text: string) {
  const events: EngineEvent[] = [];
  const sink = { progress() {}, open() {}, events: (batch) => void events.push(...batch) };
  const notes = await readLog([{ path: 'trace', modified: 0, blob: new Blob([text]) }], sink);
  const trace = traceOf(events);
  return { events, notes, trace, application: trace.applications[0] };
}

describe.each(['shop-v1.jsonl', 'shop-v2.jsonl'])('the trace %s', async (name) => {
  const { events, notes, trace, application } = await open(fixture(name));
  const rdds = [...application.rdds.values()];

  test('opens whole, with its program', () => {
    const kept = events.filter(({ type }) => type !== 'sourceDeclared');
    expect(kept).toHaveLength(linesOf(fixture(name)).filter((line) => !line.includes('sourceDeclared')).length - 1);
    expect(notes).toEqual([]);
    expect([...trace.sources.values()]).toEqual([
      { id: 0, kind: 'program', name: 'shop.py', text: expect.stringContaining('KMeans(k=2') },
    ]);
  });

  test('has its words', () => {
    const notice = events.find((event) => event.type === 'notice')!;
    expect(say(notice.message)).toMatch(/^This checkpoint will not be written/);
    expect([...application.iterations.values()].map(({ title }) => say(title))).toEqual(['k-means']);
    expect(rdds.map(rddTitle)).toContain('nearest centres');
  });

  test('has traits and sampling jobs', () => {
    const first = (trait: RddTrait) => rdds.find((rdd) => hasTrait(rdd, trait))?.operation;
    expect((['atHand', 'grouping', 'sorting', 'opaque'] as const).map(first)).toEqual([
      'parallelize',
      'groupByKey',
      'sortByKey',
      'mapPartitions',
    ]);
    expect([...application.jobs.values()].slice(0, 3).map((job) => job.isSampling)).toEqual([true, true, false]);
  });

  test('has plans as trees', () => {
    const [{ physical, code }] = application.queries.values();
    expect(physical.map(({ name: operator }) => operator).join(' ')).toMatch(/HashAggregate Exchange HashAggregate/);
    expect(physical.filter(({ parent }) => parent === null)).toHaveLength(1);
    expect(code.map(({ operator }) => physical[operator].name)).toContain('Filter');
  });
});

test('a printed plan prints the same again', async () => {
  const printed = 'Join Inner\n:- Filter a\n:  +- Union\n:     :- Range 1\n:     +- Range 2\n+- Range 3';
  const [header, started] = linesOf(fixture('shop-v1.jsonl'));
  const plans = { parsed: printed, analyzed: printed, physical: printed, rules: [], code: [] };
  const event = { type: 'queryPlanned', time: 1, query: 0, action: 'show', site: { source: 2, line: 1 }, ...plans };
  const [query] = (await open([header, started, JSON.stringify(event)].join('\n'))).application.queries.values();
  expect(treeText(query.physical)).toBe(printed);
  expect(query.site?.within).toMatchObject({ kind: 'shell', name: '2' });
});

test('an RDD names its operator, which keeps its id through a re-plan', async () => {
  const { queries, rdds } = (await open(fixture('shop-v2.jsonl'))).application;
  const [{ query, revisions }] = queries.values();
  const { physical, cause } = revisions[0];
  const own = [...rdds.values()].filter((rdd) => rdd.query === query);
  expect(own.map((rdd) => physical.find(({ id }) => id === rdd.operator)?.name)).toEqual(
    own.map((rdd) => rdd.operation),
  );
  expect(treeText(physical)).toMatch(/AQEShuffleRead coalesced\n +\+- Exchange/);
  expect(say(cause)).toMatch(/its 200 partitions are read as 1 partition/);
});

test('the halves of an aggregate are told apart in version 1 as in a run of today', async () => {
  const halves = ({ rdds }: TracedApplication) =>
    [...rdds.values()].filter(({ operation }) => operation === 'HashAggregate').map(({ traits }) => traits);
  const { events } = await runProgram(`await spark.range(4).groupBy('id').count().collect();`);
  expect(halves(traceOf(events).applications[0])).toEqual([['combining'], ['finishing']]);
  expect(halves((await open(fixture('shop-v1.jsonl'))).application)).toEqual([['combining'], ['finishing']]);
});

test.each(['shop-v1.jsonl', 'shop-v2.jsonl'])('a figure in %s is a display', async (name) => {
  const { events } = await open(`${linesOf(fixture(name))[0]}\n{"type":"figure","time":1,"png":"AA=="}\n`);
  expect(events.at(-1)).toEqual({ type: 'display', time: 1, data: { 'image/png': 'AA==' } });
});
