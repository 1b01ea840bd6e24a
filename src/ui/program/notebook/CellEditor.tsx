import { useEffect, useMemo, useRef, useState, type KeyboardEvent } from 'react';
import { notebook as words } from '../../../messages/en/notebook.ts';
import { withoutMagics } from '../../../notebook/magics.ts';
import { isCode, sourceOf, type Cell } from '../../../notebook/notebook.ts';
import { tokeniseLines } from '../../../session/tokenise.ts';
import { isComposingKey } from '../../state/input-method.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { Tokens } from '../editor/HighlightedCode.tsx';
import { loadMonaco } from '../editor/load-monaco.ts';
import type { CellEditing } from '../editor/monaco/mount-cell.ts';
import { isSplitKey } from './cell-keys.ts';
import { useCellRun } from './cell-runner.ts';
import { currentNotebook, goToCell, indexOf, setSource, splitCellAt } from './notebook-store.ts';

/** A press on the text area places the cursor, and perhaps selects, before Monaco may take it over. */
function pointerReleased(input: HTMLElement): Promise<unknown> | undefined {
  return input.matches(':active')
    ? new Promise((resolve) => addEventListener('pointerup', resolve, { once: true }))
    : undefined;
}

/** A text area over a coloured copy. Only the cell that is being edited has a Monaco editor. */
export function CellEditor({ cell, usesMonaco }: { cell: Cell; usesMonaco: boolean }) {
  const { key } = cell;
  const source = sourceOf(cell);
  const language = usePlayground((playground) => playground.language);
  const run = useCellRun(key);
  const errorLine = run?.source.text === source ? run.errorLine : null;
  const host = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLTextAreaElement>(null);
  const [editing, setEditing] = useState<CellEditing | null>(null);
  const isColoured = isCode(cell);
  const lines = useMemo(
    () =>
      isColoured
        ? tokeniseLines(source, language)
        : source.split('\n').map((text) => [{ kind: 'plain' as const, text }]),
    [source, language, isColoured],
  );

  useEffect(() => {
    if (!usesMonaco) return;
    const left = new AbortController();
    Promise.all([loadMonaco(() => import('../editor/monaco/mount-cell.ts')), pointerReleased(input.current!)])
      .then(async ([{ mountCell }]) => {
        const earlierCode = currentNotebook()
          .cells.slice(0, indexOf(key))
          .filter(isCode)
          .map(sourceOf)
          .map(withoutMagics)
          .join('\n');
        const onChange = (text: string) => setSource(key, text);
        const options = { input: input.current!, language, earlierCode, onChange, onEscape: () => goToCell(key) };
        setEditing(await mountCell(host.current!, options, left.signal));
      })
      // The text area goes on working.
      .catch(console.error);
    return () => {
      left.abort();
      setEditing(null);
    };
  }, [usesMonaco, key, language]);

  function onKeyDown(event: KeyboardEvent): void {
    if (isSplitKey(event)) splitCellAt(key, editing?.cursor() ?? input.current!.selectionStart);
    else if (event.key === 'Escape' && !editing && !isComposingKey(event.nativeEvent)) goToCell(key);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div className="cell-source" onKeyDownCapture={onKeyDown}>
      <div ref={host} />
      {!editing && (
        <div className="plain-editor" data-coloured>
          <div className="plain-lines" aria-hidden>
            {lines.map((tokens, index) => (
              <div key={index} className={index + 1 === errorLine ? 'line-error' : undefined}>
                <Tokens tokens={tokens} />
              </div>
            ))}
          </div>
          <textarea
            ref={input}
            aria-label={words.source}
            tabIndex={-1}
            value={source}
            spellCheck={false}
            autoCapitalize="off"
            autoCorrect="off"
            onChange={(event) => setSource(key, event.target.value)}
          />
        </div>
      )}
    </div>
  );
}
