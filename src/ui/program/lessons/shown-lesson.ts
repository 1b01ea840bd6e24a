// All that the page needs to know of lessons before one is opened.
import { create } from 'zustand';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import { useLog } from '../logs/log-store.ts';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { useProvenance } from '../../state/playground/playground-store.ts';

export const LessonPane = onDemand(() => import('./LessonPane.tsx'));

/** The file in which a packed playground has its lesson; see carried-lesson.ts. */
export const CARRIED_LESSON = '/.lesson.json';

/** The opening during which the panel was closed. The code stays, as an ordinary playground. */
const useClosed = create(() => ({ opening: 0 }));

export function closeLesson(): void {
  useClosed.setState({ opening: useProvenance.getState().opening });
}

/** The part of a lesson that the editor holds, while its panel is open. */
export function useShownLesson(): LessonOrigin | null {
  const closed = useClosed(({ opening }) => opening);
  const showsLog = useLog(({ application }) => application !== null);
  const origin = useProvenance(({ origin, opening }) => (opening === closed ? null : origin));
  return origin?.kind === 'lesson' && !showsLog ? origin : null;
}
