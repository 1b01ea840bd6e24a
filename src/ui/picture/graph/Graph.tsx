import './graph.css';
import './wires.css';
import { useMemo, type CSSProperties } from 'react';
import { isDefinedBy } from '../../../trace/diagram/diagram.ts';
import type { TracedStage, TracedTask } from '../../../trace/model/jobs.ts';
import type { Step } from '../../../trace/model/step.ts';
import { Drawing, scaleToFill } from '../drawing/Drawing.tsx';
import type { Size } from '../drawing/geometry.ts';
import { useStep } from '../replay-store.ts';
import { FoldCard } from './FoldCard.tsx';
import { RddCard } from './RddCard.tsx';
import { buildScene, type Scene } from './scene.ts';
import { StageBox } from './StageBox.tsx';
import { travelOf } from './travel.ts';
import { Travellers } from './Travellers.tsx';
import { useMovingStep } from './use-moving-step.ts';
import { WireBundle } from './WireBundle.tsx';
import { wiresOf } from './wires.ts';

const LARGEST_SCALE = 1.45;

function tasksOf(step: Step | undefined): TracedTask[] {
  return step?.kind === 'task' ? [step.task] : step?.kind === 'stageEnded' ? step.stage.tasks : [];
}

interface GraphProps extends Pick<Scene, 'graph' | 'layout' | 'now' | 'following'> {
  pane: Size;
  /** The stage that is chosen on the map. */
  chosen?: TracedStage;
}

/** RDDs as cards in their stages, with partitions and records: a small program whole, or a close-up. */
export function Graph({ graph, layout, now, following, pane, chosen }: GraphProps) {
  const { diagram } = layout;
  const { step, durationMs } = useMovingStep();
  const current = useStep() ?? step;
  const task = current?.kind === 'task' ? current.task : undefined;
  const scene = useMemo(
    () => buildScene({ graph, layout, now, following }, task),
    [graph, layout, now, following, task],
  );
  const travel = step?.application === diagram.application ? travelOf(scene, tasksOf(step)) : null;
  const nodes = new Map(diagram.nodes.flatMap((node) => (isDefinedBy(node, now) ? [[node.id, node]] : [])));
  return (
    <div
      className="graph"
      data-following={following ? '' : undefined}
      style={{ '--travel': `${durationMs}ms` } as CSSProperties}
    >
      <Drawing
        size={layout}
        scale={scaleToFill(layout, pane, LARGEST_SCALE)}
        overlay={travel && <Travellers key={step?.at} travel={travel} />}
      >
        {diagram.boxes.map((box) => (
          <StageBox key={box.id} scene={scene} box={box} isChosen={box.stages[0] === chosen} />
        ))}
        {diagram.links.map(
          (link) =>
            nodes.has(link.from) && nodes.has(link.to) && <WireBundle key={link.id} {...wiresOf(scene, link)} />,
        )}
        {[...nodes.values()].map((node) =>
          node.kind === 'fold' ? (
            <FoldCard key={node.id} node={node} place={layout.nodes.get(node.id)!} />
          ) : (
            <RddCard key={node.id} scene={scene} node={node} travel={travel} />
          ),
        )}
      </Drawing>
    </div>
  );
}
