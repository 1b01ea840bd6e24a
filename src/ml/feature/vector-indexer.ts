import type { LibraryCall } from '../../rdd/library-call.ts';
import { denseRow, type Block } from '../data/block.ts';
import { pass } from '../data/tasks.ts';
import { ascending, tabulate } from '../linalg/arrays.ts';
import { formatDouble } from '../../sql/values/format.ts';
import type { Vector } from '../linalg/vector.ts';
import { slotsOf, vectorMetadata, type Attribute } from '../pipeline/attributes.ts';
import { ofSize, oneToOne, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { atLeast, int } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { handleInvalid, IN_OUT } from '../pipeline/shared-params.ts';
import { estimator, model, type Dataset } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { invalidValue } from './categories.ts';

const PARAMS = {
  ...IN_OUT,
  maxCategories: int('A feature with more distinct values than this is continuous.', 20, atLeast(2)),
  handleInvalid,
};

/** Each feature's values, until there are more than `most`. */
const distinctValues = pass(
  'distinctValues',
  (block: Block, most: number) => {
    const [seen, whole] = [tabulate(block.size, () => new Set<number>()), new Float64Array(block.size)];
    for (let row = 0; row < block.rows; row++) {
      denseRow(block, row, whole).forEach((value, j) => seen[j].size <= most && seen[j].add(value));
    }
    return seen;
  },
  (a, b) => a.map((values, j) => new Set([...values, ...b[j]])),
);

/** Finds the features that have few values, numbers those values, and marks the features as categorical for trees. */
export class VectorIndexer extends estimator(PARAMS)<VectorIndexerModel> {
  /** @internal */
  train(call: LibraryCall, dataset: Dataset): Promise<VectorIndexerModel> {
    return withInstances(call, dataset, columnsOf(this), async (data) => {
      const most = this.getMaxCategories();
      // Zero keeps index 0, so that sparse vectors stay sparse.
      const ordered = (values: Set<number>) => [...(values.delete(0) ? [0] : []), ...[...values].sort(ascending)];
      const seen = await data.run(distinctValues, most);
      const categories = new Map(
        seen.flatMap((values, j) => (values.size <= most ? [[j, ordered(values)] as const] : [])),
      );
      return this.bequeath(new VectorIndexerModel({ size: data.size, categories }));
    });
  }
}

export class VectorIndexerModel extends model(PARAMS)<{ size: number; categories: Map<number, number[]> }> {
  get numFeatures(): number {
    return this.state.size;
  }

  /** For each categorical feature, the index of each value. */
  get categoryMaps(): Map<number, Map<number, number>> {
    const entries = [...this.state.categories];
    return new Map(entries.map(([feature, values]) => [feature, new Map(values.map((value, at) => [value, at]))]));
  }

  /** @internal */
  override get facts(): object {
    return { numFeatures: this.numFeatures, handleInvalid: this.getHandleInvalid() };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const [{ size, categories }, rule] = [this.state, this.getHandleInvalid()];
    return oneToOne(this, schema, 'vector', (input) => {
      const slots = slotsOf(input);
      for (const [feature, values] of categories) {
        const vals = [...values.map((value) => formatDouble(value)), ...(rule === 'keep' ? ['__unknown'] : [])];
        slots.set(feature, {
          ...slots.get(feature),
          vals,
          type: vals.length === 2 ? 'binary' : 'nominal',
        } as Attribute);
      }
      const indexOf = (value: number, feature: number): number => {
        const values = categories.get(feature);
        const index = values ? values.indexOf(value) : value;
        if (!values || index >= 0) return index;
        return invalidValue(this, `Feature ${feature} has the unseen value ${value}`, input.name, values.length) ?? NaN;
      };
      const compute = ofSize(size, input.name, (vector: Vector) => {
        const indexed = vector.mapActive(indexOf);
        return rule === 'skip' && indexed.values.some(Number.isNaN) ? null : indexed;
      });
      return { dataType: VECTOR, metadata: vectorMetadata(size, slots), compute, dropsNull: rule === 'skip' };
    });
  }
}

registerClasses({ VectorIndexer, VectorIndexerModel });
