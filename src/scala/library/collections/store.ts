export type Entry = [key: unknown, value: unknown];

/** What a map or a set keeps its entries in. It decides their order, which programs print. */
export interface Store {
  readonly size: number;
  /** What goes before `Map` or `Set` when it prints. */
  readonly prefix: string;
  get(key: unknown): Entry | undefined;
  /** These two give the store as it is afterwards: itself if it is mutable, and otherwise another. */
  put(entry: Entry): Store;
  remove(key: unknown): Store;
  entries(): Entry[];
  /** A new one of its kind. */
  holding(entries: readonly Entry[]): Store;
}
