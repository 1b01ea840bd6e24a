// Chooses how to join: by hint, then by size, as Spark does.
import { isInner, type JoinHint, type PlanOf } from '../plan/plan.ts';
import type { RuntimeConfig } from '../settings.ts';
import { estimateSize, type Measures } from './sizes.ts';

export const LEFT: number = 0;
export const RIGHT: number = 1;

/** `held` is the side that a task keeps in memory while the other streams past. */
export interface JoinChoice {
  method: 'broadcast' | 'merge' | 'hash' | 'cartesian' | 'gather';
  held: number;
}

export const broadcastLimit = (conf: RuntimeConfig, isMeasured: boolean): number =>
  conf.quantity(isMeasured ? 'adaptive.autoBroadcastJoinThreshold' : 'autoBroadcastJoinThreshold');

export function chooseJoin(
  plan: PlanOf<'join'>,
  hasKeys: boolean,
  conf: RuntimeConfig,
  measures: Measures,
): JoinChoice {
  const { type, children, hints = [] } = plan;
  const sizes = children.map((child) => estimateSize(child, measures));
  const measured = children.map((child) => measures.get(child));
  const usual = type === 'right' ? LEFT : RIGHT;
  const smallerFirst = sizes[RIGHT] <= sizes[LEFT] ? [RIGHT, LEFT] : [LEFT, RIGHT];
  // A side whose unmatched rows are kept must be streamed, for only one task sees each of its rows.
  const holdable = isInner(type) ? smallerFirst : type === 'full' ? [] : [usual];
  const hinted = (hint: JoinHint, sides = holdable): number | undefined => sides.find((side) => hints[side] === hint);
  // Where most partitions are empty, most tasks of a shuffled join end at once, so it is left as it is. Those of an
  // outer join do so only for the side that it keeps.
  const [isSparse, keeps] = [measured.map((own) => Boolean(own?.isSparse)), ['left', 'right', 'anti'].includes(type)];
  const staysShuffled = (side: number): boolean =>
    hasKeys && (keeps ? !isSparse[side] && isSparse[1 - side] : isSparse[side]);

  const toBroadcast = holdable.find((side) => measured[side]?.isSent) ?? hinted('broadcast');
  if (toBroadcast !== undefined) return { method: 'broadcast', held: toBroadcast };
  if (hasKeys && hints.includes('merge')) return { method: 'merge', held: usual };
  const toHash = hinted('shuffle_hash', type === 'full' ? smallerFirst : holdable);
  if (hasKeys && toHash !== undefined) return { method: 'hash', held: toHash };
  if (isInner(type) && hints.includes('shuffle_replicate_nl')) return { method: 'cartesian', held: RIGHT };
  const small = holdable.find(
    (side) => sizes[side] <= broadcastLimit(conf, Boolean(measured[side])) && !staysShuffled(side),
  );
  if (small !== undefined) return { method: 'broadcast', held: small };
  if (hasKeys) return { method: 'merge', held: usual };
  if (isInner(type)) return { method: 'cartesian', held: RIGHT };
  return { method: type === 'full' ? 'gather' : 'broadcast', held: usual };
}
