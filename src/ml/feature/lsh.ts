// Locality-sensitive hashing: vectors that are near each other mostly share a hash, so only those need comparing.
import { JavaRandom } from '../../engine/random/java-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { col, expr, type Column } from '../../sql/api/column.ts';
import { functions } from '../../sql/api/functions.ts';
import { arrayOf, DOUBLE } from '../../sql/types/data-type.ts';
import { norm, tabulate } from '../linalg/arrays.ts';
import { checkSize, DenseVector, toVector, Vectors, type Vector } from '../linalg/vector.ts';
import { findField, inputOf, oneToOne, prepared, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { schemaOf, type DataFrame } from '../pipeline/frames.ts';
import { atLeast, float, int, POSITIVE, type Specs } from '../pipeline/param-spec.ts';
import { registerClasses, withParams, type Accessors } from '../pipeline/params.ts';
import { IN_OUT, sparkSeed } from '../pipeline/shared-params.ts';
import { estimator, model, Model, type Loadable } from '../pipeline/stages.ts';
import '../pipeline/vector-columns.ts';
import { VECTOR } from '../pipeline/vector-types.ts';
import { findSize } from './size-hint.ts';

const HASHING = { ...IN_OUT, numHashTables: int('More tables miss fewer neighbours.', 1, atLeast(1)), seed: sparkSeed };

const quoted = (name: string): string => `\`${name.replaceAll('`', '``')}\``;
const [LEFT, RIGHT] = ['__left', '__right'];

abstract class LSHModel<State extends object> extends Model<State> {
  /** @internal Gives the function that hashes a vector for a table. */
  abstract hasher(): (vector: Vector, table: number) => number;
  /** @internal */
  abstract get tables(): number;
  /** @internal */
  abstract distance(a: Vector, b: Vector): number;

  /** At most this many of the rows that share a hash with the key, nearest first. */
  approxNearestNeighbors(dataset: DataFrame, key: Vector, numNearestNeighbors: number, distCol = 'distCol'): DataFrame {
    if (!(numNearestNeighbors > 0)) throw new SparkError('The number of nearest neighbors cannot be less than 1.');
    const wanted = toVector(key, 'the key');
    const hash = this.hasher();
    const own = tabulate(this.tables, (table) => hash(wanted, table));
    const sharesHash = functions.zip_with(this.hashes, functions.array(...own), (a: Column, b: Column) => a.equalTo(b));
    const candidates = this.hashed(dataset).filter(functions.array_contains(sharesHash, true));
    const distances = new Distances({ lsh: this, name: distCol, inputs: [this.getOrDefault('inputCol')], key: wanted });
    return distances.transform(candidates).orderBy(quoted(distCol)).limit(numNearestNeighbors);
  }

  /** The pairs of rows that share a hash and are nearer than the threshold, as `datasetA` and `datasetB`. */
  approxSimilarityJoin(datasetA: DataFrame, datasetB: DataFrame, threshold: number, distCol = 'distCol'): DataFrame {
    const [a, b] = [datasetA, datasetB].map((dataset, side) =>
      this.hashed(dataset).select(expr('struct(*)').alias(`dataset${'AB'[side]}`), functions.posexplode(this.hashes)),
    );
    const input = quoted(this.getOrDefault('inputCol'));
    const pairs = a.join(b, ['pos', 'col']).select('datasetA', 'datasetB').distinct();
    const vectors = pairs.withColumns({ [LEFT]: col(`datasetA.${input}`), [RIGHT]: col(`datasetB.${input}`) });
    const measured = new Distances({ lsh: this, name: distCol, inputs: [LEFT, RIGHT] }).transform(vectors);
    return measured.drop(LEFT, RIGHT).filter(col(quoted(distCol)).lt(threshold));
  }

  /** @internal */
  override get facts(): object {
    return { numHashTables: this.getOrDefault('numHashTables') };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    const compute = prepared(() => {
      const [hash, { tables }] = [this.hasher(), this];
      return (vector: Vector) => {
        const hashes = new Array<Vector>(tables);
        for (let table = 0; table < tables; table++) hashes[table] = new DenseVector([hash(vector, table)]);
        return hashes;
      };
    });
    return oneToOne(this, schema, 'vector', () => ({ dataType: arrayOf(VECTOR), compute }));
  }

  /** The output column, as plain numbers. */
  private get hashes(): Column {
    return expr(`transform(${quoted(this.getOrDefault('outputCol'))}, hash -> vector_to_array(hash)[0])`);
  }

  private hashed(dataset: DataFrame): DataFrame {
    return findField(schemaOf(dataset), this.getOrDefault('outputCol')) ? dataset : this.transform(dataset);
  }
}

/** Adds the distance between two columns, or between one and a key. */
class Distances extends model({})<{ lsh: LSHModel<object>; name: string; inputs: string[]; key?: Vector }> {
  override columns(schema: Schema): NewColumn[] {
    const { lsh, name, key } = this.state;
    const inputs = this.state.inputs.map((input) => inputOf(lsh, schema, input, 'vector'));
    return [{ name, dataType: DOUBLE, inputs, compute: (a: Vector, b = key as Vector) => lsh.distance(a, b) }];
  }
}

const lshModel = <S extends Specs>(
  specs: S,
): Loadable & (abstract new <State extends object>(state: State) => LSHModel<State> & Accessors<S>) =>
  withParams(LSHModel, specs);

const PROJECTING = { ...HASHING, bucketLength: float('Longer buckets miss fewer neighbours.', undefined, POSITIVE) };

/** For the Euclidean distance: a hash is the bucket that a vector's shadow on a random line falls in. */
export class BucketedRandomProjectionLSH extends estimator(PROJECTING)<BucketedRandomProjectionLSHModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: DataFrame): Promise<BucketedRandomProjectionLSHModel> {
    const size = await findSize(call, dataset, inputOf(this, schemaOf(dataset), this.getInputCol(), 'vector'));
    const random = new JavaRandom(BigInt(this.getSeed()));
    const lines = tabulate(this.getNumHashTables(), () => {
      const line = tabulate(size, () => random.nextGaussian());
      const length = norm(line);
      return line.map((entry) => entry / length);
    });
    return this.bequeath(new BucketedRandomProjectionLSHModel({ lines }));
  }
}

export class BucketedRandomProjectionLSHModel extends lshModel(PROJECTING)<{ lines: number[][] }> {
  /** @internal */
  get tables(): number {
    return this.state.lines.length;
  }

  /** @internal */
  hasher(): (vector: Vector, table: number) => number {
    const [{ lines }, length] = [this.state, this.getBucketLength()];
    return (vector, table) =>
      Math.floor(checkSize(vector, lines[0].length, 'a vector to hash').dotArray(lines[table]) / length);
  }

  /** @internal */
  distance(a: Vector, b: Vector): number {
    return Math.sqrt(Vectors.sqdist(a, b));
  }
}

const PRIME = 2038074743;

/** As `%`, which is slow for numbers past 32 bits. It is exact below 2⁴⁹. */
const remainder = (whole: number): number => whole - Math.floor(whole / PRIME) * PRIME;

/** (a × x + b) mod the prime. A large x takes two steps, so that no product grows too large. */
const permute = (a: number, b: number, x: number): number =>
  remainder(x < 2 ** 17 ? a * x + b : remainder(a * (x >>> 16)) * 65536 + a * (x & 0xffff) + b);

function membersOf(vector: Vector): readonly number[] {
  const { indices } = vector.toSparse();
  if (indices.length === 0)
    throw new SparkError('Must have at least 1 non zero entry: MinHashLSH cannot hash an empty set.');
  return indices;
}

/** For the Jaccard distance between sets, whose members are the nonzero entries of vectors. */
export class MinHashLSH extends estimator(HASHING)<MinHashLSHModel> {
  /** @internal */
  async train(_call: LibraryCall, dataset: DataFrame): Promise<MinHashLSHModel> {
    inputOf(this, schemaOf(dataset), this.getInputCol(), 'vector');
    const random = new JavaRandom(BigInt(this.getSeed()));
    const coefficients = tabulate(this.getNumHashTables(), () => [
      1 + random.nextInt(PRIME - 1),
      random.nextInt(PRIME - 1),
    ]);
    return this.bequeath(new MinHashLSHModel({ coefficients }));
  }
}

export class MinHashLSHModel extends lshModel(HASHING)<{ coefficients: number[][] }> {
  /** @internal */
  get tables(): number {
    return this.state.coefficients.length;
  }

  /** @internal */
  hasher(): (vector: Vector, table: number) => number {
    const coefficients = Float64Array.from(this.state.coefficients.flat());
    return (vector, table) => {
      const members = membersOf(vector);
      let least = PRIME;
      for (let at = 0; at < members.length; at++)
        least = Math.min(least, permute(coefficients[2 * table], coefficients[2 * table + 1], members[at] + 1) | 0);
      return least;
    };
  }

  /** @internal */
  distance(a: Vector, b: Vector): number {
    const [ofA, ofB] = [membersOf(a), membersOf(b)];
    const { size: either } = new Set([...ofA, ...ofB]);
    return 1 - (ofA.length + ofB.length - either) / either;
  }
}

registerClasses({
  BucketedRandomProjectionLSH,
  BucketedRandomProjectionLSHModel,
  MinHashLSH,
  MinHashLSHModel,
  Distances,
});
