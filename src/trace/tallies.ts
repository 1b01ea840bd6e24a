// Grouping and adding up a trace's facts.

export function appendTo<Key, Entry>(lists: Map<Key, Entry[]>, key: Key, entry: Entry): void {
  const list = lists.get(key);
  if (list) list.push(entry);
  else lists.set(key, [entry]);
}

export function groupBy<Key, Entry>(entries: Iterable<Entry>, keyOf: (entry: Entry) => Key): Map<Key, Entry[]> {
  const groups = new Map<Key, Entry[]>();
  for (const entry of entries) appendTo(groups, keyOf(entry), entry);
  return groups;
}

export function sumOf<Entry>(entries: Iterable<Entry>, valueOf: (entry: Entry) => number): number {
  let sum = 0;
  for (const entry of entries) sum += valueOf(entry);
  return sum;
}

/** Zero where there are no entries. */
export function maxOf<Entry>(entries: Iterable<Entry>, valueOf: (entry: Entry) => number): number {
  let max = 0;
  for (const entry of entries) max = Math.max(max, valueOf(entry));
  return max;
}
