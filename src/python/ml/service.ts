// What `pyspark.ml` and `pyspark.mllib` call. They reach the TypeScript API by name, so each algorithm exists once.
import { atSite } from '../../engine/serialization/index.ts';
import * as library from '../../ml/index.ts';
import { CLASSES } from '../../ml/pipeline/params.ts';
import type { Transformer } from '../../ml/pipeline/stages.ts';
import { LibraryCall } from '../../rdd/library-call.ts';
import { RDD } from '../../rdd/rdd.ts';
import type { Caller, Service } from '../driver/service.ts';
import { methodOf, recordToPython } from './records.ts';
import { fromPython, toPython } from './values.ts';

type Members = Record<string, unknown>;

const load = ({ driver }: Caller): void => driver.pool.requireLibrary('mlForPython');

/** A string names an export of `shuffleboard/ml`. */
function targetOf(caller: Caller, target: unknown, operation: string): Members {
  load(caller);
  return (typeof target === 'string' ? Reflect.get(library, target) : fromPython(target, caller, operation)) as Members;
}

export const mlService = {
  load,

  declaration: (_, kind: string) =>
    Object.entries(CLASSES.get(kind)?.specs ?? {}).map(([name, spec]) => [
      name,
      spec.kind,
      spec.doc,
      spec.fallback,
      spec.isForRdds ?? false,
    ]),

  async get(caller, target: unknown, name: string) {
    const owner = targetOf(caller, target, name);
    if (!(name in owner)) return ['missing', null];
    const value = await atSite(caller.site, () => owner[name]);
    return typeof value === 'function' ? ['method', null] : ['value', toPython(value, name)];
  },

  /** The name `new` calls a constructor, and a property is just read. None stands for an argument left out. */
  async call(caller, target: unknown, name: string, given: unknown[]) {
    const owner = targetOf(caller, target, name);
    const args = (fromPython(given, caller, name) as unknown[]).map((arg) => arg ?? undefined);
    const result = atSite(caller.site, () => {
      if (name === 'new') return Reflect.construct(owner as never, args);
      const member = owner[name];
      return typeof member === 'function' ? member.apply(owner, args) : member;
    });
    return toPython(await result, name);
  },

  /** Calls a model's method on one record, or on each of an RDD. */
  apply(caller, model: unknown, name: string, given: unknown) {
    const method = methodOf(targetOf(caller, model, name) as unknown as Transformer, name);
    const input = fromPython(given, caller, name);
    if (!(input instanceof RDD)) return recordToPython(method(input));
    return toPython(new LibraryCall(caller.application, name, caller.site).step(input).map(method as never), name);
  },
} satisfies Service;
