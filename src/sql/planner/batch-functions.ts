// Plans the calls of functions in another language.
import type { Concern } from '../../engine/events/schema.ts';
import { listText, textOf } from '../expressions/expression-text.ts';
import { attributeOf, unaliased, type BatchSettings, type Named, type UserCall } from '../expressions/expression.ts';
import { idsOf, referencesOf } from '../expressions/traverse.ts';
import { addBatchResults, mapBatches, mapGroups } from '../operators/map-batches.ts';
import { evaluateInBatches } from '../operators/narrow.ts';
import type { Operator } from '../operators/operator.ts';
import { namedOf, type Plan, type PlanOf } from '../plan/plan.ts';
import type { RuntimeConfig } from '../settings.ts';
import { ascending, clustered, coPartitioned, gathered, sorted } from './exchanges.ts';
import { narrow, type Physical } from './physical.ts';

export const settingsOf = (conf: RuntimeConfig): BatchSettings => ({
  batchSize: conf.quantity('execution.arrow.maxRecordsPerBatch'),
  timeZone: conf.semantics.timeZone,
  castsSafely: conf.flag('execution.pandas.convertToArrowArraySafely'),
  matchesByName: conf.flag('legacy.execution.pandas.groupedMap.assignColumnsByName'),
});

function adding(name: string, calls: Named[], child: Physical, operator: Operator): Physical {
  if (calls.length === 0) return child;
  const added = calls.map(attributeOf);
  const detail = `${listText(calls.map(unaliased))}, ${listText(added)}`;
  return narrow(name, detail, child, operator, { output: [...child.output, ...added] });
}

/** Notes a filter on the result of a function in another language, which a scan of files under it knows nothing of. */
export function blockedByUdf({ exprs, children: [child] }: Plan): Concern | undefined {
  const tested = idsOf(referencesOf(exprs));
  const call = child.kind === 'batchEval' && namedOf(child).find(({ id }) => tested.has(id));
  let below = child;
  while (['batchEval', 'project', 'filter'].includes(below.kind)) [below] = below.children;
  const readsFiles = below.kind === 'scan' && below.source.files;
  return call && readsFiles ? { kind: 'udfFilter', subject: textOf(unaliased(call)) } : undefined;
}

export function planBatchEval(plan: PlanOf<'batchEval'>, child: Physical, conf: RuntimeConfig): Physical {
  const byColumn = namedOf(plan).filter((call) => (unaliased(call) as UserCall).udf.perPartition);
  const byRow = namedOf(plan).filter((call) => !byColumn.includes(call));
  const first = adding('BatchEvalPython', byRow, child, evaluateInBatches(byRow, child.output));
  return adding('ArrowEvalPython', byColumn, first, addBatchResults(byColumn, first.output, settingsOf(conf)));
}

export function planMapBatches(plan: PlanOf<'mapBatches'>, inputs: Physical[], conf: RuntimeConfig): Physical {
  const call = plan.exprs[0] as UserCall;
  const physical = (children: Physical[], operator: Operator): Physical => ({
    name: plan.name,
    detail: `${textOf(call, 'plan')}, ${listText(plan.produces)}`,
    output: plan.produces,
    children,
    define: (stagehand, parents) => stagehand.define(operator, parents),
  });
  if (!plan.sides) return physical(inputs, mapBatches(call, inputs[0].output, settingsOf(conf)));

  const args = [...call.args];
  const columns = plan.sides.map(({ width }) => args.splice(0, width));
  const keys = plan.sides.map(({ keyCount }, at) => columns[at].slice(0, keyCount));
  const partitions = conf.quantity('shuffle.partitions');
  let placed = inputs.map(gathered);
  if (inputs.length === 1) placed = [clustered(inputs[0], keys[0], partitions)];
  else if (keys[0].length > 0) placed = coPartitioned(inputs, keys, partitions);
  const children = placed.map((side, at) => sorted(side, ascending(keys[at])));
  const sides = children.map(({ output }, at) => ({ ordering: ascending(keys[at]), input: output }));
  return physical(children, mapGroups(call, sides, columns, settingsOf(conf)));
}
