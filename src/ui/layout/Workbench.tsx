import { Group, Panel, Separator } from 'react-resizable-panels';
import { EditorPane } from '../editor/EditorPane.tsx';
import { Dock } from './Dock.tsx';
import { PANELS } from './panels.ts';
import { PicturePane } from './PicturePane.tsx';

const programPanels = PANELS.filter(({ dock }) => dock === 'program');
const clusterPanels = PANELS.filter(({ dock }) => dock === 'cluster');

/** The wide layout: the program and its output on the left, the picture and the cluster on the right. */
export function Workbench() {
  return (
    <Group orientation="horizontal">
      <Panel defaultSize="35%" minSize="15%" collapsible>
        <Group orientation="vertical">
          <Panel minSize="15%">
            <EditorPane />
          </Panel>
          <Separator className="separator" aria-label="Resize the editor" />
          <Panel defaultSize="28%" minSize={38}>
            <Dock label="Program panels" panels={programPanels} />
          </Panel>
        </Group>
      </Panel>
      <Separator className="separator" aria-label="Resize the columns" />
      <Panel minSize="25%">
        <Group orientation="vertical">
          <Panel minSize="15%">
            <PicturePane />
          </Panel>
          <Separator className="separator" aria-label="Resize the picture" />
          <Panel defaultSize="28%" minSize={38}>
            <Dock label="Cluster panels" panels={clusterPanels} />
          </Panel>
        </Group>
      </Panel>
    </Group>
  );
}
