import { Suspense, use } from 'react';
import { ErrorBoundary } from '../controls/ErrorBoundary.tsx';
import type { LessonOrigin } from '../playground/address.ts';
import { readLesson } from './lesson-source.ts';
import './lessons.css';
import { LessonSteps } from './LessonSteps.tsx';

function Loaded({ origin }: { origin: LessonOrigin }) {
  return <LessonSteps lesson={use(readLesson(origin.lesson))} origin={origin} />;
}

export default function LessonPane({ origin }: { origin: LessonOrigin }) {
  return (
    <section className="lesson" aria-label="Lesson">
      <ErrorBoundary key={origin.lesson}>
        <Suspense>
          <Loaded origin={origin} />
        </Suspense>
      </ErrorBoundary>
    </section>
  );
}
