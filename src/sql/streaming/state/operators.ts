// Which nodes of a plan have state. Executors load this file for the steps of them all.
import type { Plan } from '../../plan/plan.ts';
import { settingsOf } from '../../planner/batch-functions.ts';
import type { RuntimeConfig } from '../../settings.ts';
import { hasAggregation, joinsStreams, type OutputMode } from '../checks.ts';
import { isStreaming } from '../marks.ts';
import { aggregation } from './aggregation.ts';
import { deduplication } from './deduplication.ts';
import { groupState } from './group-state.ts';
import { streamJoin } from './join.ts';
import { limit } from './limit.ts';
import type { Stateful } from './stateful.ts';

export function statefulOf(plan: Plan, mode: OutputMode, conf: RuntimeConfig): Stateful | undefined {
  if (!isStreaming(plan)) return undefined;
  switch (plan.kind) {
    case 'aggregate':
      return plan.keepsFirstRows ? deduplication(plan) : aggregation(plan, mode);
    case 'join':
      return joinsStreams(plan) ? streamJoin(plan, mode) : undefined;
    case 'mapBatches':
      return plan.state && groupState(plan, mode, settingsOf(conf));
    case 'limit':
      return mode === 'complete' && hasAggregation(plan) ? undefined : limit(plan);
  }
}
