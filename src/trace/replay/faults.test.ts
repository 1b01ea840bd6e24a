import { describe, expect, test } from 'vitest';
import type { ScriptedFault } from '../../engine/driver/faults.ts';
import type { Fault } from '../../engine/events/schema.ts';
import { runProgram } from '../../host/node/run-program.ts';
import { summarizeRun, traceOf } from '../trace.ts';
import { captionOf } from './captions.ts';
import { anchored, renumbered } from './fault-anchors.ts';
import { lastTellingTiming } from './fault-timing.ts';
import { stepNames } from './step-names.ts';

async function run(code: string, faults: ScriptedFault[] = []) {
  const { events, error } = await runProgram(code, { faults });
  expect(error).toBeNull();
  const trace = traceOf(events);
  const notices = events.flatMap((event) => (event.type === 'notice' ? event.message.code : []));
  return { trace, notices, application: trace.applications[0] };
}

const SUMS = `const numbers = sc.range(0, 8, 1, 2).map((n) => [n % 2, n]).cache();
const sums = numbers.reduceByKey((a, b) => a + b);
await sums.count();
await sums.collect();
await numbers.count();`;
const OTHER = `await sc.range(0, 9, 1, 3).map((n) => [n, n]).cache().groupByKey().count();`;

describe('a scripted fault after an edit', () => {
  const script = async (when: ScriptedFault['when'], fault: Fault) =>
    anchored((await run(SUMS)).trace, { when, fault });

  test('keeps its RDD and its job', async () => {
    const scripted = await script({ beforeJob: 2 }, { kind: 'dropBlock', rdd: 1, partition: 0 });
    const { trace, application, notices } = await run(`${OTHER}\n${SUMS}`, [scripted]);
    const numbers = [...application.rdds.values()].find(({ name }) => name === 'numbers')!;
    const fault = { kind: 'dropBlock', rdd: numbers.id, partition: 0 };
    expect([notices, application.faults]).toMatchObject([[], [{ fault, tasksBefore: 12 }]]);
    expect(renumbered(trace, scripted)).toMatchObject({ when: { beforeJob: 3 }, fault });
  });

  test('keeps its shuffle, and its place within a job', async () => {
    const scripted = await script({ afterTasks: 2 }, { kind: 'dropMapOutput', shuffle: 0, partition: 1 });
    const { trace, application } = await run(`${OTHER}\n${SUMS}`, [scripted]);
    expect(application.faults).toMatchObject([{ fault: { shuffle: 1 }, tasksBefore: 8 }]);
    expect(renumbered(trace, scripted)?.when).toEqual({ afterTasks: 8 });
  });

  test.each([
    ['faults.targetGone', SUMS.replace('sc.range(0, 8, 1, 2).map((n) => [n % 2, n])', 'sc.range(0, 8).keyBy(String)')],
    ['faults.momentGone', SUMS.replace('numbers.count()', 'sums.first()')],
  ])('strikes nothing else, and says %s', async (notice, edited) => {
    const scripted = await script({ beforeJob: 2 }, { kind: 'dropBlock', rdd: 1, partition: 0 });
    const { trace, application, notices } = await run(edited, [scripted]);
    expect([notices, application.faults, renumbered(trace, scripted)]).toEqual([[notice], [], null]);
  });
});

describe('an executor that is killed after the end, and then scripted', () => {
  const fault = { kind: 'killExecutor', executor: 1 } as const;
  async function recover(code: string) {
    const calm = await run(code);
    const when = lastTellingTiming(calm.application, fault);
    const { trace } = await run(code, [anchored(calm.trace, { when, fault })]);
    const { reason } = captionOf(trace.steps.find(({ kind }) => kind === 'executorLost')!);
    return { reason, recomputed: summarizeRun(trace).recomputations - summarizeRun(calm.trace).recomputations };
  }

  test.each([
    ['a cache that an earlier job read', `${SUMS}\nawait sc.range(0, 2).count();`],
    ['a shuffle in an earlier job', `${OTHER}\nawait sc.range(0, 2).count();`],
    ['a lone job', OTHER],
  ])('costs a recovery of %s', async (_, code) => {
    const { reason, recomputed } = await recover(code);
    expect(recomputed).toBeGreaterThan(0);
    expect(reason).toContain('Only that is recomputed');
  });

  test.each(['await sc.range(0, 4).count();', 'await sc.range(0, 4).cache().count();\nawait sc.range(0, 2).count();'])(
    'says that nothing was lost in %j',
    async (code) => {
      expect(await recover(code)).toEqual({ reason: expect.stringContaining('nothing was lost'), recomputed: 0 });
    },
  );
});

test('steps have the same names however their tasks race', async () => {
  const slow = (executor: number) => [
    { when: { beforeJob: 0 }, fault: { kind: 'slowExecutor', executor, delayMs: 20 } },
  ];
  const [first, second] = [stepNames((await run(SUMS, slow(0))).trace), stepNames((await run(SUMS, slow(1))).trace)];
  expect(new Set(first).size).toBe(first.length);
  expect(first).toContain('job0-stage1-partition1');
  expect(second.toSorted()).toEqual(first.toSorted());
});
