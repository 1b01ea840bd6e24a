// How a stage reads its written shuffles: small partitions merged, skewed ones split, or each map task's output whole.
import { message, type Message } from '../../engine/events/message.ts';
import type { RuntimeConfig } from '../settings.ts';
import { localSlices, medianOf, mergedRuns, skewedParts, type Slice } from './partition-slices.ts';
import { isAdded, type Physical } from './physical.ts';
import { sum, type QueryStages } from './query-stages.ts';

export interface ShuffleRead {
  slices: Slice[];
  /** As Spark prints it. */
  detail: string;
}

/** A change to how some exchanges are read. `skewed` is the join whose partitions it splits. */
export interface Adaptation {
  cause: Message;
  reads: Map<Physical, ShuffleRead>;
  skewed?: Physical;
}

/** Exchanges whose partitions must line up with each other's. */
interface Group {
  exchanges: Physical[];
  /** They must line up with something else too, which cannot change. */
  isPinned?: boolean;
  /** Nothing needs the rows of its one exchange to be placed by key. */
  isLocal?: boolean;
  /** The join of its two exchanges, if nothing needs the placement of its rows. */
  join?: Physical;
}

const readsShuffle = (side: Physical): boolean => isAdded(side.name === 'Sort' ? side.children[0] : side);

function groupsOf(root: Physical, isBroadcast: boolean): Group[] {
  const groups: Group[] = [];
  const newGroup = (): Group => groups[groups.push({ exchanges: [] }) - 1];
  const visit = (operator: Physical, group: Group, isNeededAbove: boolean, feedsBroadcastJoin: boolean): void => {
    const { children, exchange, separatesChildren } = operator;
    const isNeeded = isNeededAbove || Boolean(operator.isReliedOn);
    if (operator.broadcast) return;
    if (exchange) {
      group.exchanges.push(operator);
      group.isPinned ||= exchange.origin === 'REPARTITION_BY_NUM';
      group.isLocal = feedsBroadcastJoin && isAdded(operator) && !isNeeded;
      return;
    }
    group.isPinned ||= children.length === 0 || separatesChildren;
    if (operator.splittable && !isNeeded && children.every(readsShuffle)) group.join = operator;
    const joinsBroadcast = operator.name === 'BroadcastHashJoin';
    for (const child of children)
      visit(child, separatesChildren ? newGroup() : group, isNeeded && !separatesChildren, joinsBroadcast);
  };
  visit(root, newGroup(), false, isBroadcast);
  return groups.filter(({ exchanges, isPinned }) => exchanges.length > 0 && !isPinned);
}

export class ReadPlanner {
  constructor(
    private readonly stages: QueryStages,
    private readonly conf: RuntimeConfig,
    private readonly cores: number,
  ) {}

  /** `isBroadcast` says that the stage's rows go to a broadcast. */
  adapt(stage: Physical, isBroadcast: boolean): Adaptation[] {
    return groupsOf(stage, isBroadcast).flatMap((group) => {
      const blocks = group.exchanges.map((exchange) => this.stages.of(exchange).blocks);
      const sizes = blocks[0].map((_, reducer) => sum(blocks.map((own) => sum(own[reducer]))));
      return this.split(group, blocks, sizes) ?? this.local(group, blocks[0], sizes) ?? this.merged(group, sizes) ?? [];
    });
  }

  /** The runs of partitions from `start` up to `end` that are read as one. */
  private runs(sizes: number[], start = 0, end = sizes.length): number[][] {
    const own = sizes.slice(start, end);
    if (own.length === 0 || !this.conf.flag('adaptive.coalescePartitions.enabled'))
      return own.map((_, at) => [start + at]);
    return mergedRuns(own, sum(sizes), this.cores, this.conf).map((run) => run.map((at) => start + at));
  }

  private merged({ exchanges }: Group, sizes: number[]): Adaptation | undefined {
    const slices = this.runs(sizes).map((reducers) => ({ reducers }));
    if (slices.length === sizes.length) return undefined;
    return {
      cause: message('plans.partitionsMerged', { bytes: sum(sizes), before: sizes.length, after: slices.length }),
      reads: new Map(exchanges.map((exchange) => [exchange, { slices, detail: 'coalesced' }])),
    };
  }

  private local({ exchanges, isLocal }: Group, blocks: number[][], sizes: number[]): Adaptation | undefined {
    const maps = blocks[0].length;
    if (!isLocal || maps === 0 || !this.conf.flag('adaptive.localShuffleReader.enabled')) return undefined;
    const slices = localSlices(maps, sizes.length, this.runs(sizes).length);
    return {
      cause: message('plans.readLocally', { bytes: sum(sizes) }),
      reads: new Map([[exchanges[0], { slices, detail: 'local' }]]),
    };
  }

  /** Each part of a skewed partition meets the whole of the other side's, or each of its parts. */
  private split({ exchanges, join }: Group, blocks: number[][][], sizes: number[]): Adaptation | undefined {
    if (!join || !this.conf.flag('adaptive.skewJoin.enabled')) return undefined;
    const parts = blocks.map((own, side) => (join.splittable?.[side] ? skewedParts(own, this.conf) : []));
    const skewed = [...sizes.keys()].filter((reducer) => parts.some((own) => own[reducer]));
    if (skewed.length === 0) return undefined;
    const partsOf = (side: number, reducer: number): Slice[] =>
      (parts[side][reducer] ?? [undefined]).map((maps) => ({ reducers: [reducer], maps }));
    const tasks = [...skewed, sizes.length].flatMap((reducer, at): Slice[][] => [
      ...this.runs(sizes, (skewed[at - 1] ?? -1) + 1, reducer).map((reducers) => [{ reducers }, { reducers }]),
      ...(at < skewed.length ? partsOf(0, reducer) : []).flatMap((left) =>
        partsOf(1, reducer).map((right) => [left, right]),
      ),
    ]);
    const merges = tasks.some(([{ reducers }]) => reducers.length > 1);
    const readOf = (side: number): ShuffleRead => ({
      slices: tasks.map((task) => task[side]),
      detail: [merges && 'coalesced', parts[side].some(Boolean) && 'skewed'].filter(Boolean).join(' and '),
    });
    const partition = skewed.reduce((worst, reducer) => (sizes[reducer] > sizes[worst] ? reducer : worst));
    const own = blocks[parts.findIndex((side) => side[partition])].map(sum);
    const shared = tasks.filter(([{ reducers }]) => reducers[0] === partition).length;
    return {
      cause: message('plans.skewSplit', {
        partition,
        bytes: own[partition],
        median: Math.round(medianOf(own)),
        parts: shared,
      }),
      reads: new Map(exchanges.map((exchange, side) => [exchange, readOf(side)])),
      skewed: join,
    };
  }
}
