// The inner loop of k-means.
import { dotRow, type Block } from '../data/block.ts';
import { dot } from '../linalg/arrays.ts';

export type Centres = Float64Array[];

const LANES = 4;

/** Four centres at a time, entry by entry. The last centre fills any lanes left over. */
function interleave(centres: Centres, size: number): Float64Array {
  return new Float64Array(Math.ceil(centres.length / LANES) * LANES * size).map((_, at) => {
    const [lane, step] = [at % LANES, Math.floor(at / LANES)];
    return centres[Math.min(centres.length - 1, Math.floor(step / size) * LANES + lane)][step % size];
  });
}

/** Four sums that do not wait for each other run about three times as fast as one after another. */
function denseDistances(
  values: Float64Array,
  start: number,
  end: number,
  lanes: Float64Array,
  into: Float64Array,
): void {
  for (let k = 0, at = 0; k < into.length; k += LANES) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let j = start; j < end; j++, at += LANES) {
      const x = values[j];
      const toA = x - lanes[at];
      const toB = x - lanes[at + 1];
      const toC = x - lanes[at + 2];
      const toD = x - lanes[at + 3];
      a += toA * toA;
      b += toB * toB;
      c += toC * toC;
      d += toD * toD;
    }
    into[k] = a;
    into[k + 1] = b;
    into[k + 2] = c;
    into[k + 3] = d;
  }
}

/** Through dot products, which touch only the row's entries. */
function sparseDistances(block: Block, row: number, centres: Centres, lengths: number[], into: Float64Array): void {
  const entries = block.values.subarray(block.starts[row], block.starts[row + 1]);
  const length = dot(entries, entries);
  centres.forEach((centre, k) => (into[k] = Math.max(0, length + lengths[k] - 2 * dotRow(block, row, centre))));
}

/** Each row's nearest centre, and its squared distance from it. */
export function nearestCentres(block: Block, centres: Centres): { owners: Int32Array; distances: Float64Array } {
  const { rows, size, starts, values } = block;
  const [owners, distances] = [new Int32Array(rows), new Float64Array(rows)];
  const lengths = centres.map((centre) => dot(centre, centre));
  const toEach = new Float64Array(Math.ceil(centres.length / LANES) * LANES);
  let lanes: Float64Array | undefined;
  for (let row = 0; row < rows; row++) {
    if (starts[row + 1] - starts[row] < size) sparseDistances(block, row, centres, lengths, toEach);
    else denseDistances(values, starts[row], starts[row + 1], (lanes ??= interleave(centres, size)), toEach);
    let nearest = 0;
    for (let k = 1; k < centres.length; k++) if (toEach[k] < toEach[nearest]) nearest = k;
    owners[row] = nearest;
    distances[row] = toEach[nearest];
  }
  return { owners, distances };
}
