// L-BFGS, and its orthant-wise form for L1 penalties. It runs on the driver; each value of the objective is a job.
import type { EndRound } from '../../rdd/library-call.ts';
import { addTo, dot, norm } from '../linalg/arrays.ts';
import { backtrack, wolfeSearch } from './line-search.ts';

export type Objective = (x: Float64Array) => Promise<{ value: number; gradient: Float64Array }>;

export interface Descent {
  maxIter: number;
  tol: number;
  /** Each coordinate's L1 penalty. */
  l1?: Float64Array;
  /** How many of the last steps shape the next. */
  corrections?: number;
  endRound?: EndRound;
}

export interface Minimum {
  x: Float64Array;
  /** The objective at the start and after each iteration. */
  history: number[];
}

interface Point {
  x: Float64Array;
  /** With the L1 penalty. */
  value: number;
  /** Of the smooth part. */
  gradient: Float64Array;
  /** The gradient with the penalty's, and zero where the penalty holds a coordinate at zero. */
  steepest: Float64Array;
}

/** The objective has converged when it has hardly fallen over this many iterations. */
const WINDOW = 20;

const difference = (a: Float64Array, b: Float64Array): Float64Array => addTo(a.slice(), b, -1);

async function evaluate(objective: Objective, x: Float64Array, l1?: Float64Array): Promise<Point> {
  const { value, gradient } = await objective(x);
  if (!l1) return { x, value, gradient, steepest: gradient };
  const steepest = gradient.map((slope, j) =>
    x[j] === 0 ? Math.sign(slope) * Math.max(0, Math.abs(slope) - l1[j]) : slope + Math.sign(x[j]) * l1[j],
  );
  return { x, value: value + dot(l1, x.map(Math.abs)), gradient, steepest };
}

interface Correction {
  moved: Float64Array;
  turned: Float64Array;
  curvature: number;
}

/** The quasi-Newton direction, from corrections listed newest first. */
function directionFrom(steepest: Float64Array, corrections: readonly Correction[]): Float64Array {
  let direction = steepest.map((slope) => -slope);
  const shares = corrections.map(({ moved, turned, curvature }) => {
    const share = dot(moved, direction) / curvature;
    addTo(direction, turned, -share);
    return share;
  });
  const [newest] = corrections;
  const scale = newest ? newest.curvature / dot(newest.turned, newest.turned) : 1;
  direction = direction.map((entry) => entry * scale);
  for (let at = corrections.length - 1; at >= 0; at--) {
    const { moved, turned, curvature } = corrections[at];
    addTo(direction, moved, shares[at] - dot(turned, direction) / curvature);
  }
  return direction;
}

function search(
  objective: Objective,
  from: Point,
  proposed: Float64Array,
  isFirst: boolean,
  l1?: Float64Array,
): Promise<Point | null> | null {
  const direction = l1 ? proposed.map((entry, j) => (entry * from.steepest[j] < 0 ? entry : 0)) : proposed;
  const line = async (step: number) => {
    let x = addTo(from.x.slice(), direction, step);
    // A coordinate stops at zero rather than cross it.
    if (l1) x = x.map((entry, j) => (entry * (from.x[j] || -from.steepest[j]) > 0 ? entry : 0));
    const point = await evaluate(objective, x, l1);
    return { ...point, step, slope: dot(point.steepest, direction) };
  };
  const start = { step: 0, value: from.value, slope: dot(from.steepest, direction) };
  if (!(start.slope < 0)) return null;
  if (!l1) return wolfeSearch(line, start, isFirst ? 1 / norm(direction) : 1);
  const rules = { shrink: isFirst ? 0.1 : 0.5, assumed: from.value - dot(l1, from.x.map(Math.abs)) };
  return backtrack(line, start, isFirst ? 0.5 / norm(from.gradient) : 1, rules);
}

function hasConverged({ value, steepest }: Point, history: readonly number[], tol: number): boolean {
  const recent = history.slice(1).slice(-WINDOW);
  const isLevel = recent.length >= 2 && Math.max(...recent) - value <= tol * Math.abs(history[0]);
  return isLevel || norm(steepest) <= Math.max(tol * Math.abs(value), 1e-8);
}

export async function minimise(objective: Objective, start: Float64Array, descent: Descent): Promise<Minimum> {
  const { maxIter, tol, l1, endRound, corrections: memory = 10 } = descent;
  const history: number[] = [];
  let corrections: Correction[] = [];
  let hasFailed = false;
  let point = await evaluate(objective, start, l1);
  for (let iteration = 0; ;) {
    history.push(point.value);
    endRound?.(point.value);
    if (iteration >= maxIter || hasConverged(point, history, tol)) break;
    const next = await search(objective, point, directionFrom(point.steepest, corrections), iteration === 0, l1);
    if (next) {
      const [moved, turned] = [difference(next.x, point.x), difference(next.gradient, point.gradient)];
      corrections = [{ moved, turned, curvature: dot(moved, turned) }, ...corrections.slice(0, memory - 1)];
      [point, hasFailed] = [next, false];
      iteration++;
    } else if (hasFailed) break;
    // The corrections may be what misled the search, so it gets one more try without them.
    else [corrections, hasFailed] = [[], true];
  }
  return { x: point.x, history };
}
