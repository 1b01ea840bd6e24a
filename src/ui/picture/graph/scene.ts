// A layout at a moment: which partitions its cards show, and what they hold.
import { activityAt } from '../../../trace/diagram/activity.ts';
import { describeCard, type Card } from '../../../trace/diagram/card.ts';
import type { DiagramRdd } from '../../../trace/diagram/diagram.ts';
import { fullest } from '../../../trace/diagram/partition-state.ts';
import { chooseSlots, type Slots } from '../../../trace/diagram/slots.ts';
import type { Following } from '../../../trace/follow.ts';
import type { StageGraph } from '../../../trace/map/stage-graph.ts';
import type { TracedTask } from '../../../trace/model/jobs.ts';
import type { Moment } from '../../../trace/model/moment.ts';
import { groupBy } from '../../../trace/tallies.ts';
import { RecordLineage } from '../../../trace/record-lineage.ts';
import type { Layout } from './layout.ts';

export interface Scene {
  graph: StageGraph;
  layout: Layout;
  now: Moment;
  following: Following | null;
  lineage: RecordLineage;
  /** By node. A pile has no partitions, and no card. */
  slots: Map<string, Slots>;
  cards: Map<string, Card>;
}

type Setting = Pick<Scene, 'graph' | 'layout' | 'now' | 'following'>;

/** The partitions that a box should show first: the replay's, a followed record's, a skewed one, and any with records. */
function wantedIn({ graph, following }: Setting, nodes: readonly DiagramRdd[], task: TracedTask | undefined): number[] {
  const { stage } = nodes[nodes.length - 1];
  const filled = nodes.flatMap(({ rdd }) =>
    [...rdd.visits].flatMap(([partition, visits]) => (fullest(visits)?.count ? partition : [])),
  );
  const fullestFirst = [...groupBy(filled, (partition) => partition).values()].sort(
    (a, b) => b.length - a.length || a[0] - b[0],
  );
  return [
    ...(task?.stage === stage ? [task.partition] : []),
    ...nodes
      .toReversed()
      .flatMap((node) => following?.records.get(node.rdd.id)?.map(({ partition }) => partition) ?? []),
    ...graph.stages.flatMap((own) => (own.stage === stage && own.skew ? own.skew.partition : [])),
    ...fullestFirst.map(([partition]) => partition),
  ];
}

/** `task` is the one that the replay is at. */
export function buildScene(setting: Setting, task: TracedTask | undefined): Scene {
  const { layout, now } = setting;
  const { diagram } = layout;
  const activity = activityAt(diagram.application, now);
  const slots = new Map<string, Slots>(diagram.nodes.map(({ id }) => [id, { shown: [], partitions: 0 }]));
  const cards = new Map<string, Card>();
  const drawn = diagram.nodes.filter((node) => node.kind === 'rdd');
  for (const nodes of groupBy(drawn, ({ box, id }) => box ?? id).values()) {
    const wanted = wantedIn(setting, nodes, task);
    for (const node of nodes) {
      const own = chooseSlots(node.rdd, layout.nodes.get(node.id)!.shown, wanted);
      slots.set(node.id, own);
      if (node.rdd.at <= now) cards.set(node.id, describeCard(diagram, node, own, now, activity));
    }
  }
  return { ...setting, lineage: new RecordLineage(diagram.application, now), slots, cards };
}
