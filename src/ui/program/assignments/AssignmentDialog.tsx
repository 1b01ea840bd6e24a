import { useRef } from 'react';
import { isLessonText } from '../../../lessons/assignment/draft.ts';
import { assignments as words } from '../../../messages/en/assignments.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Notices } from '../../frame/notices/Notices.tsx';
import './assignments.css';
import { TABS, useTeachersTab, type Tab } from './draft-store.ts';
import { GiveOut } from './GiveOut.tsx';
import { Marking } from './marking/Marking.tsx';
import { useDraft } from './use-draft.ts';
import { Write } from './Write.tsx';

const close = (): void => useTeachersTab.setState({ tab: null });

function selectLine(input: HTMLTextAreaElement, line = 1): void {
  const lines = input.value.split('\n', line);
  const end = lines.join('\n').length;
  // Focusing scrolls to a caret, but not to a selection.
  input.setSelectionRange(end, end);
  input.focus();
  input.setSelectionRange(end - lines.at(-1)!.length, end);
}

/** The teacher's three steps, for the playground on screen. */
export default function AssignmentDialog({ tab }: { tab: Tab }) {
  const { draft, copy, mistake, isCurrent } = useDraft();
  const text = useRef<HTMLTextAreaElement>(null);
  const sound = isCurrent && mistake === null ? copy : null;
  const tabs = TABS.map((own, at) => (
    <Button key={own} aria-pressed={own === tab} onClick={() => useTeachersTab.setState({ tab: own })}>
      {`${at + 1}. ${words[own]}`}
    </Button>
  ));
  return (
    <Dialog wide title={copy?.lesson.title ?? draft.name} actions={tabs} onClose={close}>
      <div className="assignment">
        <Notices />
        {tab === 'write' && <Write draft={draft} lesson={copy?.lesson} input={text} />}
        {tab === 'giveOut' && sound && <GiveOut draft={draft} copy={sound} onLeave={close} />}
        {tab === 'mark' && sound && <Marking draft={draft} lesson={sound.lesson} />}
        {mistake && (
          <p className="callout" role="alert" data-tone="danger">
            {mistake.text}{' '}
            {tab === 'write' && isLessonText(draft.cells) && (
              <Button size="small" onClick={() => selectLine(text.current!, mistake.line)}>
                {words.showLine}
              </Button>
            )}
          </p>
        )}
      </div>
    </Dialog>
  );
}
