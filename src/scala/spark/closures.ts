// "Task not serializable", where Spark raises it: when the transformation is called, for what Java could not write.
import { DRIVER_ONLY } from '../../engine/serialization/index.ts';
import type { Protocols } from '../../engine/serialization/protocols.ts';
import { errors } from '../../messages/en/errors/scala.ts';
import { ScalaIterator } from '../library/collections/index.ts';
import { EXCEPTIONS } from '../library/exceptions.ts';
import { classNameOf, ScalaObject } from '../library/values.ts';

/** The class of a value that Java cannot serialise, and what to do about it. */
function objectionTo(value: object): [className: string, remedy: string] | undefined {
  const role = (value as Protocols)[DRIVER_ONLY];
  if (role?.endsWith('Context')) return [`org.apache.spark.${role.replace('the ', '')}`, errors.contextOnDriver()];
  if (value instanceof ScalaIterator) return ['scala.collection.Iterator', errors.makeAList()];
  if (!(value instanceof ScalaObject) || 'isSerializable' in value) return undefined;
  return [classNameOf(value), errors.extendSerializable()];
}

function partsOf(value: object): [string, unknown][] {
  if (DRIVER_ONLY in value) return [];
  const { transientFields = [] } = value as ScalaObject;
  return value instanceof Map
    ? [...value.entries()]
    : Object.entries(value).filter(([name]) => !transientFields.includes(name));
}

/** Checks what a closure captures, and gives the closure back. */
export function clean<Closure>(captures: [name: string, value: unknown][], closure: Closure): Closure {
  const seen = new Set<unknown>();
  for (const [name, root] of captures) {
    for (const pending = [root]; pending.length > 0;) {
      const value = pending.pop();
      if (typeof value !== 'object' || value === null || seen.has(value)) continue;
      seen.add(value);
      const [className, remedy] = objectionTo(value) ?? [];
      if (className) {
        const use = name === 'this' ? errors.wholeObject() : `\`${name}\``;
        const cause = new EXCEPTIONS.NotSerializableException().init(className);
        const error = new EXCEPTIONS.SparkException().init('Task not serializable', cause);
        error.explanation = (value === root ? errors.usesUnserializable : errors.holdsUnserializable)(
          use,
          className,
          remedy,
        );
        throw error;
      }
      for (const [, part] of partsOf(value)) pending.push(part);
    }
  }
  return closure;
}
