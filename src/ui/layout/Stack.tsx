import { EditorPane } from '../editor/EditorPane.tsx';
import { ClusterDock, ProgramDock } from './Dock.tsx';
import { PicturePane } from './PicturePane.tsx';

/** The narrow layout, for phones. */
export function Stack({ embedded }: { embedded: boolean }) {
  return (
    <div className="stack">
      <EditorPane plain bar={!embedded} />
      <ProgramDock />
      <PicturePane />
      <ClusterDock />
    </div>
  );
}
