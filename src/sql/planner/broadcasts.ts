// A broadcast exchange: rows are collected to the driver and sent whole to every executor.
import type { Application } from '../../engine/driver/application.ts';
import { broadcastHandle } from '../../engine/driver/broadcasts.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import type { JobLabel } from '../../engine/scheduler/messages.ts';
import type { Attribute } from '../expressions/expression.ts';
import { Batch } from '../operators/batch.ts';
import { joinBroadcast, type JoinSpec } from '../operators/join.ts';
import { collectRows } from '../operators/narrow.ts';
import type { Stagehand } from './physical.ts';

export interface SentRows {
  broadcast: number;
  rows: Batch;
  /** The RDD that they were collected from, and how many each of its partitions gave. */
  rdd: number;
  sizes: number[];
}

/** A broadcast is freed once no RDD can read it. */
const readers = new WeakMap<RddNode, SentRows>();
const cleaner = new FinalizationRegistry<[Application, number]>(
  ([application, id]) => application.isStopped || application.broadcasts.remove(id, true),
);

export async function sendRows(
  application: Application,
  node: RddNode,
  columns: Attribute[],
  label: JobLabel,
): Promise<SentRows> {
  const parts = await application.runJob(node, collectRows(columns.length, Infinity), label);
  const rows = Batch.concat(parts.map(Batch.unpack), columns.length);
  const preview = `${rows.length} ${rows.length === 1 ? 'row' : 'rows'} of ${columns.map(({ name }) => name).join(', ')}`;
  const broadcast = application.broadcasts.create(rows.pack(), preview, node.info.site);
  const sent = { broadcast, rows, rdd: node.id, sizes: parts.map(({ length }) => length) };
  cleaner.register(sent, [application, broadcast]);
  return sent;
}

export function defineBroadcastJoin({ define }: Stagehand, spec: JoinSpec, streamed: RddNode, sent: SentRows): RddNode {
  const { broadcast, rdd, sizes } = sent;
  const join = joinBroadcast(spec, broadcastHandle(broadcast), { rdd, sizes });
  const node = define(join, [streamed], {}, { broadcastFrom: rdd });
  readers.set(node, sent);
  return node;
}
