import { errors } from '../../messages/en/errors/engine.ts';
import { SparkError } from '../spark-error.ts';

class Interrupted extends SparkError {
  override name = 'Interrupted';
}

/** Lets Stop end the waits of the source that is running, such as a sleep, and those that it goes on to begin. */
export class Interruption {
  private isRaised = false;
  private readonly waits = new Set<() => void>();

  /** Settles as `wait` does, unless it is interrupted first. */
  ends<Value>(wait: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      const end = (): void => reject(new Interrupted(errors.waitStopped()));
      if (this.isRaised) end();
      else this.waits.add(end);
      void wait.then(resolve, reject).finally(() => this.waits.delete(end));
    });
  }

  raise(): void {
    this.isRaised = true;
    for (const end of this.waits) end();
    this.waits.clear();
  }

  clear(): void {
    this.isRaised = false;
  }
}
