import type { Application } from '../../engine/driver/application.ts';
import type { RddNode } from '../../engine/lineage/rdd-node.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import { locate } from '../records/blame.ts';
import { Backlog } from './backlog.ts';
import type { Call } from './call.ts';

/** A value that is known now, or will be when its turn comes in the backlog. */
export class Deferred<Value> {
  readonly application: Application;
  private outcome: { value: Value } | { error: unknown } | undefined;

  private constructor(application: Application) {
    this.application = application;
  }

  /** Builds it at once if all that it needs is known. */
  static define<Value>(call: Call, needs: readonly Deferred<unknown>[], build: () => Value): Deferred<Value> {
    if (needs.some(({ application }) => application !== call.application)) {
      throw new SparkError(errors.otherContext(call.caller.operation));
    }
    if (!needs.every(({ isSettled }) => isSettled)) return Deferred.inTurn(call, build);
    const deferred = new Deferred<Value>(call.application);
    deferred.outcome = { value: build() };
    return deferred;
  }

  /** Builds it in its turn. If that runs a job, everything later waits. */
  static inTurn<Value>(call: Call, build: () => Value | Promise<Value>): Deferred<Value> {
    const deferred = new Deferred<Value>(call.application);
    const succeed = (value: Value): void => void (deferred.outcome = { value });
    const fail = (cause: unknown): never => {
      const error = locate(cause, call.caller);
      deferred.outcome = { error };
      throw error;
    };
    Backlog.of(call.application).add(() => {
      try {
        const built = build();
        return built instanceof Promise ? built.then(succeed, fail) : succeed(built);
      } catch (error) {
        return fail(error);
      }
    });
    return deferred;
  }

  get isSettled(): boolean {
    return this.outcome !== undefined;
  }

  get value(): Value {
    if (!this.outcome) {
      throw new SparkError(errors.stillSampling());
    }
    if ('error' in this.outcome) throw this.outcome.error;
    return this.outcome.value;
  }

  /** Does something with the value, now or in its turn. */
  use(effect: (value: Value) => void): void {
    if (this.outcome) effect(this.value);
    else Backlog.of(this.application).add(() => effect(this.value));
  }
}

/** What stands behind an RDD of the API. */
export type RddPlan = Deferred<RddNode>;
