/** A record with a key and a value. */
export type Pair<K, V> = readonly [key: K, value: V];

/** Any value. As a constraint it makes TypeScript read `[word, 1]` as a pair, not as an array of either type. */
export type Value = readonly [Value, Value] | {} | null | undefined | void;

/** `[x]` starts a list, where `[x, y]` is a tuple. */
export type Growable<T> = T extends [infer Item] ? Item[] : T;
