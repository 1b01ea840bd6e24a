import { EditorPane } from '../editor/EditorPane.tsx';
import { ClusterDock, ProgramDock } from './Dock.tsx';
import { PicturePane } from './PicturePane.tsx';

/** The narrow layout, for phones. In another site's page it leads with the picture, which is what was embedded. */
export function Stack({ embedded }: { embedded: boolean }) {
  return (
    <div className="stack">
      {embedded && <PicturePane />}
      <EditorPane plain bar={!embedded} />
      <ProgramDock />
      {!embedded && <PicturePane />}
      {!embedded && <ClusterDock />}
    </div>
  );
}
