import type { StreamInfo } from '../../../engine/events/stream-schema.ts';
import { streamPanel as words } from '../../../messages/en/streamPanel.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { StreamRun } from '../../../trace/model/libraries.ts';
import { lastSlide, resultOf, tableOf } from '../../../trace/stream-view.ts';
import { formatDuration, shorten } from '../../../trace/wording.ts';
import { Button } from '../../kit/controls/Button.tsx';
import { useRun } from '../../state/run/run-store.ts';
import { steer } from './feed-store.ts';

const MOST_ROWS = 100;

interface TableProps {
  application: TracedApplication;
  run: StreamRun;
  stream: StreamInfo;
  batch: number;
}

function describe({ window, slide, incremental }: StreamInfo, intervalMs: number): string {
  if (window === undefined) return words.carried;
  const size = incremental ? words.windowSizeByInverse : words.windowSize;
  return size(formatDuration(window * intervalMs), formatDuration(slide * intervalMs));
}

/** The records of a window or of state after a batch, and how they changed. */
export function StreamTable({ application, run, stream, batch }: TableProps) {
  const result = resultOf(run, stream);
  const { rows, records, count, isCounted } = tableOf(application, run, result, batch);
  const title = (stream.kind === 'state' ? words.stateOf : words.windowOf)(
    shorten(result.name ?? stream.operation, 32),
  );
  const isLive = useRun(({ handle }) => handle !== null) && !run.stopped;
  const listed = Math.min(records.length, MOST_ROWS);
  const size = isCounted ? words.recordCount(count) : words.atLeast(count);
  return (
    <section className="stream-card" aria-label={title}>
      <header>
        <strong>{title}</strong>
        <span className="muted">{listed < count ? words.showing(listed, size) : size}</span>
      </header>
      <p className="muted">{describe(stream, run.intervalMs)}</p>
      {!isCounted && (
        <p className="muted">
          {words.unread}{' '}
          {isLive && (
            <Button
              size="small"
              onClick={() => steer({ kind: 'count', stream: result.id, batch: lastSlide(stream, batch) })}
            >
              {words.count}
            </Button>
          )}
        </p>
      )}
      <div className="stream-rows" role="group" aria-label={words.records} tabIndex={0}>
        <table>
          <tbody>
            {rows.slice(0, MOST_ROWS).map(({ key, value, change, before }, at) => (
              <tr key={at} data-change={change ?? undefined}>
                <th scope="row">{key}</th>
                <td>{value}</td>
                <td className="change">{change === 'changed' ? words.was(before!) : change && words[change]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
