import { Info } from 'lucide-react';
import type { CSSProperties } from 'react';
import type { ProgramError, Site } from '../../../engine/events/schema.ts';
import { common } from '../../../messages/en/common.ts';
import { output as words } from '../../../messages/en/output.ts';
import { say, sayPhrased } from '../../../messages/say.ts';
import { formatSite, programLine } from '../../../trace/wording.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { HighlightedCode } from '../editor/HighlightedCode.tsx';
import { revealLine } from '../editor/reveal-line.ts';
import { LANGUAGES } from '../../state/playground/languages.ts';
import { useRun } from '../../state/run/run-store.ts';
import { executorColour } from '../../kit/theme/executor-colour.ts';
import { clip, isAligned, type OutputRow, type TextRow } from './transcript.ts';

/** Spark pads these as two columns each. */
const WIDE =
  /([\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]+)/;

function SiteLink({ site }: { site: Site | null }) {
  const within = useProgress(({ sources }) => (site ? sources.get(site.source) : undefined));
  if (!site) return null;
  if (programLine(site) === null) return <span className="site">{formatSite({ ...site, within })}</span>;
  return (
    <button type="button" className="site" title={words.reveal} onClick={() => revealLine(site.line)}>
      {common.line(site.line)}
    </button>
  );
}

function ErrorCard({ error }: { error: ProgramError }) {
  const { name, site, column, task, stack } = error;
  return (
    <div className="error-card" data-tone="danger">
      <div className="error-title">
        <strong>{name}</strong> <SiteLink site={site} />
        {column !== undefined && <span className="site">{words.column(column)}</span>}
      </div>
      <pre>{clip(sayPhrased(error))}</pre>
      {task && (
        <p>
          {words.failedTask(task.partition, task.stage, task.executor, task.attempts)}
          {task.record !== undefined && (
            <>
              {words.atRecord} <code>{task.record}</code>
            </>
          )}
        </p>
      )}
      {stack && (
        <details>
          <summary>{common.trace}</summary>
          <pre>{clip(stack)}</pre>
        </details>
      )}
    </div>
  );
}

/** The executor's label is drawn by CSS, so that copied text is exactly what was printed. */
function PrintedLine({ row: { stream, executor, text } }: { row: TextRow }) {
  const aligned = isAligned(text);
  const label = executor !== null && {
    'data-executor': executor,
    title: words.printedBy(executor),
    style: { '--executor': executorColour(executor) } as CSSProperties,
  };
  return (
    <div className="printed" data-stream={stream} data-aligned={aligned || undefined} {...label}>
      {aligned
        ? text.split(WIDE).map((part, at) =>
            at % 2 === 0 ? (
              part
            ) : (
              <span key={at} className="wide">
                {part}
              </span>
            ),
          )
        : text}
    </div>
  );
}

function ShellEntry({ code }: { code: string }) {
  const language = useRun((run) => run.language);
  return (
    <div className="shell-entry">
      <span className="shell-prompt">{LANGUAGES[language].shellPrompt}</span>
      <span>
        <HighlightedCode code={code} language={language} />
      </span>
    </div>
  );
}

export function TranscriptRow({ row }: { row: OutputRow }) {
  switch (row.kind) {
    case 'text':
      return <PrintedLine row={row} />;
    case 'notice':
      return (
        <div className="run-notice" data-tone="accent">
          <Info aria-hidden />
          <span>
            {say(row.message)} <SiteLink site={row.site} />
          </span>
        </div>
      );
    case 'figure':
      return <img className="figure" src={row.address} alt={words.figure} />;
    case 'error':
      return <ErrorCard error={row.error} />;
    case 'entry':
      return <ShellEntry code={row.code} />;
    case 'value':
      return <div className="shell-value">{row.text}</div>;
  }
}
