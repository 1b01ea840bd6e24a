import { useEffect, useRef, type CSSProperties } from 'react';
import type { StreamInfo } from '../../../engine/events/stream-schema.ts';
import { streamPanel as words } from '../../../messages/en/streamPanel.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { StreamBatch, StreamRun } from '../../../trace/model/libraries.ts';
import { inputOf, intervalOf, numberOf, resultOf, windowAt, type Span } from '../../../trace/stream-view.ts';
import { compactCount, formatDuration, joinParts, shorten } from '../../../trace/wording.ts';
import { chooseBatch } from './batch-choice.ts';

const MOST_SHOWN = 60;
const MOST_WINDOWS = 4;

interface StripProps {
  application: TracedApplication;
  run: StreamRun;
  batches: StreamBatch[];
  shown: StreamBatch | undefined;
}

const variables = (values: Record<string, number>): CSSProperties =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`--${name}`, value]));

function BatchCell({
  application,
  run,
  batch,
  isShown,
}: Omit<StripProps, 'batches' | 'shown'> & { batch: StreamBatch; isShown: boolean }) {
  const [{ start, end }, number] = [batch, numberOf(batch)];
  const { records, count, isCounted } = inputOf(application, run, batch);
  const tookMs = start && end ? end.time - start.time : null;
  const share = ((tookMs ?? 0) * run.speed) / (intervalOf(run, batch) ?? Infinity);
  const progress =
    tookMs === null ? (start ? words.running : words.queued) : end?.failed ? words.failed : formatDuration(tookMs);
  const size = isCounted || count > 0 ? `${compactCount(count)}${isCounted ? '' : '+'}` : '';
  return (
    <button
      type="button"
      className="batch"
      aria-pressed={isShown}
      aria-label={joinParts(
        words.batch(number),
        isCounted && words.recordCount(count),
        progress,
        share > 1 && words.tooSlow,
      )}
      title={records.slice(0, 10).join('\n')}
      data-empty={count === 0 || undefined}
      data-late={share > 1 || end?.failed || undefined}
      onClick={() => chooseBatch(application, batch)}
    >
      <span className="batch-head">
        <strong>{number}</strong>
        <span>{size && words.input(size)}</span>
      </span>
      <code>{records.slice(0, 3).join(' ') || '–'}</code>
      <span className="batch-time" style={variables({ share: Math.min(share, 1) })}>
        {share > 1 ? `! ${progress}` : progress}
      </span>
    </button>
  );
}

const spanText = ({ after, last }: Span): string => (last - after === 1 ? `${last}` : `${after + 1}–${last}`);

function WindowBand({
  stream,
  title,
  batch,
  first,
}: {
  stream: StreamInfo;
  title: string;
  batch: number;
  first: number;
}) {
  const place = windowAt(stream, batch);
  if (!place) return <div className="window-band" />;
  const { covers, enters, leaves } = place;
  const at = ({ after, last }: Span) => {
    const from = Math.max(after, first - 1);
    return variables({ from: from - first + 1, length: Math.max(0, last - from) });
  };
  const doesLeave = leaves.last > leaves.after;
  const label = joinParts(
    words.windowCovers(title, spanText(covers)),
    words.entering(spanText(enters)),
    doesLeave && words.leaving(spanText(leaves)),
  );
  return (
    <div className="window-band" role="img" aria-label={label} title={label}>
      {doesLeave && leaves.last >= first && (
        <span data-part="leaves" style={at(leaves)}>
          {words.leaves}
        </span>
      )}
      {enters.after > covers.after && (
        <span data-part="covers" style={at(covers)}>
          {title}
        </span>
      )}
      <span data-part="enters" style={at(enters)}>
        {enters.after > covers.after ? words.enters : `${words.enters} ${title}`}
      </span>
    </div>
  );
}

/** The batches in order, each with its input and the share of the interval that it took, and the windows over them. */
export function BatchStrip({ application, run, batches, shown }: StripProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const index = shown ? batches.indexOf(shown) : 0;
  const end = Math.min(batches.length, index + MOST_SHOWN / 2);
  const visible = batches.slice(Math.max(0, end - MOST_SHOWN), end);
  const windows = run.streams.filter(({ kind }) => kind === 'window').slice(0, MOST_WINDOWS);
  useEffect(() => {
    const strip = scroller.current;
    const cell = strip?.querySelector<HTMLElement>('[aria-pressed=true]');
    if (!strip || !cell) return;
    // Room is left for the batch that is queued or running.
    const least = cell.offsetLeft + 2.2 * cell.offsetWidth - strip.clientWidth;
    strip.scrollLeft = Math.min(Math.max(strip.scrollLeft, least), cell.offsetLeft);
  }, [shown]);
  return (
    <div className="batch-strip" ref={scroller}>
      <div className="batches" role="group" aria-label={words.batches}>
        {visible.map((batch) => (
          <BatchCell key={batch.number} {...{ application, run, batch }} isShown={batch === shown} />
        ))}
      </div>
      {windows.map((stream) => (
        <WindowBand
          key={stream.id}
          stream={stream}
          title={shorten(resultOf(run, stream).name ?? stream.operation, 32)}
          batch={shown?.number ?? 0}
          first={visible[0]?.number ?? 1}
        />
      ))}
    </div>
  );
}
