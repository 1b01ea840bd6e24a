import type { Passable } from '../data/instances.ts';
import { dot, tabulate, type Numbers } from '../linalg/arrays.ts';
import type { Objective } from '../optimize/lbfgs.ts';
import { lossAndGradient, type Coefficients, type Loss } from '../optimize/losses.ts';

export interface LinearOptions {
  maxIter: number;
  tol: number;
  regParam: number;
  elasticNetParam?: number;
  fitIntercept: boolean;
  standardization: boolean;
}

/**
 * The coordinates in which a linear model is optimised: features centred and scaled to one deviation, and constant
 * ones left out. Only the coefficients are converted, so the cached data is never rewritten.
 */
export class Standardised {
  /** The features that vary. */
  readonly columns: number[];
  readonly scales: number[];
  readonly centre: number[];
  /** The number of coordinates of each output: its columns and then its intercept. */
  readonly stride: number;
  private readonly size: number;
  private readonly outputs: number;
  private readonly options: LinearOptions;

  /** `mean` and `deviation` end with the label's. */
  constructor(mean: Float64Array, deviation: Float64Array, options: LinearOptions, outputs = 1) {
    this.size = mean.length - 1;
    this.columns = tabulate(this.size, (j) => j).filter((j) => deviation[j] > 0);
    this.scales = this.columns.map((j) => deviation[j]);
    this.centre = this.columns.map((j) => (options.fitIntercept ? mean[j] : 0));
    this.stride = this.columns.length + 1;
    this.outputs = outputs;
    this.options = options;
  }

  /** The point with these intercepts and no other coefficient. */
  start(intercepts: readonly number[]): Float64Array {
    const x = new Float64Array(this.outputs * this.stride);
    if (this.options.fitIntercept) intercepts.forEach((intercept, k) => (x[(k + 1) * this.stride - 1] = intercept));
    return x;
  }

  /** Each coordinate's penalties. `unit` is the label's scale, where that has been divided out. */
  penalties(unit = 1): { l1?: Float64Array; l2: Float64Array } {
    const { regParam, elasticNetParam = 0, standardization } = this.options;
    const weigh = (strength: number, power: number): Float64Array =>
      new Float64Array(this.outputs * this.stride).map((_, at) => {
        const scale = this.scales[at % this.stride];
        return scale === undefined ? 0 : strength / unit / (standardization ? 1 : scale ** power);
      });
    const l1 = regParam * elasticNetParam;
    return { l1: l1 > 0 ? weigh(l1, 1) : undefined, l2: weigh(regParam - l1, 2) };
  }

  toCoefficients(x: Float64Array, unit = 1): Coefficients {
    const { size, stride, columns, scales, centre } = this;
    const coefficients = new Float64Array(this.outputs * (size + 1));
    for (let k = 0; k < this.outputs; k++) {
      let intercept = unit * x[(k + 1) * stride - 1];
      columns.forEach((j, at) => {
        intercept -= centre[at] * (coefficients[k * (size + 1) + j] = (unit * x[k * stride + at]) / scales[at]);
      });
      coefficients[k * (size + 1) + size] = intercept;
    }
    return coefficients;
  }

  /** The inverse of `toCoefficients`. */
  toPoint(coefficients: Numbers): Float64Array {
    const { size, stride, columns, scales, centre } = this;
    return new Float64Array(this.outputs * stride).map((_, coordinate) => {
      const [offset, at] = [Math.floor(coordinate / stride) * (size + 1), coordinate % stride];
      if (at < columns.length) return coefficients[offset + columns[at]] * scales[at];
      return (
        coefficients[offset + size] +
        dot(
          centre,
          columns.map((j) => coefficients[offset + j]),
        )
      );
    });
  }

  /** A gradient by the coefficients, as one by the coordinates. */
  slopesOf(gradient: Float64Array): Float64Array {
    const { size, stride, columns, scales, centre, options } = this;
    return new Float64Array(this.outputs * stride).map((_, coordinate) => {
      const [offset, at] = [Math.floor(coordinate / stride) * (size + 1), coordinate % stride];
      const ofIntercept = gradient[offset + size];
      if (at === columns.length) return options.fitIntercept ? ofIntercept : 0;
      return (gradient[offset + columns[at]] - centre[at] * ofIntercept) / scales[at];
    });
  }

  /** The mean loss over the data, a job each time, with the L2 penalty. */
  objective(data: Passable, loss: Loss, unit = 1): Objective {
    return withL2(this.penalties(unit).l2, async (x) => {
      const { value, weight, gradient } = await data.run(lossAndGradient, {
        loss,
        coefficients: this.toCoefficients(x, unit),
      });
      return {
        value: value / weight / unit ** 2,
        gradient: this.slopesOf(gradient).map((slope) => slope / weight / unit),
      };
    });
  }
}

export const withL2 =
  (l2: Float64Array, objective: Objective): Objective =>
  async (x) => {
    const { value, gradient } = await objective(x);
    return {
      value: x.reduce((total, entry, j) => total + (l2[j] * entry * entry) / 2, value),
      gradient: gradient.map((slope, j) => slope + l2[j] * x[j]),
    };
  };

/** A trained linear model: a row of weights and an intercept for each output. */
export interface LinearFit {
  weights: number[][];
  intercepts: number[];
  history: number[];
}

export function toLinearFit(coefficients: Coefficients, size: number, history: number[]): LinearFit {
  const starts = tabulate(coefficients.length / (size + 1), (k) => k * (size + 1));
  return {
    weights: starts.map((start) => Array.from(coefficients.subarray(start, start + size))),
    intercepts: starts.map((start) => coefficients[start + size]),
    history,
  };
}
