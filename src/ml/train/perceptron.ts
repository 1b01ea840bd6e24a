// A feed-forward network: sigmoid layers, and a softmax on top. Each layer's weights run input by input, and then come
// its biases.
import { message } from '../../engine/events/message.ts';
import { XorShiftRandom } from '../../engine/random/xor-shift-random.ts';
import { SparkError } from '../../engine/spark-error.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import { denseRow, sizeMismatch, type Block } from '../data/block.ts';
import type { Instances } from '../data/instances.ts';
import { pass } from '../data/tasks.ts';
import { addTo, sigmoid, tabulate, type Numbers } from '../linalg/arrays.ts';
import type { Vector } from '../linalg/vector.ts';
import { takeSteps } from '../optimize/gradient-descent.ts';
import { minimise, type Minimum, type Objective } from '../optimize/lbfgs.ts';
import { addLosses, LOSSES } from '../optimize/losses.ts';

export class Network {
  /** What each layer holds for the last input. */
  readonly outputs: Float64Array[];
  /** The slope of the loss at each of them, before its sigmoid. */
  private readonly slopes: Float64Array[];
  private readonly weights: Numbers;

  constructor(layers: readonly number[], weights: Numbers) {
    [this.outputs, this.slopes] = tabulate(2, () => layers.map((size) => new Float64Array(size)));
    this.weights = weights;
  }

  /** The top layer's scores, once the first of `outputs` has been filled. */
  forward(): Float64Array {
    const { outputs, weights } = this;
    for (let layer = 1, at = 0; layer < outputs.length; layer++) {
      const [below, own] = [outputs[layer - 1], outputs[layer].fill(0)];
      for (let i = 0; i < below.length; i++, at += own.length)
        if (below[i] !== 0) for (let j = 0; j < own.length; j++) own[j] += below[i] * weights[at + j];
      for (let j = 0; j < own.length; j++) own[j] += weights[at++];
      if (layer < outputs.length - 1) for (let j = 0; j < own.length; j++) own[j] = sigmoid(own[j]);
    }
    return outputs[outputs.length - 1];
  }

  /** Adds a share of the gradient for the last input, and gives its loss. */
  learn(label: number, share: number, gradient: Float64Array): number {
    const { outputs, slopes, weights } = this;
    const top = slopes[slopes.length - 1];
    top.set(this.forward());
    const loss = LOSSES.softmax(top, label);
    for (let layer = outputs.length - 1, at = weights.length; layer > 0; layer--) {
      const [below, own] = [outputs[layer - 1], slopes[layer]];
      at -= own.length;
      for (let j = 0; j < own.length; j++) gradient[at + j] += share * own[j];
      for (let i = below.length - 1; i >= 0; i--) {
        let slope = 0;
        at -= own.length;
        for (let j = 0; j < own.length && below[i] !== 0; j++) {
          gradient[at + j] += share * own[j] * below[i];
          slope += own[j] * weights[at + j];
        }
        slopes[layer - 1][i] = slope * below[i] * (1 - below[i]);
      }
    }
    return loss;
  }
}

/** As in Spark, each stack of `blockSize` rows counts alike, a short one too. */
const networkGradient = pass(
  'backpropagation',
  (block: Block, { layers, weights, blockSize }: { layers: number[]; weights: Float64Array; blockSize: number }) => {
    const [network, gradient] = [new Network(layers, weights), new Float64Array(weights.length)];
    let value = 0;
    for (let row = 0; row < block.rows; row++) {
      const share = 1 / Math.min(blockSize, block.rows - (row - (row % blockSize)));
      denseRow(block, row, network.outputs[0]);
      value += share * network.learn(block.labels[row], share, gradient);
    }
    return { value, weight: Math.ceil(block.rows / blockSize), gradient };
  },
  addLosses,
);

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
