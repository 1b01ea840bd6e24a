import { FileText } from 'lucide-react';
import { use } from 'react';
import { COURSE } from '../../../lessons/course.ts';
import { lessons as words } from '../../../messages/en/lessons.ts';
import { siteAddress } from '../../dialogs/share/link.ts';
import { QrCode } from '../../dialogs/share/QrCode.tsx';
import { Button } from '../../kit/controls/Button.tsx';
import { Dialog } from '../../kit/controls/Dialog.tsx';
import { download } from '../files/download.ts';
import { linkTo, readLesson } from './lesson-source.ts';
import { LinkField } from './LinkField.tsx';
import { useShownLesson } from './shown-lesson.ts';

export default function ShareLessonDialog({ onClose }: { onClose(): void }) {
  const origin = useShownLesson();
  if (!origin) return null;
  const { key, title, source } = use(readLesson(origin.lesson));
  const hash = linkTo(key, origin.language);
  return (
    <Dialog title={words.shareTitle(title)} onClose={onClose}>
      <LinkField atOnce hash={hash} hint={words.linkHint} />
      {hash && <QrCode url={siteAddress() + hash} />}
      <div className="share-export">
        <Button icon={FileText} onClick={() => download(`${COURSE.has(key) ? key : 'lesson'}.md`, new Blob([source]))}>
          {words.download}
        </Button>
        <span>{words.downloadHint}</span>
      </div>
    </Dialog>
  );
}
