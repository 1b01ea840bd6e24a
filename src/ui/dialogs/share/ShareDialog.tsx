import { FileCode, Package, Server } from 'lucide-react';
import { useEffect, useState } from 'react';
import { sharing as words } from '../../../messages/en/sharing.ts';
import { teachers } from '../../../messages/en/teachers.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { holdsSolutions } from '../../program/assignments/draft-store.ts';
import { useShownLesson } from '../../program/lessons/shown-lesson.ts';
import type { LessonOrigin } from '../../state/playground/address.ts';
import type { Playground } from '../../state/playground/playground.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { stepOnScreen } from '../../frame/present/linked-step.ts';
import { CopyField } from './CopyField.tsx';
import { downloadForSpark } from './download-for-spark.ts';
import { codeExtension, downloadCode, downloadPlayground } from './download-playground.ts';
import { embedSnippet } from './embed-snippet.ts';
import { siteAddress, withView, writeLink } from './link.ts';
import { QrCode } from './QrCode.tsx';
import './share.css';

function Links({ link, title }: { link: string; title: string }) {
  const [currentStep] = useState(stepOnScreen);
  const [atStep, setAtStep] = useState(true);
  const step = atStep ? currentStep : undefined;
  const url = withView(link, { step });
  return (
    <>
      <CopyField atOnce label={words.link} text={url} hint={words.linkHint} />
      {currentStep !== undefined && (
        <label className="switch">
          <input type="checkbox" role="switch" checked={atStep} onChange={({ target }) => setAtStep(target.checked)} />
          {words.atStep}
        </label>
      )}
      <CopyField
        label={words.embed}
        text={embedSnippet(withView(link, { step, embed: true }), title)}
        hint={words.embedHint}
      />
      <QrCode url={url} />
    </>
  );
}

interface Packed {
  shared: Playground;
  /** Null where it is too long. */
  hash: string | null;
}

async function pack(playground: Playground, lesson: LessonOrigin | null): Promise<Packed> {
  const shared = lesson
    ? await (await import('../../program/lessons/carried-lesson.ts')).withLesson(playground, lesson)
    : playground;
  return { shared, hash: await writeLink(shared) };
}

export default function ShareDialog({ onClose }: { onClose(): void }) {
  const playground = usePlayground();
  const lesson = useShownLesson();
  const [packed, setPacked] = useState<Packed>();
  useEffect(() => void pack(playground, lesson).then(setPacked), [playground, lesson]);
  if (!packed) return null;
  const { shared, hash } = packed;
  const runsOnSpark = playground.language !== 'typescript';

  return (
    <Dialog title={words.title(playground.name)} onClose={onClose}>
      {!lesson && holdsSolutions(playground.notebook) && (
        <p className="share-too-long" data-tone="warning">
          {teachers.holdsSolutions}
        </p>
      )}
      {hash === null ? (
        <p className="share-too-long" data-tone="warning">
          {words.tooLarge(PLAYGROUND_LIMITS.sharedLinkCharacters)}
        </p>
      ) : (
        <Links link={siteAddress() + hash} title={playground.name} />
      )}
      <div className="field-row">
        <Button variant={hash === null ? 'primary' : 'plain'} icon={Package} onClick={() => downloadPlayground(shared)}>
          {words.downloadPlayground}
        </Button>
        <Button icon={FileCode} onClick={() => downloadCode(playground)}>
          {(playground.notebook ? words.downloadNotebook : words.downloadCode)(codeExtension(playground))}
        </Button>
      </div>
      <div className="share-export">
        <Button icon={Server} disabled={!runsOnSpark} onClick={() => downloadForSpark(playground)}>
          {words.exportForSpark}
        </Button>
        <span>{runsOnSpark ? words.exportHint : words.notForSpark}</span>
      </div>
    </Dialog>
  );
}
