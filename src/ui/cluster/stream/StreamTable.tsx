import type { StreamInfo } from '../../../engine/events/stream-schema.ts';
import type { Application } from '../../../trace/model/application.ts';
import type { StreamRun } from '../../../trace/model/libraries.ts';
import { resultOf, tableOf } from '../../../trace/stream-view.ts';
import { formatCount, formatDuration, plural, shorten } from '../../../trace/wording.ts';

const MOST_ROWS = 100;

interface TableProps {
  application: Application;
  run: StreamRun;
  stream: StreamInfo;
  batch: number;
}

function describe({ window, slide, incremental }: StreamInfo, intervalMs: number): string {
  if (window === undefined) return 'Carried from batch to batch';
  const size = `Last ${formatDuration(window * intervalMs)}, every ${formatDuration(slide * intervalMs)}`;
  return incremental ? `${size}, by the inverse` : size;
}

/** The records of a window or of state after a batch, and how they changed. */
export function StreamTable({ application, run, stream, batch }: TableProps) {
  const result = resultOf(run, stream);
  const { rows, records, count, isCounted } = tableOf(application, run, result, batch);
  const title = `${stream.kind === 'state' ? 'State' : 'Window'} ${shorten(result.name ?? stream.operation, 32)}`;
  const listed = Math.min(records.length, MOST_ROWS);
  return (
    <section className="stream-card" aria-label={title}>
      <header>
        <strong>{title}</strong>
        {isCounted && <span className="muted">{plural(count, 'record')}</span>}
      </header>
      <p className="muted">{describe(stream, run.intervalMs)}</p>
      <div className="stream-rows" role="group" aria-label="Records" tabIndex={0}>
        <table>
          <tbody>
            {rows.slice(0, MOST_ROWS).map(({ key, value, change, before }, at) => (
              <tr key={at} data-change={change ?? undefined}>
                <th scope="row">{key}</th>
                <td>{value}</td>
                <td className="change">{change === 'changed' ? `was ${before}` : change}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {listed < count && <p className="muted">{`Showing ${formatCount(listed)} of ${formatCount(count)}.`}</p>}
        {!isCounted && <p className="muted">No job has read all of it.</p>}
      </div>
    </section>
  );
}
