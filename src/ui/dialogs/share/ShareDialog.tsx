import { FileCode, Package, Server } from 'lucide-react';
import { useEffect, useState } from 'react';
import { formatCount } from '../../../trace/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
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
      <CopyField atOnce label="Link" text={url} hint="It holds the code, settings and files. Nothing is uploaded." />
      {currentStep !== undefined && (
        <label className="switch">
          <input type="checkbox" role="switch" checked={atStep} onChange={({ target }) => setAtStep(target.checked)} />
          Open at the current step
        </label>
      )}
      <CopyField
        label="Embed"
        text={embedSnippet(withView(link, { step, embed: true }), title)}
        hint="HTML for a course page or slides: a compact view that runs and can be edited."
      />
      <QrCode url={url} />
    </>
  );
}

export default function ShareDialog({ onClose }: { onClose(): void }) {
  const playground = usePlayground();
  /** Undefined while it is being packed, and null where it is too long. */
  const [hash, setHash] = useState<string | null>();
  useEffect(() => void writeLink(playground).then(setHash), [playground]);
  if (hash === undefined) return null;
  const runsOnSpark = playground.language !== 'typescript';

  return (
    <Dialog title={`Share “${playground.name}”`} onClose={onClose}>
      {hash === null ? (
        <p className="share-too-long" data-tone="warning">
          This playground is too large for a link, which is kept to{' '}
          {formatCount(PLAYGROUND_LIMITS.sharedLinkCharacters)} characters so that mail and chat do not cut it. Send the
          playground file instead: dropping it on this page opens it.
        </p>
      ) : (
        <Links link={siteAddress() + hash} title={playground.name} />
      )}
      <div className="field-row">
        <Button
          variant={hash === null ? 'primary' : 'plain'}
          icon={Package}
          onClick={() => downloadPlayground(playground)}
        >
          Download playground file
        </Button>
        <Button icon={FileCode} onClick={() => downloadCode(playground)}>
          Download {playground.notebook ? 'notebook' : 'code'} ({codeExtension(playground)})
        </Button>
      </div>
      <div className="share-export">
        <Button icon={Server} disabled={!runsOnSpark} onClick={() => downloadForSpark(playground)}>
          Export for Spark
        </Button>
        <span>
          {runsOnSpark
            ? 'The program, its data and its spark-submit line.'
            : 'Spark runs Python and Scala programs, not TypeScript.'}
        </span>
      </div>
    </Dialog>
  );
}
