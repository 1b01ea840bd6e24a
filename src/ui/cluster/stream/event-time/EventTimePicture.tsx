import './event-time.css';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { eventTime as words } from '../../../../messages/en/eventTime.ts';
import { picture } from '../../../../messages/en/picture.ts';
import { streamPanel } from '../../../../messages/en/streamPanel.ts';
import type { StreamBatch } from '../../../../trace/model/libraries.ts';
import { hasTimes, sampledUpTo } from '../../../../trace/query/batches.ts';
import { chartOf, type Chart } from '../../../../trace/query/event-time.ts';
import { explainBatch } from '../../../../trace/query/explain.ts';
import { sumOf } from '../../../../trace/tallies.ts';
import { shortCount } from '../../../../trace/wording.ts';
import { Button, IconButton } from '../../../kit/controls/Button.tsx';
import { EmptyState } from '../../../kit/controls/EmptyState.tsx';
import { Select } from '../../../kit/controls/Select.tsx';
import { useSize } from '../../../kit/controls/use-size.ts';
import { chooseBatch, followLatest, useChosenBatch } from '../batch-choice.ts';
import { useStream } from '../use-stream.ts';
import { fitIn, frameOf, type Frame } from './layout.ts';
import { Legend } from './Legend.tsx';
import { TimeChart } from './TimeChart.tsx';

const remInPixels = (): number => Number.parseFloat(getComputedStyle(document.documentElement).fontSize);

/** A button across each row of the chart. It says so where the points are only some of the records. */
function BatchRows({
  chart: { rows },
  frame,
  choose,
}: {
  chart: Chart;
  frame: Frame;
  choose(batch: StreamBatch): void;
}) {
  return (
    <div className="time-batches" role="group" aria-label={words.batches} style={{ top: frame.top }}>
      {rows.map(({ batch, state: { arrived, arrivals } }, at) => {
        const count = sumOf(Object.values(arrived), (each) => each);
        const note =
          count === 0 ? words.empty : count > arrivals.length && words.someOf(arrivals.length, shortCount(count));
        return (
          <button
            key={batch.number}
            type="button"
            aria-pressed={at === rows.length - 1}
            style={{ height: frame.rowHeight }}
            onClick={() => choose(batch)}
          >
            <strong>{words.batch(batch.query.batch)}</strong>
            {note && <span>{note}</span>}
          </button>
        );
      })}
    </div>
  );
}

/** Takes the lineage's place while a streaming query has event time. */
export default function EventTimePicture() {
  const [ref, pane] = useSize();
  const [chosen, setChosen] = useState<number | null>(null);
  const { application, batches, shown } = useStream()!;
  const sampled = sampledUpTo(batches, shown);
  const states = sampled.at(-1)?.sample.states ?? [];
  const timed = [...states.keys()].filter((at) => sampled.some(({ sample }) => hasTimes(sample.states[at])));
  const [operator, rem] = [timed.find((at) => at === chosen) ?? timed.at(0), remInPixels()];
  const chart =
    operator === undefined || pane.height === 0 ? null : chartOf(sampled, operator, fitIn(pane.height, rem));
  const [frame, last] = [chart && frameOf(chart, pane, rem), chart?.rows.at(-1)];
  const ended = batches.filter(({ sample }) => sample);
  const [earlier, later] = [-1, 1].map((step): StreamBatch | undefined => shown && ended[ended.indexOf(shown) + step]);
  const choose = (batch: StreamBatch): void =>
    batch === ended.at(-1) ? followLatest() : chooseBatch(application, batch);
  return (
    <div className="picture event-time">
      <div className="view-bar">
        <Button size="small" onClick={() => useChosenBatch.setState({ prefersLineage: true })}>
          {words.showLineage}
        </Button>
        <IconButton
          size="small"
          label={words.earlier}
          icon={ChevronUp}
          disabled={!earlier}
          onClick={() => choose(earlier!)}
        />
        <IconButton
          size="small"
          label={words.later}
          icon={ChevronDown}
          disabled={!later}
          onClick={() => choose(later!)}
        />
        {timed.length > 1 && (
          <Select<number>
            label={words.operator}
            size="small"
            value={operator!}
            options={timed.map((value) => ({
              value,
              label: `${value + 1}. ${streamPanel.queryState(states[value].kind)}`,
            }))}
            onChange={setChosen}
          />
        )}
        {last && <Legend state={last.state} />}
      </div>
      <section ref={ref} className="picture-stage" aria-label={picture.lineage}>
        {chart && frame ? (
          <>
            <span className="time-axis-name">{words.axis}</span>
            <BatchRows chart={chart} frame={frame} choose={choose} />
            <TimeChart chart={chart} frame={frame} />
          </>
        ) : (
          <EmptyState>{words.waiting}</EmptyState>
        )}
      </section>
      <p className="time-caption" role="note">
        {chart &&
          last &&
          explainBatch(last, chart.timeText).map(({ text, isDrop }) => (
            <span key={text} data-drop={isDrop || undefined}>{`${text} `}</span>
          ))}
      </p>
    </div>
  );
}
