import { useRef } from 'react';
import { editor as words } from '../../../messages/en/editor.ts';
import { onDemand } from '../../kit/controls/on-demand.tsx';
import { useLog } from '../logs/log-store.ts';
import { useIsNotebook, useProvenance } from '../../state/playground/playground-store.ts';
import { CodeEditor } from './CodeEditor.tsx';
import './editor.css';
import { EditorBar } from './EditorBar.tsx';
import { PlainEditor } from './PlainEditor.tsx';

const LogPane = onDemand(() => import('../logs/LogPane.tsx'));
const NotebookPane = onDemand(() => import('../notebook/NotebookPane.tsx'));

interface EditorPaneProps {
  /** Never loads Monaco, which is large and awkward on a touch screen. */
  plain?: boolean;
  bar?: boolean;
}

export function EditorPane({ plain = false, bar = true }: EditorPaneProps) {
  const input = useRef<HTMLTextAreaElement>(null);
  // Text typed before the first playground arrives would be replaced by it.
  const opened = useProvenance(({ opening }) => opening > 0);
  const isNotebook = useIsNotebook();
  const showsLog = useLog(({ reading, application }) => reading !== null || application !== null);
  // The editor is only hidden, so that it keeps its undo history.
  return (
    <>
      {showsLog && <LogPane />}
      <section className="editor-pane" aria-label={words.editor} hidden={showsLog}>
        {isNotebook ? (
          <NotebookPane plain={plain} bar={bar} />
        ) : (
          <>
            {bar && <EditorBar />}
            <div className="editor-body">{opened && (plain ? <PlainEditor input={input} /> : <CodeEditor />)}</div>
          </>
        )}
      </section>
    </>
  );
}
