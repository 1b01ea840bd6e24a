import { expect, test } from 'vitest';
import { runProgram } from '../../host/node/run-program.ts';
import { LATEST } from '../model/moment.ts';
import { traceOf } from '../trace.ts';
import { rddTitle } from '../wording.ts';
import { buildDiagram } from './diagram.ts';
import { laneFlows, shuffleFlows } from './flows.ts';
import { outlineOf } from './outline.ts';
import { chooseSlots } from './slots.ts';

async function applicationOf(code: string, options = {}) {
  const { events, error } = await runProgram(code, options);
  expect(error).toBeNull();
  return traceOf(events).applications[0];
}

test('an RDD is drawn empty until a job computes it', async () => {
  const application = await applicationOf(`const doubled = sc.parallelize([1, 2], 2).map((n) => 2 * n);`);
  expect(outlineOf(buildDiagram(application, null), LATEST)[1]).toMatchObject({
    text: 'doubled · map · line 1 · from parallelize',
    children: [{ text: 'Partition 0 · not computed' }, { text: 'Partition 1 · not computed' }],
  });
});

test('lanes follow a union and a coalesce, and a shuffle’s lines carry their records', async () => {
  const application = await applicationOf(`const one = sc.parallelize([0, 2, 4, 1], 2);
await one.union(sc.parallelize([3], 1)).coalesce(1).keyBy((n) => n).groupByKey(2).collect();`);
  const { nodes, links } = buildDiagram(application, null);
  const flowsInto = (title: string) => {
    const node = nodes.find((own) => own.kind === 'rdd' && rddTitle(own.rdd) === title);
    if (node?.kind !== 'rdd') throw new Error(`${title} is not drawn`);
    return links
      .filter(({ to }) => to === node.id)
      .flatMap(({ input }) =>
        input.shuffle === null
          ? laneFlows(input, chooseSlots(input.parent, 8), chooseSlots(node.rdd, 8))
          : shuffleFlows(application, input, chooseSlots(input.parent, 8), chooseSlots(node.rdd, 1), LATEST),
      )
      .map(({ from, to, records }) => `${from}>${to}${records === null ? '' : ` ×${records}`}`);
  };
  expect(flowsInto('union')).toEqual(['0>0', '1>1', '0>2']);
  expect(flowsInto('coalesce')).toEqual(['0>0', '1>0', '2>0']);
  expect(flowsInto('groupByKey')).toEqual(['0>0 ×3', '0>1 ×2']);
});

test('after an executor dies, only its partitions are computed again', async () => {
  const faults = [{ when: { beforeJob: 1 }, fault: { kind: 'killExecutor', executor: 1 } }];
  const code = `const kept = sc.range(0, 4, 1, 2).map((n) => n).cache();\nawait kept.count();\nawait kept.count();`;
  const application = await applicationOf(code, { faults });
  const [stage] = outlineOf(buildDiagram(application, application.jobs.get(1)!), LATEST);
  expect(stage.children.at(-1)?.children.map(({ text }) => text)).toEqual([
    'Partition 0 · executor 0 · cache hit · cached in memory · 2 records: 0, 1',
    'Partition 1 · executor 0 · computed twice · cached in memory · 2 records: 2, 3',
  ]);
});
