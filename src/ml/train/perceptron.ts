// A feed-forward network: sigmoid layers, and a softmax on top. Each layer's weights run input by input, and then come
// its biases.
import { message } from '../../engine/events/message.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { sizeMismatch, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { Stack, STACK_ROWS, stacksOf } from '../data/stack.ts';
import { pass } from '../data/tasks.ts';
import { addTo, mapToDoubles, tabulate } from '../linalg/arrays.ts';
import { exp } from '../linalg/exponential.ts';
import { addDots, Grid } from '../linalg/grid.ts';
import type { Vector } from '../linalg/vector.ts';
import { takeSteps } from '../optimize/gradient-descent.ts';
import { minimise, type Minimum, type Objective } from '../optimize/lbfgs.ts';
import { addLosses, softmaxLoss } from '../optimize/losses.ts';

/** The numbers of each layer above the input, with a row for each of its units. */
function byLayer(layers: readonly number[], numbers: Float64Array): Grid[] {
  let end = 0;
  return layers.slice(1).map((size, below) => {
    const start = end;
    end += size * (layers[below] + 1);
    return new Grid(numbers, size, layers[below] + 1, start, 1, size);
  });
}

function applySigmoid(numbers: Float64Array, count: number): void {
  for (let at = 0; at < count; at++) numbers[at] = 1 / (1 + exp(-numbers[at]));
}

class Network {
  private readonly weights: Grid[];
  /** What each layer above the input holds for the last stack. */
  private readonly outputs: Float64Array[];
  /** The slope of the loss at each hidden one of them, before its sigmoid. */
  private readonly slopes: Float64Array[];

  /** It takes stacks of at most so many rows. */
  constructor(layers: readonly number[], weights: Float64Array, rows: number) {
    this.weights = byLayer(layers, weights);
    [this.outputs, this.slopes] = tabulate(2, () => layers.slice(1).map((size) => new Float64Array(rows * size)));
  }

  /** The top layer's scores. */
  forward(input: Stack): Float64Array {
    const { outputs, weights } = this;
    for (let layer = 0; ; layer++) {
      const own = outputs[layer];
      this.below(layer, input).apply(weights[layer], own);
      if (layer === weights.length - 1) return own;
      applySigmoid(own, input.rows * weights[layer].rows);
    }
  }

  /** Adds to the gradient, given the slopes by the scores of the last stack. */
  backward(input: Stack, ofScores: Float64Array, gradient: Grid[]): void {
    const { weights } = this;
    for (let layer = weights.length - 1, own = ofScores; ; layer--) {
      this.below(layer, input).addGradient(own, gradient[layer]);
      if (layer === 0) return;
      const { numbers, rows: size, columns, start } = weights[layer];
      const [outputs, slopes] = [this.outputs[layer - 1], this.slopes[layer - 1].fill(0)];
      const byInput = new Grid(numbers, columns - 1, size, start);
      addDots(new Grid(slopes, input.rows, byInput.rows), new Grid(own, input.rows, size), byInput);
      for (let at = 0; at < slopes.length; at++) slopes[at] *= outputs[at] * (1 - outputs[at]);
      own = slopes;
    }
  }

  private below(layer: number, input: Stack): Stack {
    return layer === 0 ? input : Stack.dense(this.outputs[layer - 1], input.rows, this.weights[layer - 1].rows);
  }
}

/** As in Spark, each run of `blockSize` rows counts alike, a short one too. */
const networkGradient = pass(
  'backpropagation',
  (block: Block, { layers, weights, blockSize }: { layers: number[]; weights: Float64Array; blockSize: number }) => {
    const [network, gradient] = [new Network(layers, weights, STACK_ROWS), new Float64Array(weights.length)];
    const [{ rows, labels }, slopes, classes] = [block, byLayer(layers, gradient), layers[layers.length - 1]];
    const rest = rows % blockSize;
    const shares = new Float64Array(rows).fill(1 / blockSize).fill(1 / rest, rows - rest);
    let value = 0;
    for (const stack of stacksOf(block)) {
      const scores = network.forward(stack);
      value += softmaxLoss(stack, { labels, weights: shares }, scores, classes);
      network.backward(stack, scores, slopes);
    }
    return { value, weight: Math.ceil(rows / blockSize), gradient };
  },
  addLosses,
);

/** Gives a function from a vector to the top layer's scores. */
export function networkScorer(layers: readonly number[], weights: readonly number[]): (features: Vector) => number[] {
  const [network, point] = [new Network(layers, Float64Array.from(weights), 1), new Float64Array(layers[0])];
  const input = Stack.dense(point, 1, point.length);
  return (features) => {
    features.copyTo(point);
    return mapToDoubles(network.forward(input), (score) => score);
  };
}

function randomWeights(layers: readonly number[], seed: number | bigint): number[] {
  const random = new XorShiftRandom(seed);
  return layers
    .slice(1)
    .flatMap((size, at) =>
      tabulate((layers[at] + 1) * size, () => (random.nextDouble() * 4.8 - 2.4) / Math.sqrt(layers[at])),
    );
}

export interface NetworkOptions {
  layers: number[];
  blockSize: number;
  solver: string;
  stepSize: number;
  maxIter: number;
  tol: number;
  seed: number | bigint;
  initialWeights?: Vector;
}

export async function trainNetwork(data: Instances, options: NetworkOptions): Promise<Minimum> {
  const { layers, blockSize, stepSize } = options;
  if (layers[0] !== data.size) throw sizeMismatch(layers[0], data.size, `the first layer and ${data.parts.features}`);
  const { length: classes } = await data.classWeights();
  if (classes > Number(layers.at(-1)))
    throw new SparkError(errors.lastLayer(layers.at(-1), data.parts.label, classes - 1));
  const drawn = randomWeights(layers, options.seed);
  const start = Float64Array.from(options.initialWeights?.toArray() ?? drawn);
  if (start.length !== drawn.length) throw sizeMismatch(drawn.length, start.length, 'the layers and initialWeights');
  const objective: Objective = async (weights) => {
    const { value, weight, gradient } = await data.run(networkGradient, { layers, weights, blockSize });
    return { value: value / weight, gradient: gradient.map((slope) => slope / weight) };
  };
  const descent = {
    ...options,
    endRound: data.call.iterate(message('iterations.perceptron'), message('iterations.loss')),
  };
  if (options.solver !== 'gd') return minimise(objective, start, descent);
  return takeSteps(objective, start, (x, gradient) => addTo(x.slice(), gradient, -stepSize), {
    ...descent,
    measuresLast: true,
  });
}
