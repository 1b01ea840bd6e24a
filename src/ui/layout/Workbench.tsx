import { Group, Panel, Separator } from 'react-resizable-panels';
import { EditorPane } from '../editor/EditorPane.tsx';
import { useView } from '../present/view-store.ts';
import { ClusterDock, ProgramDock } from './Dock.tsx';
import { PicturePane } from './PicturePane.tsx';

/** A dock can shrink to its tabs. */
const DOCK_MIN_SIZE = '2.375rem';

/** The wide layout: the program and its output on the left, the picture and the cluster on the right. */
export function Workbench() {
  const { mode, showsProgram, showsCluster } = useView();
  return (
    <Group orientation="horizontal">
      {showsProgram && (
        <>
          <Panel id="program" defaultSize={mode === 'full' ? '37%' : '42%'} minSize="15%">
            <Group orientation="vertical">
              <Panel id="editor" minSize="15%">
                <EditorPane plain={mode === 'embed'} bar={mode === 'full'} />
              </Panel>
              <Separator className="separator" aria-label="Resize the editor" />
              <Panel id="program-dock" defaultSize="28%" minSize={DOCK_MIN_SIZE}>
                <ProgramDock />
              </Panel>
            </Group>
          </Panel>
          <Separator className="separator" aria-label="Resize the columns" />
        </>
      )}
      <Panel id="cluster" minSize="25%">
        <Group orientation="vertical">
          <Panel id="picture" minSize="15%">
            <PicturePane />
          </Panel>
          {showsCluster && (
            <>
              <Separator className="separator" aria-label="Resize the picture" />
              <Panel id="cluster-dock" defaultSize="28%" minSize={DOCK_MIN_SIZE}>
                <ClusterDock />
              </Panel>
            </>
          )}
        </Group>
      </Panel>
    </Group>
  );
}
