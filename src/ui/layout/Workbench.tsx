import { EditorPane } from '../editor/EditorPane.tsx';
import { useHasIterations } from '../iterations/iterations-tab.ts';
import { useView } from '../present/view-store.ts';
import { ClusterDock, ProgramDock } from './Dock.tsx';
import { PicturePane } from './PicturePane.tsx';
import { Split } from './Split.tsx';

/** Each leaves room for about 48 characters of code on a usual screen. */
const PROGRAM_PERCENT = { full: 36, present: 41, embed: 44 };

/** The wide layout: the program and its output on the left, the picture and the cluster on the right. */
export function Workbench() {
  const { mode, showsProgram, showsCluster } = useView();
  const hasIterations = useHasIterations();
  return (
    <Split direction="row" label="Resize the columns" percent={PROGRAM_PERCENT[mode]}>
      {showsProgram && (
        <Split direction="column" label="Resize the editor" percent={73}>
          <EditorPane plain={mode === 'embed'} bar={mode === 'full'} />
          <ProgramDock />
        </Split>
      )}
      <Split direction="column" label="Resize the picture" percent={hasIterations ? 52 : 73}>
        <PicturePane />
        {showsCluster && <ClusterDock />}
      </Split>
    </Split>
  );
}
