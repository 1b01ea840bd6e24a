import { tabulate } from '../linalg/arrays.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import type { NewColumn, Schema } from '../pipeline/columns.ts';
import { flag } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { IN_OUT } from '../pipeline/shared-params.ts';
import { transformer } from '../pipeline/stages.ts';
import { vectorToVector } from './vector-stages.ts';

/** The discrete cosine transform, of type II, scaled so that it keeps lengths. */
export class DCT extends transformer({ ...IN_OUT, inverse: flag('Whether to undo the transform.', false) }) {
  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const isInverse = this.getInverse();
    let cosines: number[] = [];
    return vectorToVector(this, schema, null, (vector: Vector) => {
      const [{ size }, values] = [vector, vector.toArray()];
      if (cosines.length !== 4 * size) cosines = tabulate(4 * size, (at) => Math.cos((Math.PI * at) / (2 * size)));
      const [first, others] = [Math.sqrt(1 / size), Math.sqrt(2 / size)];
      const wave = (frequency: number, time: number): number =>
        frequency === 0 ? first : others * cosines[(frequency * (2 * time + 1)) % (4 * size)];
      const entry = (to: number): number =>
        values.reduce((total, value, from) => total + value * (isInverse ? wave(from, to) : wave(to, from)), 0);
      return new DenseVector(tabulate(size, entry));
    });
  }
}

registerClasses({ DCT });
