// Where a streaming query hands rows to Scala.
import { writingWith, type DataStreamWriter } from '../../../sql/api/stream-read-write.ts';
import { ScalaObject } from '../../library/values.ts';
import { rdd } from './datasets.ts';
import type { Encoder } from './encoders.ts';

export abstract class ForeachWriter extends ScalaObject {
  abstract open(partition: number, batch: number): boolean;
  abstract process(value: unknown): void;
  abstract close(error: unknown): void;

  get isSerializable(): boolean {
    return true;
  }
}

export const foreach = (target: DataStreamWriter, writer: ForeachWriter, encoder: Encoder): DataStreamWriter =>
  target.foreachBatch((rows, batch) => rdd(rows, encoder).foreachPartition(writingWith(writer, batch) as never));
