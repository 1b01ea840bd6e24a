import { Package } from 'lucide-react';
import { use, useEffect, useState } from 'react';
import * as v from 'valibot';
import { lessons as words } from '../../../messages/en/lessons.ts';
import { downloadPlayground } from '../../dialogs/share/download-playground.ts';
import { writeLink } from '../../dialogs/share/link.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { Field } from '../../kit/controls/Field.tsx';
import type { LessonOrigin } from '../../state/playground/address.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { preference } from '../../state/playground/preference.ts';
import { withLesson } from './carried-lesson.ts';
import { readLesson } from './lesson-source.ts';
import { LinkField } from './LinkField.tsx';
import { useShownLesson } from './shown-lesson.ts';
import { useChecked } from './use-verdicts.ts';

const ownName = preference('student', v.string(), '');

function handInOf(origin: LessonOrigin, title: string, student: string): Promise<Playground> {
  return withLesson({ ...usePlayground.getState(), name: `${student} · ${title}` }, origin, student);
}

function HandInLink({ origin, title, student }: { origin: LessonOrigin; title: string; student: string }) {
  const [hash, setHash] = useState<string | null>();
  useEffect(() => {
    let isCurrent = true;
    void handInOf(origin, title, student)
      .then(writeLink)
      .then((written) => isCurrent && setHash(written));
    return () => void (isCurrent = false);
  }, [origin, title, student]);
  return hash !== undefined && <LinkField hash={hash} hint="" />;
}

export default function HandInDialog({ onClose }: { onClose(): void }) {
  const origin = useShownLesson();
  const [typed, setTyped] = useState(ownName.read);
  const latest = useChecked((checked) => checked.latest);
  if (!origin) return null;
  const { title, editions } = use(readLesson(origin.lesson));
  const student = typed.trim();
  const failing =
    latest?.edition === editions[origin.language] ? latest?.verdicts?.flat().filter(({ passed }) => !passed).length : 0;

  function rename(name: string): void {
    setTyped(name);
    ownName.write(name);
  }

  return (
    <Dialog title={words.handInTitle(title)} onClose={onClose}>
      <Field label={words.student} hint={words.studentHint}>
        {(field) => (
          <input
            {...field}
            data-autofocus
            className="input"
            maxLength={100}
            value={typed}
            onChange={({ target }) => rename(target.value)}
          />
        )}
      </Field>
      {!!failing && (
        <p className="hint" data-tone="warning">
          {words.stillFailing(failing)}
        </p>
      )}
      <div className="share-export">
        <Button
          variant="primary"
          icon={Package}
          disabled={!student}
          onClick={() => handInOf(origin, title, student).then(downloadPlayground)}
        >
          {words.downloadHandIn}
        </Button>
        <span>{words.handInHint}</span>
      </div>
      {student && <HandInLink origin={origin} title={title} student={student} />}
    </Dialog>
  );
}
