import { common } from '../../../messages/en/common.ts';
import { variables as words } from '../../../messages/en/variables.ts';
import { happened, type Moment } from '../../../trace/model/moment.ts';
import type { Accumulator, TracedBroadcast } from '../../../trace/model/program.ts';
import { programLine, shorten } from '../../../trace/wording.ts';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { ExecutorName } from '../../picture/ExecutorName.tsx';
import { LineLink } from '../../picture/LineLink.tsx';
import { useMoment } from '../../picture/replay-store.ts';
import { useApplication } from '../../picture/view-store.ts';

const MOST_ROWS = 30;
const MOST_UPDATES = 12;

/** Broadcasts and accumulators, as of the step on screen. */
export default function VariablesPanel() {
  const application = useApplication();
  const now = useMoment();
  const broadcasts = [...(application?.broadcasts.values() ?? [])].filter(({ at }) => at <= now);
  const accumulators = [...(application?.accumulators.values() ?? [])].filter(({ at }) => at <= now);
  if (broadcasts.length + accumulators.length === 0) {
    return <EmptyState>{words.empty}</EmptyState>;
  }
  const hidden = Math.max(0, broadcasts.length - MOST_ROWS) + Math.max(0, accumulators.length - MOST_ROWS);
  return (
    <div className="panel">
      <table className="facts" aria-label={words.shared}>
        <thead>
          <tr>
            <th>{words.variable}</th>
            <th>{words.kind}</th>
            <th>{words.value}</th>
            <th>{words.traffic}</th>
          </tr>
        </thead>
        <tbody>
          {accumulators.slice(-MOST_ROWS).map((accumulator) => (
            <AccumulatorRow key={accumulator.id} accumulator={accumulator} now={now} />
          ))}
          {broadcasts.slice(-MOST_ROWS).map((broadcast) => (
            <BroadcastRow key={broadcast.id} broadcast={broadcast} now={now} />
          ))}
        </tbody>
      </table>
      {hidden > 0 && <p className="muted">{common.olderNotListed(hidden)}</p>}
    </div>
  );
}

function NameAndValue({
  variable,
  kind,
  value,
}: {
  variable: Accumulator | TracedBroadcast;
  kind: string;
  value: string;
}) {
  return (
    <>
      <th scope="row">
        <code>{shorten(variable.name ?? `${kind} ${variable.id}`, 40)}</code>{' '}
        <LineLink line={programLine(variable.site)} />
      </th>
      <td>{kind}</td>
      <td>
        <code>{shorten(value, 120)}</code>
      </td>
    </>
  );
}

function AccumulatorRow({ accumulator, now }: { accumulator: Accumulator; now: Moment }) {
  const updates = accumulator.updates.filter(({ at }) => at <= now);
  return (
    <tr>
      <NameAndValue
        variable={accumulator}
        kind={words.accumulator}
        value={updates.at(-1)?.value ?? accumulator.initial}
      />
      <td>
        <div className="chips">
          {updates.length === 0 && <span className="muted">{words.noUpdates}</span>}
          {updates.length > MOST_UPDATES && <span className="muted">{words.earlierUpdates}</span>}
          {updates.slice(-MOST_UPDATES).map(({ at, task, update }) => (
            <span key={at} className="chip">
              <b>{task ? `+${shorten(update, 20)}` : shorten(update, 20)}</b>
              <span className="muted">{task ? `S${task.stage.id} P${task.partition}` : words.driver}</span>
              {task && <ExecutorName id={task.executor} short />}
            </span>
          ))}
        </div>
      </td>
    </tr>
  );
}

function BroadcastRow({ broadcast, now }: { broadcast: TracedBroadcast; now: Moment }) {
  const { preview, bytes, sentTo, removed } = broadcast;
  const sent = sentTo.filter(({ at }) => at <= now).slice(-MOST_UPDATES);
  return (
    <tr>
      <NameAndValue variable={broadcast} kind={words.broadcast} value={preview} />
      <td>
        <div className="chips">
          {sent.length === 0 ? words.notSent(bytes) : words.sentTo(bytes)}
          {sent.map(({ at, executor }) => (
            <span key={at} className="chip">
              <ExecutorName id={executor} short />
            </span>
          ))}
          {happened(removed, now) && (
            <span className="muted">{removed.destroyed ? words.destroyed : words.unpersisted}</span>
          )}
        </div>
      </td>
    </tr>
  );
}
