import type { Box } from '../../../trace/diagram/diagram.ts';
import { describeStage, reuseOf } from '../../../trace/diagram/labels.ts';
import { tagsOf, trafficOf } from '../../../trace/map/box-labels.ts';
import type { TracedStage } from '../../../trace/model/jobs.ts';
import { maxOf } from '../../../trace/tallies.ts';
import { Tags } from '../drawing/Drawing.tsx';
import { fitParts, textWidth } from '../drawing/text.ts';
import type { Scene } from './scene.ts';
import { SIZE } from './sizes.ts';

const INSET = 11;

/** A stage's name and figures. Where stages share a box, each has a rule over the cards that it ran. */
function Heading({ scene: { graph, layout, now }, box, stage }: { scene: Scene; box: Box; stage: TracedStage }) {
  const { title, details, state } = describeStage(stage, now);
  const mapped = graph.stages.find((own) => own.stage === stage);
  const frame = layout.boxes.get(box.id)!;
  const isShared = box.stages.length > 1;
  const ran = [...layout.nodes.values()].filter(
    ({ node }) => node.box === box.id && node.kind === 'rdd' && mapped?.rdds.includes(node.rdd),
  );
  const parts = [
    ...details,
    ...(isShared && stage.shuffle === null ? [stage.job.action] : []),
    ...(graph.job ? [] : reuseOf(graph.application, stage, now)),
    ...(mapped ? trafficOf(mapped, now) : []),
  ];
  const rest = fitParts(parts, 'small', frame.width - 2 * INSET - textWidth(`${title} · `, 'heading'));
  const y = frame.y + 18 + box.stages.indexOf(stage) * SIZE.boxHeading;
  const start = Math.min(...ran.map(({ x }) => x));
  const spare = frame.x + frame.width - INSET - textWidth(title, 'heading') - textWidth(` · ${rest}`, 'small');
  return (
    state !== 'future' && (
      <g className="stage-heading" data-state={state}>
        <text x={Math.max(frame.x + INSET, isShared ? Math.min(spare, start + 4) : 0)} y={y}>
          <tspan className="heading">{title}</tspan>
          <tspan className="small">{rest && ` · ${rest}`}</tspan>
        </text>
        {isShared && ran.length > 0 && (
          <path d={`M${start} ${y + 9}v-4H${maxOf(ran, ({ x, width }) => x + width)}v4`} />
        )}
      </g>
    )
  );
}

export function StageBox({ scene, box, isChosen }: { scene: Scene; box: Box; isChosen: boolean }) {
  const { graph, layout, now } = scene;
  const latest = box.stages.findLast(({ job }) => job.at <= now);
  if (!latest) return null;
  const { x, y, width, height } = layout.boxes.get(box.id)!;
  const own = graph.stages.filter(({ stage }) => box.stages.includes(stage));
  return (
    <>
      <g className="stage" data-state={describeStage(latest, now).state} data-chosen={isChosen || undefined}>
        <rect x={x} y={y} width={width} height={height} rx={13} />
        {box.stages.map((stage) => (
          <Heading key={stage.id} scene={scene} box={box} stage={stage} />
        ))}
      </g>
      <g transform={`translate(${x} ${y})`}>
        <Tags tags={tagsOf(graph, own, now)} right={width - INSET} />
      </g>
    </>
  );
}
