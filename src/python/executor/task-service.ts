import type { ParentPartition } from '../../engine/computation.ts';
import { broadcastHandle } from '../../engine/driver/broadcasts.ts';
import type { PartitionTap } from '../../engine/executor/partition-tap.ts';
import type { RunningTask } from '../../engine/executor/running-task.ts';
import { readWholeFile } from '../../engine/files/read-bytes.ts';
import { decodeText, readLines } from '../../engine/files/read-text.ts';
import type { FileSplit } from '../../engine/files/splits.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import type { Shipped } from '../shipped.ts';
import { handle } from '../wire/values.ts';
import { dealPickled } from './deal-pickled.ts';
import { describePlan, type PythonRecords } from './plan.ts';
import { wheelsFor } from './wheels.ts';

export type TaskService = Record<string, (task: RunningTask, ...args: never[]) => unknown>;

type Trace = [tap: PartitionTap, count: number, complete: boolean, texts: string[], links: number[][][]];

/** What Python code inside a task can ask of its executor. */
export const taskService = {
  describe: ({ id, stage, partition, attempt }) => ({ id, stage, partition, attempt }),
  open: (_, parent: ParentPartition<PythonRecords>) => describePlan(parent.open()),
  /** The next item in a list, which is empty at the end. */
  next(_, items: Iterator<unknown>) {
    const { done, value } = items.next();
    return done ? [] : [value];
  },
  broadcast: (_, id: number) => (broadcastHandle(id).value as Shipped).pickled,

  wheels: (_, module: string) => wheelsFor(module),

  /** Python splits a few long strings much faster than it reads many short ones. */
  readLines: (task, split: FileSplit) => Array.from(readLines(split, task), (lines) => lines.join('\n')),
  readText: (task, path: string) => decodeText(readWholeFile(task.host.files, path), path, task),
  readBytes: (task, path: string) => task.host.files.read(path),
  runCommand: (task, command: string[], input: string, env: Record<string, string>) =>
    task.host.runCommand(command, input, env),

  deal(_, pickled: Uint8Array, size: number, count: number) {
    const dealt = dealPickled(pickled, size, count);
    return dealt && { blocks: handle(dealt.blocks), records: handle(dealt.records) };
  },

  /** Where Spark's `repartition` starts to deal this partition out. */
  firstTarget: (task, count: number) => new XorShiftRandom(task.partition).nextInt(count) + 1,

  report(task, traces: Trace[], updates: [number, Uint8Array][]) {
    for (const [tap, count, complete, texts, links] of traces) {
      Object.assign(tap, { count, complete });
      texts.forEach((text, index) => {
        tap.sample(text);
        for (const [rdd, partition, position, pick] of links[index] ?? []) tap.link(rdd, partition, position, pick);
      });
    }
    for (const [id, update] of updates) task.accumulatorUpdates.set(id, update);
  },
} satisfies TaskService;
