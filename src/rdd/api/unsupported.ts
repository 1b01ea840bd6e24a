import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/rdd.ts';
import { addMethods } from './add-methods.ts';

/** Gives a class Spark's remaining methods, as errors that name them. `names` is separated by white space. */
export function refuseMethods(owner: { prototype: object }, className: string, names: string): void {
  for (const name of names.trim().split(/\s+/)) {
    const refuse = (): never => {
      throw new SparkError(errors.unsupported(className, name));
    };
    addMethods(owner, { [name]: refuse });
  }
}
