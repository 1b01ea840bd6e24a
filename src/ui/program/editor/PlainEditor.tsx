import { useEffect, useMemo, type RefObject } from 'react';
import { PROGRAM_ID } from '../../../engine/events/sources.ts';
import { editor as words } from '../../../messages/en/editor.ts';
import { useEditorLink } from '../../picture/editor-link.ts';
import { editPlayground, usePlayground } from '../../state/playground/playground-store.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { Tokens } from './HighlightedCode.tsx';
import { onRevealLine } from './reveal-line.ts';
import { tokeniseLines } from '../../../session/tokenise.ts';

/** A longer program is shown without colours and line numbers, which would slow typing. */
const MOST_COLOURED_CHARACTERS = 30_000;

function ColouredLines({ code }: { code: string }) {
  const language = usePlayground((playground) => playground.language);
  const lines = useMemo(() => tokeniseLines(code, language), [code, language]);
  const markedLine = useEditorLink((link) => link.highlightedLine ?? link.stepLine);
  const notes = useEditorLink((link) => link.lineNotes);
  const asRun = useProgress((progress) => progress.code === code);
  const errorSite = useProgress(({ error }) => error?.site);
  const noteOf = new Map(asRun ? notes.map(({ line, text }) => [line, text]) : []);
  const errorLine = asRun && errorSite?.source === PROGRAM_ID ? errorSite.line : null;
  return (
    <div className="plain-lines" aria-hidden>
      {lines.map((tokens, index) => (
        <div
          key={index}
          className={index + 1 === errorLine ? 'line-error' : index + 1 === markedLine ? 'line-marked' : undefined}
        >
          <Tokens tokens={tokens} />
          {noteOf.has(index + 1) && <span className="line-note">{noteOf.get(index + 1)}</span>}
        </div>
      ))}
    </div>
  );
}

/** A text area over a coloured copy of its text. It is the editor until Monaco has loaded, and on small screens. */
export function PlainEditor({ input }: { input: RefObject<HTMLTextAreaElement | null> }) {
  const code = usePlayground((playground) => playground.code);
  const coloured = code.length <= MOST_COLOURED_CHARACTERS;

  useEffect(
    () =>
      onRevealLine((line) => {
        const textarea = input.current!;
        const start = textarea.value.split('\n', line - 1).reduce((offset, text) => offset + text.length + 1, 0);
        textarea.setSelectionRange(start, start);
        textarea.focus();
        textarea.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: 'center' });
      }),
    [input],
  );

  return (
    <div className="plain-editor" data-coloured={coloured}>
      <div>
        {coloured && <ColouredLines code={code} />}
        <textarea
          ref={input}
          aria-label={words.program}
          value={code}
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          onChange={(event) => editPlayground({ code: event.target.value })}
          onSelect={({ currentTarget: { value, selectionStart } }) =>
            useEditorLink.setState({ cursorLine: value.slice(0, selectionStart).split('\n').length })
          }
          onBlur={() => useEditorLink.setState({ cursorLine: null })}
        />
      </div>
    </div>
  );
}
