import { Info, X } from 'lucide-react';
import { baseName } from '../../../engine/files/paths.ts';
import type { SparkApplication } from '../../../logs/log-sink.ts';
import { logPane as words } from '../../../messages/en/logPane.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { clearRun } from '../../state/run/run-control.ts';
import { useLog, type LogState } from './log-store.ts';
import './logs.css';

function ReadingProgress({ name, fraction, cancel }: NonNullable<LogState['reading']>) {
  return (
    <>
      <header>
        <h2>{words.reading}</h2>
        <Button size="small" icon={X} onClick={cancel}>
          {words.cancel}
        </Button>
      </header>
      <label>
        {name}
        <progress value={fraction || undefined} />
      </label>
    </>
  );
}

function About({ application, notes }: { application: SparkApplication; notes: string[] }) {
  const { name, id, version, master, program } = application;
  const facts = {
    [words.application]: id,
    Spark: version,
    Master: master,
    [words.linesOf]: program && baseName(program),
  };
  return (
    <>
      <header>
        <h2>{name || words.eventLog}</h2>
        <Button size="small" icon={X} onClick={() => clearRun('idle')}>
          {words.close}
        </Button>
      </header>
      <dl>
        {Object.entries(facts).map(
          ([term, fact]) =>
            fact && (
              <div key={term}>
                <dt>{term}</dt>
                <dd>{fact}</dd>
              </div>
            ),
        )}
      </dl>
      <p className="log-caveat" data-tone="accent">
        <Info aria-hidden />
        {words.noRecords}
      </p>
      <ul>
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
    </>
  );
}

/** Covers the editor while a log is read, and while the picture is of one. */
export default function LogPane() {
  const { reading, application, notes } = useLog();
  return (
    <section className="log-pane" aria-label={words.eventLog} tabIndex={0}>
      {reading ? <ReadingProgress {...reading} /> : application && <About application={application} notes={notes} />}
    </section>
  );
}
