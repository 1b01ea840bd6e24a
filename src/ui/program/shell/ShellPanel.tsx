import { useRef, type KeyboardEvent } from 'react';
import { output as words } from '../../../messages/en/output.ts';
import { isComposingKey } from '../../state/input-method.ts';
import { TranscriptRow } from '../output/TranscriptRow.tsx';
import { TranscriptView } from '../output/TranscriptView.tsx';
import { LANGUAGES } from '../../state/playground/languages.ts';
import { useRun } from '../../state/run/run-store.ts';
import { needsMoreLines, nextIndent } from '../../../session/entry-syntax.ts';
import { submitDraft, useShell } from './shell-store.ts';

function Prompt() {
  const language = useRun((run) => run.language);
  const draft = useShell((shell) => shell.draft);
  const first = useShell(({ transcript }) => transcript.rows.length === 0);
  /** How far back in the history the prompt is, and what had been typed before going there. */
  const recall = useRef({ back: 0, typed: '' });

  function recallEntry(by: number): void {
    const { history } = useShell.getState();
    const back = Math.max(0, Math.min(history.length, recall.current.back + by));
    const typed = recall.current.back === 0 ? draft : recall.current.typed;
    recall.current = { back, typed };
    useShell.setState({ draft: back === 0 ? typed : history[history.length - back] });
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const { key, shiftKey, ctrlKey, metaKey, currentTarget: input } = event;
    if (isComposingKey(event.nativeEvent)) return;
    const before = draft.slice(0, input.selectionStart);
    if (key === 'Enter' && !ctrlKey && !metaKey && (shiftKey || needsMoreLines(draft, language))) {
      input.setRangeText(`\n${nextIndent(before, language)}`, input.selectionStart, input.selectionEnd, 'end');
      useShell.setState({ draft: input.value });
    } else if (key === 'Enter') {
      recall.current.back = 0;
      submitDraft();
    } else if (key === 'ArrowUp' && !before.includes('\n')) {
      recallEntry(1);
    } else if (key === 'ArrowDown' && !draft.includes('\n', input.selectionEnd)) {
      recallEntry(-1);
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <label className="shell-entry" data-own-shortcuts>
      <span className="shell-prompt">{LANGUAGES[language].shellPrompt}</span>
      <textarea
        aria-label={words.prompt}
        rows={draft.split('\n').length}
        value={draft}
        placeholder={first ? words.promptHint : undefined}
        spellCheck={false}
        autoCapitalize="off"
        autoCorrect="off"
        onChange={(event) => useShell.setState({ draft: event.target.value })}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}

export default function ShellPanel() {
  const { rows, characters } = useShell((shell) => shell.transcript);
  const waiting = useShell((shell) => shell.waiting);
  return (
    <TranscriptView label={words.shell} rows={rows} characters={characters}>
      {waiting.map((code, index) => (
        <TranscriptRow key={index} row={{ kind: 'entry', code }} />
      ))}
      <Prompt />
    </TranscriptView>
  );
}
