import { Observer } from '../planner/observer.ts';
import { toExternal, type Row } from './row.ts';

/** Receives the metrics of `df.observe`, which an action computes on its way. */
export class Observation {
  /** @internal */
  readonly observer: Observer;

  constructor(name?: string) {
    this.observer = new Observer(name);
  }

  /** The metrics of the first action on the observed DataFrame. Await that first. */
  get get(): Row {
    return toExternal(this.observer.row, this.observer.schema) as Row;
  }
}
