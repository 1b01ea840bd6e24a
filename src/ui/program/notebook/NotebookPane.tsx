import { ChevronsUp, Eraser, Plus, RotateCcw } from 'lucide-react';
import { useEffect } from 'react';
import { notebook as words } from '../../../messages/en/notebook.ts';
import { newCell, withoutOutputs } from '../../../notebook/notebook.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { editPlayground, usePlayground, useProvenance } from '../../state/playground/playground-store.ts';
import { AssignmentButton } from '../assignments/AssignmentButton.tsx';
import { EditorBar } from '../editor/EditorBar.tsx';
import { restart, runCells } from './cell-runner.ts';
import { CellView } from './CellView.tsx';
import { useFollowingPicture } from './following-picture.ts';
import { currentNotebook, indexOf, insertCell, usePlace } from './notebook-store.ts';
import './notebook.css';

function NotebookControls() {
  const chosen = usePlace((place) => place.chosen);
  const runAbove = () => runCells(currentNotebook().cells.slice(0, Math.max(0, indexOf(chosen!))));
  const clear = () => editPlayground({ notebook: withoutOutputs(currentNotebook()) });
  return (
    <>
      <AssignmentButton />
      <Button variant="quiet" size="small" icon={ChevronsUp} disabled={chosen === null} onClick={runAbove}>
        {words.runAbove}
      </Button>
      <IconButton size="small" label={words.restartHint} icon={RotateCcw} onClick={restart} />
      <IconButton size="small" label={words.clearOutputs} icon={Eraser} onClick={clear} />
    </>
  );
}

export default function NotebookPane({ plain, bar }: { plain: boolean; bar: boolean }) {
  const cells = usePlayground((playground) => playground.notebook?.cells) ?? [];
  const opening = useProvenance((provenance) => provenance.opening);
  useEffect(() => usePlace.setState({ chosen: null, pictured: null, isEditing: false, deleted: [] }), [opening]);
  useFollowingPicture();
  const add = (type: string) => insertCell(cells.length, newCell(type), true);
  return (
    <>
      {bar && (
        <EditorBar>
          <NotebookControls />
        </EditorBar>
      )}
      <div key={opening} className="notebook">
        {cells.map((cell, index) => (
          <CellView key={cell.key} cell={cell} index={index} plain={plain} />
        ))}
        <div className="notebook-end">
          <Button size="small" icon={Plus} aria-label={words.addCode} onClick={() => add('code')}>
            {words.code}
          </Button>
          <Button size="small" icon={Plus} aria-label={words.addText} onClick={() => add('markdown')}>
            {words.text}
          </Button>
        </div>
      </div>
    </>
  );
}
