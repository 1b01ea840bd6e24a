// From the record batches that a broker sends to the messages of a range.
import type { RecordsBatch } from '@platformatic/kafka';
import type { KafkaMessage, Page } from '../../../servers/kafka/calls.ts';
import type { OffsetRange } from '../../../servers/kafka/offsets.ts';

/** Bits of a batch's attributes. A control batch ends a transaction, and holds no message. */
const [APPEND_TIME, TRANSACTIONAL, CONTROL] = [8, 16, 32];

export interface AbortedTransaction {
  producerId: bigint;
  firstOffset: bigint;
}

/** A Buffer is a view of the whole response, all of which would be copied to the other thread. */
const copyOf = (bytes: Buffer | null): Uint8Array | null => bytes && new Uint8Array(bytes);

function messagesOf({ attributes, firstOffset, firstTimestamp, maxTimestamp, records }: RecordsBatch): KafkaMessage[] {
  const isAppendTime = Boolean(attributes & APPEND_TIME);
  return records.map(({ key, value, headers, offsetDelta, timestampDelta }) => ({
    key: copyOf(key),
    value: copyOf(value),
    headers: headers.map(([name, content]) => [String(name), copyOf(content)]),
    offset: Number(firstOffset) + offsetDelta,
    timestampMs: Number(isAppendTime ? maxTimestamp : firstTimestamp + timestampDelta),
    isAppendTime,
  }));
}

/** A broker sends whole batches, which can begin before the range and end after it. */
export function pageOf(range: OffsetRange, batches: RecordsBatch[], aborted: AbortedTransaction[]): Page {
  let unended = aborted;
  const kept = batches.filter(({ attributes, producerId, firstOffset }) => {
    const isIn = (own: AbortedTransaction): boolean => own.producerId === producerId && own.firstOffset <= firstOffset;
    if (attributes & CONTROL) unended = unended.filter((own) => !isIn(own));
    return !(attributes & CONTROL) && !(attributes & TRANSACTIONAL && unended.some(isIn));
  });
  const last = batches.at(-1);
  return {
    messages: kept.flatMap(messagesOf).filter(({ offset }) => offset >= range.fromOffset && offset < range.untilOffset),
    next: last ? Number(last.firstOffset) + last.lastOffsetDelta + 1 : range.fromOffset,
  };
}
