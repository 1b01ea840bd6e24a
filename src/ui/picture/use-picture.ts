// Decides what the picture is: a small program whole, or a map over a close-up.
import { useMemo, useState } from 'react';
import { closeUpsOf } from '../../trace/diagram/close-up.ts';
import { followRecord, type Following } from '../../trace/follow.ts';
import type { MapScope } from '../../trace/map/folding.ts';
import { roundTableOf, type RoundTable } from '../../trace/map/round-table.ts';
import { buildStageGraph, type StageGraph } from '../../trace/map/stage-graph.ts';
import { focusAtRest, subjectOf, type Focus, type Subject } from '../../trace/map/subject.ts';
import type { TracedApplication } from '../../trace/model/application.ts';
import type { TracedJob, TracedStage } from '../../trace/model/jobs.ts';
import type { Moment } from '../../trace/model/moment.ts';
import { useLocale } from '../state/locale-store.ts';
import { outerSize, roomIn, scaleToFill } from './drawing/Drawing.tsx';
import type { Size } from './drawing/geometry.ts';
import { useFontVersion } from './drawing/text.ts';
import { fitCloseUp, fitWhole } from './graph/fit.ts';
import type { Layout } from './graph/layout.ts';
import { fitMap, LARGEST_MAP_SCALE, type MapLayout } from './map/map-layout.ts';
import { useMoment, useReplay } from './replay-store.ts';
import { useTrace } from './trace-store.ts';
import { useApplication, useJob, useView } from './view-store.ts';

/** The map has half of the height, or less where that would leave the close-up less than it needs. */
const HEIGHT = { leastMap: 118, closeUp: 245, closeUpWithoutRecords: 210 };

function mapHeight(graph: StageGraph | undefined, { height }: Size): number {
  if (!graph?.stages.some(({ isCounted }) => isCounted))
    return Math.max(HEIGHT.leastMap, height - HEIGHT.closeUpWithoutRecords);
  return Math.max(HEIGHT.leastMap, Math.min(height / 2, height - HEIGHT.closeUp));
}

export interface PictureModel {
  graph: StageGraph;
  /** A job's view stops where the job did. */
  now: Moment;
  following: Following | null;
  subject: Subject;
  /** Every RDD with its records, where that fits. There is then no `map` and no `closeUp`. */
  whole: Layout | null;
  map: { layout: MapLayout; scale: number; height: number } | null;
  closeUp: { pane: Size; layout: Layout; rounds: RoundTable | null } | null;
}

/** `useMemo` for what is read from the trace, worded or measured in a font, since all three change in place. */
function useDrawn<Value>(make: () => Value, inputs: unknown[]): Value {
  const versions = [useTrace((state) => state.version), useFontVersion(), useLocale()];
  // oxlint-disable-next-line react/exhaustive-deps, react/use-memo -- the callers list the inputs
  return useMemo(make, [...versions, ...inputs]);
}

function useGraph(
  application: TracedApplication | undefined,
  job: TracedJob | null,
  room: Size,
  scope: MapScope | null,
) {
  const showRecords = useView((view) => view.showRecords);
  const graph = useDrawn(() => application && buildStageGraph(application, job), [application, job]);
  const whole = useDrawn(
    () => (graph && showRecords ? fitWhole(graph, scope, room) : null),
    [graph, scope, room, showRecords],
  );
  return { graph, whole };
}

/** The map is folded around one stage, which changes only when the subject would otherwise be inside a pile. */
function useMap(
  graph: StageGraph | undefined,
  subject: Subject | undefined,
  isAtRest: boolean,
  scope: MapScope | null,
  pane: Size,
) {
  const [anchor, setAnchor] = useState<TracedStage | null>(null);
  const centre =
    (!isAtRest && graph?.stages.find(({ stage }) => stage === anchor)) || subject?.stage || graph?.stages.at(-1);
  const { width, height } = pane;
  const layout = useDrawn(
    () => graph && fitMap(graph, centre, scope, roomIn(pane)),
    [graph, centre, scope, width, height],
  );
  const isHidden = layout?.boxes.some(({ run }) => run && run.length > 1 && run.some((own) => own === subject?.stage));
  const wanted = (isHidden ? subject?.stage : centre)?.stage ?? null;
  if (layout && wanted !== anchor) setAnchor(wanted);
  if (!layout) return null;
  const scale = scaleToFill(layout, pane, LARGEST_MAP_SCALE);
  // A crowded map is folded anew as the subject moves, and the close-up should not jump with it.
  return { layout, scale, height: layout.isCrowded ? height : Math.ceil(outerSize(layout).height * scale) };
}

function useCloseUp(graph: StageGraph | undefined, subject: Subject | undefined, focus: Focus | null, pane: Size) {
  const { stage, writer, rdd } = subject ?? {};
  const layout = useDrawn(
    () => graph && subject && fitCloseUp(closeUpsOf(graph, subject), roomIn(pane), subject.rdd),
    [graph, stage, writer, rdd, pane.width, pane.height],
  );
  const rounds = useDrawn(() => (graph ? roundTableOf(graph) : null), [graph]);
  const hasEnded = useReplay((replay) => replay.step === null) && stage?.stage.job.end?.error === null;
  return layout ? { pane, layout, rounds: focus === null && hasEnded ? rounds : null } : null;
}

/** Null while there is no RDD. */
export function usePicture(pane: Size): PictureModel | null {
  const application = useApplication();
  const job = useJob();
  const { focus, scope, followed, showRecords, showMap } = useView();
  const isReplaying = useReplay((replay) => replay.step !== null);
  const room = useMemo(() => roomIn(pane), [pane]);
  const shown = pane.width > 0 && application?.rdds.size ? application : undefined;

  // A replay moves over the map of a large program. Only a small one goes from one job's view to the next.
  const program = useGraph(!job || isReplaying ? shown : undefined, null, room, scope);
  const showsJob = job !== null && (!isReplaying || program.whole !== null);
  const ofJob = useGraph(showsJob ? shown : undefined, job, room, null);
  const { graph, whole } = showsJob ? ofJob : program;

  const now = Math.min(useMoment(), graph?.job?.end?.at ?? Infinity);
  const following = useDrawn(
    () => (shown && followed ? followRecord(shown, followed, now) : null),
    [shown, followed, now],
  );
  const atRest = useDrawn(() => graph && focusAtRest(graph, scope), [graph, scope]);
  const subject = graph && atRest && subjectOf(graph, focus, atRest);

  const mapped = whole ? undefined : graph;
  const mapPane = { width: pane.width, height: Math.floor(showRecords ? mapHeight(graph, pane) : pane.height) };
  const map = useMap(
    showMap || !showRecords ? mapped : undefined,
    subject,
    focus === null,
    showsJob ? null : scope,
    mapPane,
  );
  const closeUpPane = { width: pane.width, height: Math.floor(pane.height - (map ? map.height + 1 : 0)) };
  const closeUp = useCloseUp(showRecords ? mapped : undefined, subject, focus, closeUpPane);
  return graph && subject ? { graph, now, following, subject, whole, map, closeUp } : null;
}
