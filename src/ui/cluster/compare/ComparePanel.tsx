import './compare.css';
import { Pin, PinOff, Rows2 } from 'lucide-react';
import { useState } from 'react';
import { create } from 'zustand';
import { comparing as words } from '../../../messages/en/comparing.ts';
import { summarizeRun, type RunSummary } from '../../../trace/index.ts';
import { formatBytes, formatCount } from '../../../trace/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { goToStep } from '../../picture/replay-store.ts';
import { useTrace } from '../../picture/trace-store.ts';
import { clearSelection } from '../../picture/view-store.ts';
import { usePlayground } from '../../state/playground/playground-store.ts';
import { useProgress } from '../../state/run/progress-store.ts';
import { useRun } from '../../state/run/run-store.ts';
import { BothRuns } from './BothRuns.tsx';
import { absentFrom, captureRun, type ComparedRun } from './compared-run.ts';

interface Measure {
  key: keyof RunSummary;
  title: string;
  format?(value: number): string;
  /** Unset where neither more nor less is better by itself. */
  isCost?: boolean;
}

const measures = (): Measure[] => [
  { key: 'jobs', title: words.jobs, isCost: true },
  { key: 'stages', title: words.stages, isCost: true },
  { key: 'tasks', title: words.tasks, isCost: true },
  { key: 'failedTasks', title: words.failedTasks, isCost: true },
  { key: 'recordsShuffled', title: words.recordsShuffled, isCost: true },
  { key: 'bytesShuffled', title: words.bytesShuffled, format: formatBytes, isCost: true },
  { key: 'recomputations', title: words.recomputations, isCost: true },
  { key: 'cacheHits', title: words.cacheHits },
];
const MOST_CHANGED_LINES = 6;

/** It outlives runs and playgrounds, so that any two programs can be compared. */
const usePinned = create<{ pinned: ComparedRun | null }>(() => ({ pinned: null }));

export default function ComparePanel() {
  const { pinned } = usePinned();
  const { trace, stale } = useTrace();
  const running = useRun((run) => run.status === 'running');
  const code = useProgress((progress) => progress.code);
  const name = usePlayground((playground) => playground.name);
  const summary = summarizeRun(trace);
  const isComplete = !running && !stale && summary.jobs > 0;
  const [showsBoth, setShowsBoth] = useState(false);

  function showBoth(): void {
    goToStep(null);
    clearSelection();
    setShowsBoth(true);
  }

  return (
    <div className="panel">
      <table className="facts comparison" aria-label={words.comparison}>
        <thead>
          <tr>
            <th>{words.run}</th>
            {measures().map(({ key, title }) => (
              <th key={key}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {pinned && <Figures title={words.pinned} summary={pinned.summary} other={summary} />}
          <Figures
            title={stale ? words.earlierRun : words.thisRun}
            summary={summary}
            other={pinned?.summary}
            showsChange
          />
        </tbody>
      </table>
      <div className="panel-bar">
        <Button
          size="small"
          icon={Pin}
          disabled={!isComplete}
          onClick={() => usePinned.setState({ pinned: captureRun() })}
        >
          {words.pin}
        </Button>
        {pinned && (
          <Button size="small" icon={PinOff} onClick={() => usePinned.setState({ pinned: null })}>
            {words.unpin}
          </Button>
        )}
        {pinned && (
          <Button
            size="small"
            variant="primary"
            icon={Rows2}
            aria-haspopup="dialog"
            disabled={!isComplete}
            onClick={showBoth}
          >
            {words.showBoth}
          </Button>
        )}
        {!pinned && <span className="muted">{words.hint}</span>}
        {pinned && pinned.name !== name && <span className="muted">{words.pinnedProgram(pinned.name)}</span>}
      </div>
      {pinned && showsBoth && <BothRuns pinned={pinned} onClose={() => setShowsBoth(false)} />}
      {pinned?.name === name && (
        <>
          <LinesOnlyIn title={words.pinned} code={pinned.code} other={code} />
          <LinesOnlyIn title={words.thisRun} code={code} other={pinned.code} />
        </>
      )}
    </div>
  );
}

function Figures({
  title,
  summary,
  other,
  showsChange,
}: {
  title: string;
  summary: RunSummary;
  other?: RunSummary;
  showsChange?: boolean;
}) {
  return (
    <tr>
      <th scope="row">{title}</th>
      {measures().map(({ key, format = formatCount, isCost }) => {
        const change = showsChange && other ? summary[key] - other[key] : 0;
        return (
          <td key={key}>
            {format(summary[key])}{' '}
            {change !== 0 && (
              <span className="badge" data-tone={isCost ? (change < 0 ? 'success' : 'warning') : 'neutral'}>
                {(change < 0 ? '−' : '+') + format(Math.abs(change))}
              </span>
            )}
            {other && (
              <span
                className="comparison-bar"
                style={{ width: `${(100 * summary[key]) / Math.max(1, summary[key], other[key])}%` }}
              />
            )}
          </td>
        );
      })}
    </tr>
  );
}

function LinesOnlyIn({ title, code, other }: { title: string; code: string; other: string }) {
  const own = code
    .split('\n')
    .filter(absentFrom(other))
    .map((line) => line.trim());
  if (own.length === 0) return null;
  return (
    <div className="changed-lines">
      <span className="muted">{words.only(title)}</span>
      <code>{[...own.slice(0, MOST_CHANGED_LINES), ...(own.length > MOST_CHANGED_LINES ? ['…'] : [])].join('\n')}</code>
    </div>
  );
}
