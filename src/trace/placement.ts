// Why a followed record is in its partition.
import type { RecordId } from '../engine/events/records.ts';
import type { PartitionerInfo } from '../engine/events/schema.ts';
import { hasTrait } from '../engine/events/traits.ts';
import { following as words } from '../messages/en/following.ts';
import type { TracedApplication } from './model/application.ts';
import type { Moment } from './model/moment.ts';
import type { Rdd } from './model/program.ts';
import { recordKey, type RecordLineage } from './record-lineage.ts';
import { formatList, shorten, titleOf } from './wording.ts';

interface Context {
  application: TracedApplication;
  lineage: RecordLineage;
  now: Moment;
}

/** The last thing that moved the record or, if nothing has, the next thing that does. Both lists are nearest first. */
export function placementOf(
  context: Context,
  start: RecordId,
  ancestors: RecordId[],
  descendants: RecordId[],
): string | false {
  const { lineage } = context;
  // A broadcast join's row is where its streamed side was, whatever moved the other.
  const inPlace = new Set([recordKey(start)]);
  for (const child of [start, ...ancestors]) {
    if (!inPlace.has(recordKey(child))) continue;
    const { broadcastFrom } = context.application.rdds.get(child.rdd) ?? {};
    for (const parent of lineage.parentsOf(child).filter(({ rdd }) => rdd !== broadcastFrom)) {
      const reason = moveReason(context, parent, child);
      if (reason) return reason;
      inPlace.add(recordKey(parent));
    }
  }
  const followed = new Set([start, ...descendants].map(recordKey));
  for (const child of descendants) {
    // The inside of a call has partitions that the user never sees, unless a shuffle fills them.
    const isInner = context.application.rdds.get(child.rdd)?.role !== 'result';
    const parent = lineage.parentsOf(child).find((own) => followed.has(recordKey(own)));
    const reason = parent && (isInner ? shuffleReason : moveReason)(context, parent, child);
    if (reason) return reason;
  }
  return false;
}

/** False where the child simply stays in its parent's partition. */
function moveReason(context: Context, parent: RecordId, child: RecordId): string | false {
  return shuffleReason(context, parent, child) || layoutReason(context, parent, child);
}

function layoutReason({ application, lineage }: Context, parent: RecordId, child: RecordId): string | false {
  const rdd = application.rdds.get(child.rdd);
  const ordinal = rdd?.parents.findIndex((own) => own.rdd === parent.rdd && own.shuffle === null) ?? -1;
  const mapping = rdd?.mappings[ordinal];
  if (!rdd || !mapping) return false;
  const name = (record: RecordId) => words.partitionOf(record.partition, titleOf(application, record.rdd));
  switch (mapping.kind) {
    case 'same':
      return false;
    case 'offset':
      return words.endToEnd(rdd.operation, name(parent), child.partition);
    case 'groups':
      return words.grouped(rdd.operation, name(parent), child.partition);
    case 'cycle':
      return words.paired(rdd.operation, formatList(lineage.parentsOf(child).map(name)), child.partition);
  }
}

function shuffleReason({ application, now }: Context, parent: RecordId, child: RecordId): string | false {
  const reader = application.rdds.get(child.rdd);
  const id = reader?.parents.find((own) => own.rdd === parent.rdd && own.shuffle !== null)?.shuffle;
  const outputs = application.shuffles.get(id ?? -1)?.outputs.get(parent.partition);
  if (!reader || id == null) return false;
  if (hasTrait(reader, 'dealing')) return words.dealt(reader.operation, child.partition);
  const routes = outputs?.findLast(({ at, write }) => at <= now && write)?.write?.routes;
  const [target, key] = [routes?.partitions[parent.index], routes?.keys[parent.index]];
  if (target === undefined || key === undefined) return words.shuffled(child.partition);
  const partitioner = reader.placedBy ?? reader.partitioner;
  return routeReason(partitioner, shorten(key, 30), routes?.hashes[parent.index], target) + mergeNote(reader, target);
}

/** An adaptive query reads several of a shuffle's partitions as one. */
function mergeNote({ mappings: [mapping] }: Rdd, target: number): string {
  if (mapping?.kind === 'groups' && mapping.maps) return words.sharedAnew;
  const merged = mapping?.kind === 'groups' ? mapping.groups.findIndex((group) => group.includes(target)) : -1;
  return merged < 0 ? '' : words.merged(merged);
}

function routeReason(
  partitioner: PartitionerInfo | null,
  key: string,
  hash: string | undefined,
  target: number,
): string {
  if (partitioner?.kind === 'hash') {
    const sum = [`hash(${key})`, ...(hash ? [shorten(hash, 24)] : [])].map(
      (term) => `${term} % ${partitioner.partitions}`,
    );
    return words.hashed(sum.join(' = '), target);
  }
  const bounds = partitioner?.kind === 'range' && partitioner.bounds;
  if (!partitioner || !bounds) return words.partitioned(key, target);
  const range = partitioner.descending ? bounds.length - target : target;
  const [above, upTo] = [bounds[range - 1], bounds[range]].map((bound) => bound && shorten(bound, 30));
  const limits = [above !== undefined && words.above(above), upTo !== undefined && words.atMost(upTo)].filter(
    (limit) => limit !== false,
  );
  return words.ranged(key, limits, target);
}
