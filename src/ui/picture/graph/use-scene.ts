import { useMemo, useState, useSyncExternalStore } from 'react';
import type { Task } from '../../../trace/model/jobs.ts';
import type { Step } from '../../../trace/model/step.ts';
import { RecordLineage } from '../../../trace/record-lineage.ts';
import { TRAVEL_MS, useReplay, useStep } from '../replay-store.ts';
import { useTrace } from '../trace-store.ts';
import type { PictureModel } from '../use-picture.ts';
import { useView } from '../view-store.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { useRun } from '../../state/run/run-store.ts';
import { fitLayout, type Pane } from './fit.ts';
import type { LayoutInput } from './layout.ts';
import { fontVersion, subscribeToFonts } from './metrics.ts';
import { gapFor, sizeOf } from './node-size.ts';
import { buildScene, createRecycler, type SceneEdge, type SceneNode } from './scene.ts';
import { travelOf } from './travel.ts';

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** The step whose records should be seen to move, and for how long: the one just stepped to, or a slow run's latest. */
function useMovingStep(): { step: Step | undefined; durationMs: number } {
  const step = useStep();
  const { arrived, speed } = useReplay();
  const { trace, stale } = useTrace();
  const running = useRun((run) => run.status === 'running');
  const paceMs = usePlayground((playground) => playground.paceMs);
  if (reducedMotion.matches) return { step: undefined, durationMs: 0 };
  if (step) return { step: arrived ? step : undefined, durationMs: TRAVEL_MS / speed };
  const live = running && !stale && paceMs > 0;
  return {
    step: live ? trace.steps.findLast(({ kind }) => kind === 'task') : undefined,
    durationMs: Math.min(TRAVEL_MS, paceMs * 0.9),
  };
}

function tasksOf(step: Step | undefined): Task[] {
  return step?.kind === 'task' ? [step.task] : step?.kind === 'stageEnded' ? step.stage.tasks : [];
}

export function useScene({ diagram, now, following }: PictureModel, pane: Pane) {
  const showRecords = useView((view) => view.showRecords);
  const fonts = useSyncExternalStore(subscribeToFonts, fontVersion);
  const { step, durationMs } = useMovingStep();
  const [recycle] = useState(() => ({ nodes: createRecycler<SceneNode>(), edges: createRecycler<SceneEdge>() }));

  // As text, so that the layout is redone only when a size really changes.
  const sizes = useMemo(() => {
    const links = diagram.links.map((link) => ({
      id: link.id,
      from: link.from,
      to: link.to,
      gap: gapFor(diagram, link),
    }));
    return JSON.stringify({ fonts, links, nodes: diagram.nodes.map((node) => sizeOf(node, showRecords)) });
  }, [diagram, showRecords, fonts]);
  const layout = useMemo(() => fitLayout(JSON.parse(sizes) as LayoutInput, pane), [sizes, pane]);

  const drawn = useMemo(() => {
    const nodes = new Map(diagram.nodes.map((node) => [node.id, node]));
    const context = { diagram, layout, nodes, now, following, lineage: new RecordLineage(diagram.application, now) };
    const travel = step?.application === diagram.application ? travelOf(context, tasksOf(step)) : null;
    const scene = buildScene(context, travel);
    return { nodes: recycle.nodes(scene.nodes), edges: recycle.edges(scene.edges), travel };
  }, [diagram, layout, now, following, step, recycle]);
  return { ...drawn, layout, travelKey: step?.at, durationMs };
}
