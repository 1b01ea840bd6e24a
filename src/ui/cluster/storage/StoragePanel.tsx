import './storage.css';
import { X } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import type { Fault } from '../../../engine/events/schema.ts';
import { common } from '../../../messages/en/common.ts';
import { labels } from '../../../messages/en/labels.ts';
import { storage as words } from '../../../messages/en/storage.ts';
import {
  allBlocks,
  isAlive,
  isHeld,
  mapOutputs,
  memoryBudget,
  storageLevel,
  type BlockState,
} from '../../../trace/cluster-state.ts';
import { blockNotes } from '../../../trace/diagram/cell-wording.ts';
import type { TracedApplication } from '../../../trace/model/application.ts';
import type { Shuffle } from '../../../trace/model/jobs.ts';
import type { Moment } from '../../../trace/model/moment.ts';
import type { Rdd } from '../../../trace/model/program.ts';
import { groupBy, maxOf, sumOf } from '../../../trace/tallies.ts';
import { formatBytes, programLine, rddTitle, shorten } from '../../../trace/wording.ts';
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
  if (!application) return <EmptyState>{words.empty}</EmptyState>;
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
        <p className="muted">{words.nothingStored}</p>
      ) : (
        <table className="facts" aria-label={words.storedData}>
          <thead>
            <tr>
              <th>{words.data}</th>
              <th>{words.keptAs}</th>
              <th>{words.size}</th>
              <th>{words.partitions}</th>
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
      {hidden > 0 && <p className="muted">{common.olderNotListed(hidden)}</p>}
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
          <meter aria-label={words.memoryOf(id)} max={budget} value={used} />
          {words.used(used, budget)}
        </span>
      ))}
      <span className="spacer" />
      <Button
        size="small"
        title={words.shrinkHint}
        disabled={!canBreak || fullest === 0}
        onClick={() => breakCluster({ kind: 'setMemory', bytes: Math.floor(fullest * 0.75) })}
      >
        {words.shrink}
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
      what: words.block(partition, rddTitle(rdd)),
    };
    return (
      <Chip
        partition={partition}
        executor={executor}
        tone={tone}
        note={status === 'memory' ? null : blockNotes()[status]}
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
        {blocks.length === 0 ? <span className="muted">{words.notYet}</span> : <Chips items={blocks} draw={chip} />}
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
      what: words.mapOutput(partition, shuffle.id),
    };
    return (
      <Chip
        partition={partition}
        executor={task.executor}
        tone={lost ? 'danger' : 'shuffle'}
        note={lost ? labels.lost : null}
        drop={drop}
      />
    );
  };
  return (
    <tr>
      <th scope="row">
        {words.shuffle(shuffle.id)} <LineLink line={programLine(reader?.site)} />
      </th>
      <td>{words.outputOf(sumOf(held, ({ records }) => records))}</td>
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
      {items.length > MOST_CHIPS && <span className="muted">{common.andMore(items.length - MOST_CHIPS)}</span>}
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
          aria-label={words.drop(drop.what)}
          title={words.drop(drop.what)}
          onClick={() => breakCluster(drop.fault)}
        >
          <X aria-hidden />
        </button>
      )}
    </span>
  );
}
