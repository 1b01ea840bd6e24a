// TypeScript's RDDs as the core holds them, and those that streams define from nothing.
import type { Computation } from '../../engine/computation.ts';
import type { Application } from '../../engine/driver/application.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { callSite } from '../../engine/serialization/index.ts';
import { planOf } from '../../rdd/api/plan-of.ts';
import { SparkContext } from '../../rdd/context.ts';
import { Call } from '../../rdd/plan/call.ts';
import { Deferred } from '../../rdd/plan/deferred.ts';
import { defineUnion } from '../../rdd/plan/narrow.ts';
import { defineSource } from '../../rdd/plan/sources.ts';
import type { RDD } from '../../rdd/rdd.ts';
import { encodeBatch } from '../../rdd/records/batch.ts';
import { format } from '../../rdd/records/format.ts';
import { readSlice } from '../../rdd/tasks/sources.ts';
import type { StreamBinding } from '../core/graph.ts';
import type { Label } from '../core/stream.ts';

export interface Held {
  node: RddNode;
  rdd: RDD<unknown>;
}

/** The call that the user is making now. */
export const labelOf = (operation: string): Label => ({ operation, site: callSite() });

export async function hold(rdd: RDD<unknown>, { operation }: Label): Promise<Held> {
  const plan = planOf(rdd, `The result of ${operation}'s function`);
  if (!plan.isSettled) await rdd.ready();
  return { node: plan.value, rdd };
}

function define(application: Application, label: Label, build: (call: Call) => RddNode): Held {
  const call = Call.begin(application, label.operation, label.site);
  const plan = Deferred.define(call, [], () => build(call));
  return { node: plan.value, rdd: SparkContext.of(application).wrap(plan) };
}

export const bindingOf = (application: Application): StreamBinding<Held> => ({
  name: 'TypeScript or Scala',
  print: 'print',
  format,
  wrap: async (node) => define(application, node.info, () => node),
});

export const fromSplits = (application: Application, label: Label, read: Computation, splits: unknown[]): Held =>
  define(application, label, (call) => defineSource(call, read, splits));

export function fromPartitions(application: Application, label: Label, partitions: unknown[][]): Held {
  const splits = partitions.map((values) => encodeBatch({ keys: null, values }));
  return fromSplits(application, label, readSlice(), splits);
}

/** With an `operation`, it is a step inside the call rather than its result. */
export function unionOf(application: Application, label: Label, parts: readonly Held[], operation?: string): Held {
  const nodes = parts.map(({ node }) => node);
  return define(application, label, (call) => defineUnion(operation ? call.inner(operation) : call, nodes));
}
