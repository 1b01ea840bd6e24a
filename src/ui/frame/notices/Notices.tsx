import { Info, TriangleAlert, X } from 'lucide-react';
import { frame as words } from '../../../messages/en/frame.ts';
import { Button, IconButton } from '../../kit/controls/Button.tsx';
import { dismissNotice, useNotices } from './notice-store.ts';

export function Notices() {
  const notices = useNotices((state) => state.notices);
  return notices.map(({ topic, tone, message, action }) => (
    <div key={topic} className="notice" data-tone={tone} role="alert">
      {tone === 'accent' ? <Info aria-hidden /> : <TriangleAlert aria-hidden />}
      <p>{message}</p>
      {action && (
        <Button size="small" onClick={action.perform}>
          {action.label}
        </Button>
      )}
      <IconButton size="small" label={words.dismiss} icon={X} onClick={() => dismissNotice(topic)} />
    </div>
  ));
}
