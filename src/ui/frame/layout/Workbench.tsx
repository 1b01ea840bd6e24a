import { frame as words } from '../../../messages/en/frame.ts';
import { EditorPane } from '../../program/editor/EditorPane.tsx';
import { useHasIterations } from '../../cluster/iterations/iterations-tab.ts';
import { LessonPane, useShownLesson } from '../../program/lessons/shown-lesson.ts';
import { useScreen } from '../present/screen-store.ts';
import { useHasFeeds, useHasStream } from '../../cluster/stream/stream-tab.ts';
import { useIsNotebook } from '../../state/playground/playground-store.ts';
import { ClusterDock, ProgramDock } from './Dock.tsx';
import { useEnlargedOutput } from './dock-store.ts';
import { PicturePane } from './PicturePane.tsx';
import { Split } from './Split.tsx';

/** Each leaves room for about 48 characters of code on a usual screen. */
const PROGRAM_PERCENT = { full: 36, present: 41, embed: 44 };
const LESSON_PERCENT = 41;
const NOTEBOOK_PERCENT = 46;
/** The share of the width, and of the height, that an enlarged output has. */
const ENLARGED_PERCENT = 70;

/**
 * The wide layout: the program and its output on the left, the picture and the cluster on the right. A lesson goes
 * above the program, and the output then moves under the picture.
 */
export function Workbench() {
  const { mode, showsProgram, showsCluster: wantsCluster } = useScreen();
  const showsCluster = useHasFeeds() || wantsCluster;
  const hasStream = useHasStream();
  const hasIterations = useHasIterations();
  const isNotebook = useIsNotebook();
  const lesson = useShownLesson();
  const movesOutput = lesson !== null && showsProgram;
  const isEnlarged = useEnlargedOutput() && showsProgram;
  const [growsLeft, growsRight] = [isEnlarged && !movesOutput, isEnlarged && movesOutput];
  const programShare = lesson ? LESSON_PERCENT : isNotebook ? NOTEBOOK_PERCENT : PROGRAM_PERCENT[mode];
  const editorShare = isNotebook ? 84 : 73;
  const pictureShare = hasStream || hasIterations ? 63 : 77;
  return (
    <Split direction="row" label={words.resizeColumns} percent={growsLeft ? ENLARGED_PERCENT : programShare}>
      {showsProgram && (
        <Split direction="column" label={words.resizeLesson} percent={isNotebook ? 33 : 45}>
          {lesson && <LessonPane origin={lesson} />}
          <Split
            direction="column"
            label={words.resizeEditor}
            percent={growsLeft ? 100 - ENLARGED_PERCENT : editorShare}
          >
            <EditorPane plain={mode === 'embed'} bar={mode === 'full'} />
            {!movesOutput && (!isNotebook || mode === 'full') && <ProgramDock />}
          </Split>
        </Split>
      )}
      <Split
        direction="column"
        label={words.resizePicture}
        percent={growsRight ? 100 - ENLARGED_PERCENT : pictureShare}
      >
        <PicturePane />
        {(movesOutput || showsCluster) && (
          <Split direction="row" label={words.resizeOutput} percent={growsRight ? ENLARGED_PERCENT : 40}>
            {movesOutput && <ProgramDock />}
            {showsCluster && <ClusterDock />}
          </Split>
        )}
      </Split>
    </Split>
  );
}
