import { Maximize2, Minimize2 } from 'lucide-react';
import { useMemo } from 'react';
import { output as words } from '../../../messages/en/output.ts';
import { useEnlargedOutput } from '../../frame/layout/dock-store.ts';
import { IconButton } from '../../kit/controls/Button.tsx';
import { useMoment } from '../../picture/replay-store.ts';
import { useRun } from '../../state/run/run-store.ts';
import { useOutput } from './output-store.ts';
import { rowsBy } from './transcript.ts';
import { TranscriptView } from './TranscriptView.tsx';

export function OutputPanel() {
  const transcript = useOutput();
  const now = useMoment();
  const rows = useMemo(() => rowsBy(transcript, now), [transcript, now]);
  const finished = useRun(({ status }) => status === 'finished');
  const isEnlarged = useEnlargedOutput();
  const emptiness = transcript.rows.length > 0 ? words.notYet : finished && words.nothing;
  return (
    <>
      <TranscriptView label={words.output} rows={rows} characters={transcript.characters} />
      {rows.length === 0 && emptiness && <p className="output-empty">{emptiness}</p>}
      <div className="output-enlarge">
        <IconButton
          size="small"
          label={words.enlarge}
          icon={isEnlarged ? Minimize2 : Maximize2}
          aria-pressed={isEnlarged}
          onClick={() => useEnlargedOutput.setState(!isEnlarged)}
        />
      </div>
    </>
  );
}
