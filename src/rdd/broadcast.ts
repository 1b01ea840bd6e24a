import type { Application } from '../engine/driver/application.ts';
import { broadcastHandle } from '../engine/driver/broadcasts.ts';
import type { Site } from '../engine/events/schema.ts';
import { NAME_AS, SHIP_AS } from '../engine/serialization/index.ts';
import { SparkError } from '../engine/spark-error.ts';
import { Backlog } from './plan/backlog.ts';
import { preview } from './records/preview.ts';

/** A read-only value that is sent once to each executor, rather than with every task. */
export class Broadcast<T> {
  readonly id: number;
  readonly #application: Application;
  #held: { value: T } | null;

  /** @internal */
  constructor(application: Application, value: T, site: Site | null) {
    this.id = application.broadcasts.create(value, preview(value), site);
    this.#application = application;
    this.#held = { value };
  }

  get value(): T {
    if (!this.#held) throw new SparkError(`Attempted to use Broadcast(${this.id}) after it was destroyed.`);
    return this.#held.value;
  }

  /** Removes the executors' copies. It is sent again if a task needs it. */
  unpersist(): void {
    this.#remove(false);
  }

  /** Removes it for good. */
  destroy(): void {
    this.#held = null;
    this.#remove(true);
  }

  #remove(destroyed: boolean): void {
    Backlog.of(this.#application).add(() => this.#application.broadcasts.remove(this.id, destroyed));
  }

  /** @internal */
  [SHIP_AS](): unknown {
    return broadcastHandle(this.id);
  }

  /** @internal */
  [NAME_AS](name: string): void {
    this.#application.log.emit({ type: 'named', target: 'broadcast', id: this.id, name, by: 'variable' });
  }
}
