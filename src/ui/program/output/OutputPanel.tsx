import { Maximize2, Minimize2 } from 'lucide-react';
import { useMemo } from 'react';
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
  const emptiness =
    transcript.rows.length > 0 ? 'Nothing is printed yet at this step.' : finished && 'The program printed nothing.';
  return (
    <>
      <TranscriptView label="Output" rows={rows} characters={transcript.characters} />
      {rows.length === 0 && emptiness && <p className="output-empty">{emptiness}</p>}
      <div className="output-enlarge">
        <IconButton
          size="small"
          label="Enlarge the output"
          icon={isEnlarged ? Minimize2 : Maximize2}
          aria-pressed={isEnlarged}
          onClick={() => useEnlargedOutput.setState(!isEnlarged)}
        />
      </div>
    </>
  );
}
