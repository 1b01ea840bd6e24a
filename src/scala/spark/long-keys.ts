// A small Long looks like an Int, and hashes as one. On the JVM a negative one does not, so a shuffle that meets it says so.
import type { ShuffleWriter } from '../../engine/computation.ts';
import { message } from '../../engine/events/message.ts';
import { currentTask } from '../../engine/executor/running-task.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { shippable } from '../../engine/serialization/index.ts';
import { HashPartitioner, type RDD } from '../../rdd/index.ts';
import type { Caller } from '../../rdd/records/blame.ts';
import { writeByKey } from '../../rdd/tasks/shuffle-write.ts';

class WatchfulPartitioner extends HashPartitioner {
  private hasNoticed = false;

  override getPartition(key: unknown): number {
    if (typeof key === 'number' && key < 0 && key >= -(2 ** 31) && !this.hasNoticed) {
      this.hasNoticed = true;
      currentTask()?.printer.notice(message('run.negativeLongKey'));
    }
    return super.getPartition(key);
  }
}

const writeLongKeys = shippable('scala.writeLongKeys', (caller: Caller, partitions: number): ShuffleWriter =>
  writeByKey(caller, new WatchfulPartitioner(partitions)),
);

function watchCall({ info, dependencies, partitioner }: RddNode): void {
  const { call, operation, site } = info;
  for (const dependency of dependencies) {
    if (dependency.shuffle !== null && partitioner?.constructor === HashPartitioner)
      dependency.writer = writeLongKeys({ operation, site }, dependency.partitions);
    if (dependency.parent.info.call === call) watchCall(dependency.parent);
  }
}

/** For an RDD that was just defined by keys of the type Long. */
export function withLongKeys<Defined extends RDD<unknown>>(rdd: Defined): Defined {
  rdd.plan.use((node) => watchCall(node));
  return rdd;
}
