import { X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { common } from '../../messages/en/common.ts';
import { labels } from '../../messages/en/labels.ts';
import { picture as words } from '../../messages/en/picture.ts';
import { isHeld, blockState, mapOutputs } from '../../trace/cluster-state.ts';
import { subtitleOf } from '../../trace/diagram/card.ts';
import { partitionState, type PartitionState } from '../../trace/diagram/partition-state.ts';
import type { TracedApplication } from '../../trace/model/application.ts';
import type { Moment } from '../../trace/model/moment.ts';
import type { Rdd } from '../../trace/model/program.ts';
import { joinParts, rddTitle } from '../../trace/wording.ts';
import { Button, IconButton } from '../kit/controls/Button.tsx';
import { breakCluster, useCanBreak } from '../cluster/faults/break-cluster.ts';
import type { PictureModel } from './use-picture.ts';
import { follow, useView } from './view-store.ts';

/** One partition's sampled records in full, any of which can be followed. */
export function Inspector({ model: { graph, now, following } }: { model: PictureModel }) {
  const inspected = useView((view) => view.inspected);
  const panel = useRef<HTMLDivElement>(null);
  const id = inspected?.rdd;
  useEffect(() => {
    const opener = document.activeElement;
    if (id === undefined || !(opener instanceof HTMLElement || opener instanceof SVGElement)) return;
    panel.current?.focus();
    return () => void (document.activeElement === document.body && opener.focus({ preventScroll: true }));
  }, [id]);
  const { application } = graph;
  const rdd = application.rdds.get(id ?? -1);
  if (!inspected || !rdd) return null;

  const { partition, side } = inspected;
  const state = partitionState(application, rdd, partition, null, now);
  const lit = new Set(
    following?.records
      .get(rdd.id)
      ?.filter((record) => record.partition === partition)
      .map(({ index }) => index),
  );
  const last = Math.max(0, (rdd.partitions ?? 0) - 1);
  const choose = (value: number) =>
    useView.setState({ inspected: { ...inspected, partition: Math.min(last, Math.max(0, Math.trunc(value) || 0)) } });
  return (
    <div ref={panel} className="inspector" role="group" aria-label={words.inspector} tabIndex={-1} data-side={side}>
      <header>
        <strong>{rddTitle(rdd)}</strong>
        <span>{subtitleOf(rdd)}</span>
        <IconButton
          size="small"
          label={words.closeInspector}
          icon={X}
          onClick={() => useView.setState({ inspected: null })}
        />
      </header>
      <label>
        {words.partition}
        <input
          className="input"
          type="number"
          min={0}
          max={last}
          value={partition}
          onChange={(event) => choose(event.target.valueAsNumber)}
        />
        {words.ofPartitions(last)}
      </label>
      <p>{summarize(state)}</p>
      <ol start={0} aria-label={words.sampledRecords}>
        {state.visit?.records.map((text, index) => (
          <li key={index}>
            <button
              type="button"
              aria-pressed={lit.has(index)}
              onClick={() => follow({ rdd: rdd.id, partition, index })}
            >
              {text}
            </button>
          </li>
        ))}
      </ol>
      <Drops application={application} rdd={rdd} partition={partition} now={now} />
    </div>
  );
}

function summarize({ visit, executor, computations }: PartitionState): string {
  if (!visit) return words.notComputed;
  const sampled = visit.records.length;
  return joinParts(
    visit.count === null ? words.noRecords : (visit.complete ? common.records : words.readBeforeStop)(visit.count),
    executor !== null && labels.onExecutor(executor),
    computations > 0 && labels.computed(common.times(computations)),
    sampled < (visit.count ?? 0) && (sampled === 0 ? words.sampleGone : words.firstShown(sampled)),
  );
}

function Drops({
  application,
  rdd,
  partition,
  now,
}: {
  application: TracedApplication;
  rdd: Rdd;
  partition: number;
  now: Moment;
}) {
  const canBreak = useCanBreak();
  const cached = isHeld(blockState(application, rdd, partition, now));
  const shuffle = [...application.shuffles.values()].find(
    (own) =>
      own.writer === rdd.id &&
      mapOutputs(application, own, now).some((output) => output.partition === partition && !output.lost),
  );
  if (!canBreak || (!cached && !shuffle)) return null;
  return (
    <footer>
      {cached && (
        <Button
          size="small"
          variant="danger"
          onClick={() => breakCluster({ kind: 'dropBlock', rdd: rdd.id, partition })}
        >
          {words.dropBlock}
        </Button>
      )}
      {shuffle && (
        <Button
          size="small"
          variant="danger"
          onClick={() => breakCluster({ kind: 'dropMapOutput', shuffle: shuffle.id, partition })}
        >
          {words.dropOutput}
        </Button>
      )}
    </footer>
  );
}
