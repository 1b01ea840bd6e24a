import { useRun } from '../../state/run/run-store.ts';
import { useOutput } from './output-store.ts';
import { TranscriptView } from './TranscriptView.tsx';

export function OutputPanel() {
  const { rows, characters } = useOutput();
  const finished = useRun(({ status }) => status === 'finished');
  return (
    <>
      <TranscriptView label="Output" rows={rows} characters={characters} />
      {finished && rows.length === 0 && <p className="output-empty">The program printed nothing.</p>}
    </>
  );
}
