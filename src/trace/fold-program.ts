import type { EngineEvent, EventOf } from '../engine/events/schema.ts';
import { LIMITS } from '../engine/limits.ts';
import type { TracedApplication } from './model/application.ts';
import type { Shuffle } from './model/jobs.ts';
import type { Rdd } from './model/program.ts';
import { appendTo } from './tallies.ts';
import type { FoldContext } from './trace.ts';

const UNNAMED = { name: null, namedBy: null };

/** Takes in what the driver program defines: RDDs, broadcasts and accumulators. */
export function foldProgram(context: FoldContext, event: EngineEvent): void {
  const { application, at, retention, addStep } = context;
  const { rdds, broadcasts, accumulators } = application;
  switch (event.type) {
    case 'applicationEnded':
      application.ended = true;
      return;
    case 'rddDefined':
      return defineRdd(context, event);
    case 'rddLaidOut': {
      const rdd = rdds.get(event.rdd);
      if (!rdd) return;
      rdd.partitions = Math.min(event.partitions, LIMITS.partitions);
      rdd.mappings = event.mappings;
      return;
    }
    case 'named': {
      const target = { rdd: rdds, broadcast: broadcasts, accumulator: accumulators }[event.target].get(event.id);
      if (!target || (target.namedBy !== null && event.by === 'variable')) return;
      target.name = event.name;
      target.namedBy = event.by;
      if ('visits' in target) noteCellName(application, target, event.name);
      return;
    }
    case 'rddPersisted':
    case 'rddUnpersisted': {
      const rdd = rdds.get(event.rdd);
      if (!rdd) return;
      const level = event.type === 'rddPersisted' ? event.level : null;
      retention.extend(rdd.persistence, { at, level, site: event.site });
      return addStep({ kind: level === null ? 'unpersisted' : 'persisted', rdd, site: event.site });
    }
    case 'rddCheckpointed': {
      const rdd = rdds.get(event.rdd);
      if (!rdd) return;
      rdd.checkpointedAt = at;
      return addStep({ kind: 'checkpointed', rdd, site: rdd.site });
    }
    case 'broadcastCreated': {
      const { broadcast: id, bytes, preview, site } = event;
      const broadcast = { ...UNNAMED, at, id, bytes, preview, site, sentTo: [], removed: null };
      retention.keep(broadcasts, id, broadcast, retention.limits.variables);
      return addStep({ kind: 'broadcast', broadcast });
    }
    case 'broadcastSent': {
      const broadcast = broadcasts.get(event.broadcast);
      if (broadcast) retention.extend(broadcast.sentTo, { at, executor: event.executor });
      return;
    }
    case 'broadcastRemoved': {
      const broadcast = broadcasts.get(event.broadcast);
      if (broadcast) broadcast.removed = { at, destroyed: event.destroyed };
      return;
    }
    case 'accumulatorCreated': {
      const { accumulator: id, value: initial, site } = event;
      return retention.keep(
        accumulators,
        id,
        { ...UNNAMED, at, id, initial, site, updates: [] },
        retention.limits.variables,
      );
    }
    case 'accumulatorUpdated': {
      const accumulator = accumulators.get(event.accumulator);
      const task = event.task === null ? null : (application.tasks.get(event.task) ?? null);
      if (accumulator) retention.extend(accumulator.updates, { at, task, update: event.update, value: event.value });
    }
  }
}

/** A cell that takes a name from an earlier one, as when it is run again, makes the earlier RDDs old. */
function noteCellName({ namedInCells }: TracedApplication, rdd: Rdd, name: string): void {
  if (rdd.site?.within?.kind !== 'cell') return;
  const earlier = namedInCells.get(name) ?? [];
  if (earlier[0]?.site?.source !== rdd.site.source) for (const old of earlier.splice(0)) old.isReplaced = true;
  appendTo(namedInCells, name, rdd);
}

/** A shuffle is first heard of from the RDD that reads it or, in an adaptive query, from the stage that writes it. */
export function shuffleOf({ application: { shuffles }, retention }: FoldContext, id: number, writer: number): Shuffle {
  const shuffle = shuffles.get(id) ?? { id, writer, reader: -1, outputs: new Map() };
  if (!shuffles.has(id)) retention.keep(shuffles, id, shuffle, retention.limits.rdds);
  return shuffle;
}

function defineRdd(context: FoldContext, event: EventOf<'rddDefined'>): void {
  const { application, at, retention, addStep } = context;
  const { rdds } = application;
  const { id } = event.rdd;
  if (rdds.has(id)) return;
  const rdd: Rdd = {
    ...event.rdd,
    ...UNNAMED,
    at,
    site: context.placeOf(event.rdd.site),
    partitions: null,
    mappings: [],
    children: [],
    persistence: [],
    checkpointedAt: null,
    visits: new Map(),
    blocks: new Map(),
  };
  for (const { rdd: writer, shuffle } of rdd.parents) {
    const siblings = rdds.get(writer)?.children;
    if (siblings && siblings.at(-1) !== id && siblings.length < retention.limits.rdds) siblings.push(id);
    const known = shuffle === null ? undefined : shuffleOf(context, shuffle, writer);
    if (known?.reader === -1) known.reader = id;
  }
  retention.keep(rdds, id, rdd, retention.limits.rdds);
  if (rdd.role === 'result') addStep({ kind: 'defined', rdd, site: rdd.site });
}
