import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import type { StorageFlags } from '../../engine/storage/storage-level.ts';
import { StreamGraph } from '../../streaming/core/graph.ts';
import { reducedWindow, stateful, transformed, windowed, type WindowSize } from '../../streaming/core/operators.ts';
import { StreamRunner } from '../../streaming/core/runner.ts';
import type { Stream } from '../../streaming/core/stream.ts';
import { folderSource } from '../../streaming/sources/folder.ts';
import type { TopicRequest } from '../../streaming/sources/kafka-params.ts';
import { flumeSource, socketSource, type FlumeRequest } from '../../streaming/sources/receivers.ts';
import type { StreamSource } from '../../streaming/sources/source.ts';
import { topicSource } from '../../streaming/sources/topics.ts';
import { pythonFormat } from '../executor/computations.ts';
import type { PythonCallback } from '../wire/gateway.ts';
import { handle } from '../wire/values.ts';
import type { Service } from './service.ts';

/** Python keeps the RDD itself, under `key`. */
interface Held {
  node: RddNode;
  key: number;
}
type Runner = StreamRunner<Held>;
type PythonStream = Stream<Held>;

/** PySpark reduces a window of fewer slides anew, and does not call the inverse function. */
const LEAST_SLIDES_FOR_INVERSE = 5;

const keysOf = (rdds: Held[]): number[] => rdds.map(({ key }) => key);
const make = (callback: PythonCallback, ...args: unknown[]) => callback(...args) as Promise<Held>;

/** The driver's side of `StreamingContext` and `DStream`. Python's callbacks define each batch's RDDs. */
export const streamingService = {
  create(
    { application },
    intervalMs: number,
    beforeCaching: PythonCallback,
    forget: PythonCallback,
    wrap: PythonCallback,
  ) {
    const graph = new StreamGraph<Held>(application, intervalMs, {
      name: 'Python',
      print: 'pprint',
      format: pythonFormat,
      wrap: (node) => make(wrap, node),
      beforeCaching: ({ key }) => beforeCaching(key),
      forget: (rdds) => forget(keysOf(rdds)),
    });
    return new StreamRunner(graph);
  },
  recoverFrom: (_, runner: Runner, path: string) => void (runner.recoveryPath = path),
  remember: (_, { graph }: Runner, ms: number) => graph.remember(ms),
  state: (_, runner: Runner) => runner.state,
  start: (_, runner: Runner) => runner.start(),
  awaitTermination: (_, runner: Runner, ms: number | null) => runner.awaitTermination(ms ?? Infinity),
  stop: (_, runner: Runner, gracefully: boolean) => runner.stop(gracefully, false),
  halt: (_, runner: Runner) => runner.halt(),

  socket: (_, hostname: string, port: number) => handle(socketSource(hostname, port)),
  folder: ({ application }, path: string) => handle(folderSource(application, path)),
  flume: ({ application }, request: FlumeRequest) => handle(flumeSource(application, request)),
  topics: ({ application }, request: TopicRequest) => handle(topicSource(application, request)),

  input: ({ site }, operation: string, toRdd: PythonCallback, { graph }: Runner, source: StreamSource<unknown>) =>
    graph.addInput({ operation, site }, source, (cut) => make(toRdd, cut)),

  transformed: ({ site }, operation: string, transform: PythonCallback, { graph }: Runner, parents: PythonStream[]) =>
    transformed(graph, { operation, site }, parents, (time, rdds) => make(transform, time, keysOf(rdds))),

  windowed: ({ site }, operation: string, union: PythonCallback, parent: PythonStream, size: WindowSize) =>
    windowed(parent, { operation, site }, size, (rdds) => make(union, keysOf(rdds))),

  reducedWindow: ({ site }, operation: string, update: PythonCallback, parent: PythonStream, size: WindowSize) =>
    reducedWindow(parent, { operation, site }, size, LEAST_SLIDES_FOR_INVERSE, (previous, leaving, entering) =>
      make(update, previous?.key, keysOf(leaving), keysOf(entering)),
    ),

  stateful: ({ site }, operation: string, update: PythonCallback, parent: PythonStream) =>
    stateful(parent, { operation, site }, async (previous, arrivals) =>
      arrivals ? make(update, previous?.key, arrivals.key) : previous,
    ),

  output: ({ site }, operation: string, run: PythonCallback, stream: PythonStream) =>
    stream.graph.addOutput({ operation, site }, stream, (time, { key }) => run(time, key)),

  name: (_, stream: PythonStream, name: string) => void (stream.name ??= name),
  persist: (_, stream: PythonStream, level: StorageFlags) => stream.persist(level),
  checkpoint: (_, stream: PythonStream, ms: number) => stream.checkpoint(ms),
  slice: async (_, runner: Runner, stream: PythonStream, fromMs: number, toMs: number) =>
    keysOf(await stream.slice(...runner.batchesBetween(fromMs, toMs))),
} satisfies Service;
