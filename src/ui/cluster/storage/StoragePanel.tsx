import './storage.css';
import { X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Fault } from '../../../engine/events/schema.ts';
import {
  allBlocks,
  isAlive,
  isHeld,
  mapOutputs,
  memoryBudget,
  storageLevel,
  type BlockState,
} from '../../../trace/cluster-state.ts';
import { BLOCK_NOTES } from '../../../trace/diagram/cell-wording.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { Shuffle } from '../../../trace/model/jobs.ts';
import type { Moment } from '../../../trace/model/moment.ts';
import type { Rdd } from '../../../trace/model/program.ts';
import { groupBy, maxOf, sumOf } from '../../../trace/tallies.ts';
import { formatBytes, formatCount, plural, programLine, rddTitle, shorten } from '../../../trace/wording.ts';
import type { Tone } from '../../kit/controls/Badge.tsx';
import { Button } from '../../kit/controls/Button.tsx';
import { EmptyState } from '../../kit/controls/EmptyState.tsx';
import { breakCluster, useCanBreak } from '../faults/break-cluster.ts';
import { ExecutorName } from '../../picture/ExecutorName.tsx';
import { LineLink } from '../../picture/LineLink.tsx';
import { useMoment } from '../../picture/replay-store.ts';
import { useApplication } from '../../picture/view-store.ts';

const MOST_ROWS = 20;
const MOST_CHIPS = 16;

interface Shown {
  application: TracedApplication;
  now: Moment;
}

/** What the executors hold: cached partitions and map outputs. */
export default function StoragePanel() {
  const application = useApplication();
  const now = useMoment();
  if (!application) return <EmptyState>Cached partitions and shuffle output appear here.</EmptyState>;
  const blocks = allBlocks(application, now);
  const blocksOf = groupBy(blocks, (block) => block.rdd);
  const cached = [...application.rdds.values()].filter((rdd) => storageLevel(rdd, now) !== null);
  const written = [...application.shuffles.values()].filter(
    ({ outputs }) => (outputs.values().next().value?.[0].at ?? Infinity) < now,
  );
  const hidden = Math.max(0, cached.length - MOST_ROWS) + Math.max(0, written.length - MOST_ROWS);
  return (
    <div className="panel">
      <Memory application={application} now={now} blocks={blocks} />
      {cached.length + written.length === 0 ? (
        <p className="muted">
          Nothing is stored. An RDD marked with cache() is kept here once a job computes it, as is each shuffle’s
          output.
        </p>
      ) : (
        <table className="facts" aria-label="Stored data">
          <thead>
            <tr>
              <th>Data</th>
              <th>Kept as</th>
              <th>Size</th>
              <th>Partitions</th>
            </tr>
          </thead>
          <tbody>
            {cached.slice(-MOST_ROWS).map((rdd) => (
              <CachedRow key={rdd.id} rdd={rdd} now={now} blocks={blocksOf.get(rdd) ?? []} />
            ))}
            {written.slice(-MOST_ROWS).map((shuffle) => (
              <ShuffleRow key={shuffle.id} application={application} now={now} shuffle={shuffle} />
            ))}
          </tbody>
        </table>
      )}
      {hidden > 0 && <p className="muted">{formatCount(hidden)} older ones are not listed.</p>}
    </div>
  );
}

function Memory({ application, now, blocks }: Shown & { blocks: BlockState[] }) {
  const canBreak = useCanBreak();
  const meters = [...application.executors.values()]
    .filter(({ id, at }) => at <= now && isAlive(application, id, now))
    .map((executor) => ({
      id: executor.id,
      budget: memoryBudget(application, executor, now),
      used: sumOf(blocks, (block) => (block.executor === executor.id && block.status === 'memory' ? block.bytes : 0)),
    }));
  const fullest = maxOf(meters, ({ used }) => used);
  return (
    <div className="panel-bar">
      {meters.map(({ id, used, budget }) => (
        <span key={id} className="memory">
          <ExecutorName id={id} short={meters.length > 2} />
          <meter aria-label={`Cache memory of executor ${id}`} max={budget} value={used} />
          {formatBytes(used)} of {formatBytes(budget)}
        </span>
      ))}
      <span className="spacer" />
      <Button
        size="small"
        title="Leave every executor room for three quarters of what the fullest holds"
        disabled={!canBreak || fullest === 0}
        onClick={() => breakCluster({ kind: 'setMemory', bytes: Math.floor(fullest * 0.75) })}
      >
        Shrink memory
      </Button>
    </div>
  );
}

function CachedRow({ rdd, now, blocks }: { rdd: Rdd; now: Moment; blocks: BlockState[] }) {
  const held = blocks.filter(isHeld);
  const chip = (block: BlockState) => {
    const { partition, executor, status } = block;
    const tone = isHeld(block) ? 'success' : status === 'evicted' || status === 'tooLarge' ? 'warning' : 'danger';
    const drop = isHeld(block) && {
      fault: { kind: 'dropBlock', rdd: rdd.id, partition } as const,
      what: `partition ${partition} of ${rddTitle(rdd)}`,
    };
    return (
      <Chip
        partition={partition}
        executor={executor}
        tone={tone}
        note={status === 'memory' ? null : BLOCK_NOTES[status]}
        drop={drop}
      />
    );
  };
  return (
    <tr>
      <th scope="row">
        <code>{rddTitle(rdd)}</code> <LineLink line={programLine(rdd.site)} />
      </th>
      <td>{shorten(storageLevel(rdd, now) ?? '', 40)}</td>
      <td className="size">{formatBytes(sumOf(held, (block) => block.bytes))}</td>
      <td>
        {blocks.length === 0 ? (
          <span className="muted">none until a job computes it</span>
        ) : (
          <Chips items={blocks} draw={chip} />
        )}
      </td>
    </tr>
  );
}

function ShuffleRow({ application, now, shuffle }: Shown & { shuffle: Shuffle }) {
  const reader = application.rdds.get(shuffle.reader);
  const outputs = mapOutputs(application, shuffle, now).sort((a, b) => a.partition - b.partition);
  const held = outputs.filter(({ lost }) => !lost);
  const chip = ({ partition, task, lost }: (typeof outputs)[number]) => {
    const drop = !lost && {
      fault: { kind: 'dropMapOutput', shuffle: shuffle.id, partition } as const,
      what: `map output ${partition} of shuffle ${shuffle.id}`,
    };
    return (
      <Chip
        partition={partition}
        executor={task.executor}
        tone={lost ? 'danger' : 'shuffle'}
        note={lost ? 'lost' : null}
        drop={drop}
      />
    );
  };
  return (
    <tr>
      <th scope="row">
        Shuffle {shuffle.id} <LineLink line={programLine(reader?.site)} />
      </th>
      <td>
        map output,{' '}
        {plural(
          sumOf(held, ({ records }) => records),
          'record',
        )}
      </td>
      <td className="size">{formatBytes(sumOf(held, ({ write }) => write.bytes))}</td>
      <td>
        <Chips items={outputs} draw={chip} />
      </td>
    </tr>
  );
}

function Chips<Item>({ items, draw }: { items: Item[]; draw(item: Item): ReactNode }) {
  return (
    <div className="chips">
      {items.slice(0, MOST_CHIPS).map((item, index) => (
        <Fragment key={index}>{draw(item)}</Fragment>
      ))}
      {items.length > MOST_CHIPS && <span className="muted">and {formatCount(items.length - MOST_CHIPS)} more</span>}
    </div>
  );
}

interface ChipProps {
  partition: number;
  executor: number;
  tone: Tone;
  note: string | null;
  drop: { fault: Fault; what: string } | false;
}

function Chip({ partition, executor, tone, note, drop }: ChipProps) {
  const canBreak = useCanBreak();
  return (
    <span className="chip" data-tone={tone}>
      <b>P{partition}</b> <ExecutorName id={executor} short /> {note}
      {drop && canBreak && (
        <button
          type="button"
          className="drop"
          aria-label={`Drop ${drop.what}`}
          title={`Drop ${drop.what}`}
          onClick={() => breakCluster(drop.fault)}
        >
          <X aria-hidden />
        </button>
      )}
    </span>
  );
}
