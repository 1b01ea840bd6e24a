import { lessons as words } from '../../../messages/en/lessons.ts';
import { ErrorBoundary } from '../../kit/controls/ErrorBoundary.tsx';
import { useAwaited } from '../../kit/controls/on-demand.tsx';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { readLesson } from './lesson-source.ts';
import './lessons.css';
import { LessonSteps } from './LessonSteps.tsx';

function Loaded({ origin }: { origin: LessonOrigin }) {
  const lesson = useAwaited(readLesson(origin.lesson));
  return lesson && <LessonSteps lesson={lesson} origin={origin} />;
}

export default function LessonPane({ origin }: { origin: LessonOrigin }) {
  return (
    <section className="lesson" aria-label={words.lesson}>
      <ErrorBoundary key={origin.lesson}>
        <Loaded origin={origin} />
      </ErrorBoundary>
    </section>
  );
}
