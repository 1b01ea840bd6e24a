import { EditorPane } from '../../program/editor/EditorPane.tsx';
import { LessonPane, useShownLesson } from '../../program/lessons/shown-lesson.ts';
import { useHasFeeds } from '../../cluster/stream/stream-tab.ts';
import { ClusterDock, ProgramDock } from './Dock.tsx';
import { PicturePane } from './PicturePane.tsx';

/** The narrow layout, for phones. In another site's page it leads with the picture, which is what was embedded. */
export function Stack({ embedded }: { embedded: boolean }) {
  const lesson = useShownLesson();
  const hasFeeds = useHasFeeds();
  return (
    <div className="stack">
      {lesson && <LessonPane origin={lesson} />}
      {embedded && <PicturePane />}
      <EditorPane plain bar={!embedded} />
      <ProgramDock />
      {!embedded && <PicturePane />}
      {(!embedded || hasFeeds) && <ClusterDock />}
    </div>
  );
}
