import { FileText } from 'lucide-react';
import { use } from 'react';
import { COURSE } from '../../../lessons/course.ts';
import { formatCount } from '../../../trace/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { download } from '../files/download.ts';
import { PLAYGROUND_LIMITS } from '../../state/playground/limits.ts';
import { CopyField } from '../../dialogs/share/CopyField.tsx';
import { siteAddress } from '../../dialogs/share/link.ts';
import { QrCode } from '../../dialogs/share/QrCode.tsx';
import '../../dialogs/share/share.css';
import { readLesson } from './lesson-source.ts';
import { useShownLesson } from './shown-lesson.ts';

export default function ShareLessonDialog({ onClose }: { onClose(): void }) {
  const origin = useShownLesson();
  if (!origin) return null;
  const { key, title, source } = use(readLesson(origin.lesson));
  const hash = `#lesson=${key}&lang=${origin.language}`;
  const { sharedLinkCharacters } = PLAYGROUND_LIMITS;
  return (
    <Dialog title={`Share the lesson “${title}”`} onClose={onClose}>
      {hash.length > sharedLinkCharacters ? (
        <p className="share-too-long" data-tone="warning">
          This lesson is too large for a link, which is kept to {formatCount(sharedLinkCharacters)} characters so that
          mail and chat do not cut it. Send its file instead.
        </p>
      ) : (
        <>
          <CopyField
            atOnce
            label="Link"
            text={siteAddress() + hash}
            hint="It opens the lesson at its start, without your answers or your code."
          />
          <QrCode url={siteAddress() + hash} />
        </>
      )}
      <div className="share-export">
        <Button icon={FileText} onClick={() => download(`${COURSE.has(key) ? key : 'lesson'}.md`, new Blob([source]))}>
          Download lesson file
        </Button>
        <span>Edit it to make your own, then open it from Lessons.</span>
      </div>
    </Dialog>
  );
}
