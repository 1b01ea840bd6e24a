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
import { columnsOf } from '../pipeline/training-data.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { readOnce } from '../stat/one-pass.ts';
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
    let open = tabulate(block.size, (j) => j);
    for (let row = 0; row < block.rows && open.length > 0; row++) {
      denseRow(block, row, whole);
      let isAnyFull = false;
      for (const j of open) if (seen[j].add(whole[j]).size > most) isAnyFull = true;
      if (isAnyFull) open = open.filter((j) => seen[j].size <= most);
    }
    return { most, seen };
  },
  ({ most, seen }, more) => ({
    most,
    seen: seen.map((values, j) => (values.size > most ? values : new Set([...values, ...more.seen[j]]))),
  }),
);

/** Finds the features that have few values, numbers those values, and marks the features as categorical for trees. */
export class VectorIndexer extends estimator(PARAMS)<VectorIndexerModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: Dataset): Promise<VectorIndexerModel> {
    const most = this.getMaxCategories();
    // Zero keeps index 0, so that sparse vectors stay sparse.
    const ordered = (values: Set<number>) => [...(values.delete(0) ? [0] : []), ...[...values].sort(ascending)];
    const { size, result } = await readOnce(call, dataset, columnsOf(this), distinctValues, () => most);
    const categories = new Map(
      result.seen.flatMap((values, j) => (values.size <= most ? [[j, ordered(values)] as const] : [])),
    );
    return this.bequeath(new VectorIndexerModel({ size, categories }));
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
      const known = tabulate(size, (feature) => categories.get(feature));
      const indexOf = (value: number, feature: number, values: number[]): number => {
        // Whole numbers from 0 up are their own indices.
        const index = values[value | 0] === value ? value | 0 : values.indexOf(value);
        if (index >= 0) return index;
        return invalidValue(this, `Feature ${feature} has the unseen value ${value}`, input.name, values.length) ?? NaN;
      };
      const compute = ofSize(size, input.name, (vector: Vector) => {
        const indexed = vector.values.slice();
        for (let at = 0; at < indexed.length; at++) {
          const feature = vector.indexAt(at);
          const values = known[feature];
          if (values) indexed[at] = indexOf(indexed[at], feature, values);
        }
        return rule === 'skip' && indexed.some(Number.isNaN) ? null : vector.withValues(indexed);
      });
      return { dataType: VECTOR, metadata: vectorMetadata(size, slots), compute, dropsNull: rule === 'skip' };
    });
  }
}

registerClasses({ VectorIndexer, VectorIndexerModel });
