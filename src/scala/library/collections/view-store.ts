import { SHIP_AS } from '../../../engine/serialization/index.ts';
import type { Fn } from '../option.ts';
import type { Entry, Store } from './store.ts';
import { Table } from './table.ts';

/** A map seen through `filterKeys` and `mapValues`. As in Scala, each reading calls their functions again. */
export class ViewStore implements Store {
  readonly prefix = 'View';

  constructor(
    private readonly source: Store,
    private readonly keeps: Fn<boolean>,
    private readonly change: Fn,
  ) {}

  get size(): number {
    return this.source.entries().filter(([key]) => this.keeps(key)).length;
  }

  get(key: unknown): Entry | undefined {
    const entry = this.keeps(key) ? this.source.get(key) : undefined;
    return entry && [key, this.change(entry[1])];
  }

  entries(): Entry[] {
    return this.source
      .entries()
      .flatMap(([key, value]): Entry[] => (this.keeps(key) ? [[key, this.change(value)]] : []));
  }

  put(entry: Entry): Store {
    return this.computed().put(entry);
  }

  remove(key: unknown): Store {
    return this.computed().remove(key);
  }

  holding(entries: readonly Entry[]): Store {
    return new Table(this.prefix, undefined, true).holding(entries);
  }

  [SHIP_AS](): Store {
    return this.computed();
  }

  private computed(): Store {
    return this.holding(this.entries());
  }
}
