import { errors } from '../../messages/en/errors/rdd.ts';
import { Deferred, type RddPlan } from '../plan/deferred.ts';
import { preview } from '../records/preview.ts';

export const isRdd = (value: unknown): value is { plan: RddPlan } => Object(value).plan instanceof Deferred;

export function planOf(rdd: unknown, operation: string): RddPlan {
  if (isRdd(rdd)) return rdd.plan;
  const hint = rdd instanceof Promise ? errors.promiseGiven() : `${preview(rdd)}.`;
  throw new TypeError(errors.needsRdd(operation, hint));
}
