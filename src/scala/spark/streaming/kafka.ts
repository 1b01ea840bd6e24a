import type { Place } from '../../../servers/kafka/offsets.ts';

type Entries<K, V> = Iterable<[K, V]>;

/** The arguments of `KafkaUtils.subscribe` for a consumer strategy. A deserializer may be given as its class. */
export function subscription(
  topics: Iterable<string>,
  params: Entries<string, unknown>,
  offsets: Entries<{ topic: string; partition: number }, number> = [],
): [Map<string, string>, string[], Place[]] {
  return [
    new Map(Array.from(params, ([name, value]) => [name, String(value)])),
    [...topics],
    Array.from(offsets, ([{ topic, partition }, offset]) => [topic, partition, Number(offset)]),
  ];
}
