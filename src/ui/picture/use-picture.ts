import { useMemo } from 'react';
import { buildDiagram, withPositionalIds } from '../../trace/diagram/diagram.ts';
import { foldDiagram, type FoldedDiagram } from '../../trace/diagram/folding.ts';
import { followRecord, type Following } from '../../trace/follow.ts';
import type { Moment } from '../../trace/model/moment.ts';
import { useMoment } from './replay-store.ts';
import { useTrace } from './trace-store.ts';
import { useApplication, useJob, useView } from './view-store.ts';

export interface PictureModel {
  diagram: FoldedDiagram;
  /** A job's view stops where the job did. */
  now: Moment;
  following: Following | null;
}

/** What the graph, its text and the inspector show; null while there is no RDD. */
export function usePicture(): PictureModel | null {
  const { version } = useTrace();
  const application = useApplication();
  const job = useJob();
  const focus = useView((view) => view.focus);
  const followed = useView((view) => view.followed);
  const now = Math.min(useMoment(), job?.end?.at ?? Infinity);

  const whole = useMemo(
    () => version > 0 && application && buildDiagram(application, job),
    [version, application, job],
  );
  const diagram = useMemo(() => whole && withPositionalIds(foldDiagram(whole, focus)), [whole, focus]);
  const following = useMemo(
    () => (whole && followed ? followRecord(whole.application, followed, now) : null),
    [whole, followed, now],
  );
  return useMemo(
    () => (diagram && diagram.nodes.length > 0 ? { diagram, now, following } : null),
    [diagram, now, following],
  );
}
