// The base classes of models that predict a number or a class from a vector.
import { SparkError } from '../../engine/spark-error.ts';
import { DOUBLE } from '../../sql/types/data-type.ts';
import { DenseVector, type Vector } from '../linalg/vector.ts';
import type { NewColumn, Schema } from '../pipeline/columns.ts';
import type { Specs } from '../pipeline/param-spec.ts';
import { withParams, type Accessors } from '../pipeline/params.ts';
import { Model, type Loadable } from '../pipeline/stages.ts';
import {
  checkFeatures,
  classifierColumns,
  classify,
  fromFeatures,
  type Classifier,
  type Features,
} from './predictions.ts';

export abstract class RegressionModel<State extends object> extends Model<State> {
  abstract get numFeatures(): number;

  /** @internal */
  abstract estimate(features: Vector): number;

  predict(features: Features): number {
    return this.estimate(checkFeatures(this, features));
  }

  /** @internal */
  override get facts(): object {
    return { numFeatures: this.numFeatures };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    return fromFeatures(this, schema, 'predictionCol', { dataType: DOUBLE }, (features) => this.estimate(features));
  }
}

export abstract class ClassificationModel<State extends object> extends Model<State> {
  abstract get numFeatures(): number;
  abstract get numClasses(): number;

  /** @internal */
  abstract classifier(): Classifier;

  predict(features: Features): number {
    return classify(this, this.classifier(), features);
  }

  /** Each class's score. */
  predictRaw(features: Features): DenseVector {
    return new DenseVector(this.classifier().scores(checkFeatures(this, features)));
  }

  predictProbability(features: Features): DenseVector {
    const { probabilities } = this.classifier();
    if (!probabilities) throw new SparkError(`${this.kind} gives scores, not probabilities.`);
    return new DenseVector(probabilities(this.predictRaw(features).values));
  }

  /** @internal */
  override get facts(): object {
    return { numClasses: this.numClasses, numFeatures: this.numFeatures };
  }

  /** @internal */
  override columns(schema: Schema): NewColumn[] {
    return classifierColumns(this, this.classifier(), schema);
  }
}

export const regressionModel = <S extends Specs>(
  specs: S,
): Loadable & (abstract new <State extends object>(state: State) => RegressionModel<State> & Accessors<S>) =>
  withParams(RegressionModel, specs);

export const classificationModel = <S extends Specs>(
  specs: S,
): Loadable & (abstract new <State extends object>(state: State) => ClassificationModel<State> & Accessors<S>) =>
  withParams(ClassificationModel, specs);
