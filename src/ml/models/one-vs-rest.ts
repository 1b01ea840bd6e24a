import { atSite } from '../../engine/serialization/index.ts';
import { SparkError } from '../../engine/spark-error.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { DOUBLE } from '../../sql/types/data-type.ts';
import { prepared, inputOf, type NewColumn, type Schema } from '../pipeline/columns.ts';
import { attributeOf, categoryCount } from '../pipeline/attributes.ts';
import { schemaOf, type DataFrame } from '../pipeline/frames.ts';
import { object } from '../pipeline/param-spec.ts';
import { registerClasses } from '../pipeline/params.ts';
import { hint, PREDICTOR, rawPredictionCol } from '../pipeline/shared-params.ts';
import { estimator, model, type Estimator } from '../pipeline/stages.ts';
import { columnsOf, withInstances } from '../pipeline/training-data.ts';
import type { Classifier } from './predictions.ts';
import { ClassificationModel, classificationModel } from './predictors.ts';

const PARAMS = {
  ...PREDICTOR,
  rawPredictionCol,
  classifier: object<Estimator>('What learns to tell one class from all the others.'),
  parallelism: hint(1),
};

const IS_CLASS = '__isClass';

/** Adds a column that is 1 for one class and 0 for the rest. */
class OneClass extends model({})<{ labelCol: string; chosen: number }> {
  override columns(schema: Schema): NewColumn[] {
    const { labelCol, chosen } = this.state;
    const inputs = [inputOf(this, schema, labelCol, 'number')];
    return [{ name: IS_CLASS, dataType: DOUBLE, inputs, compute: (label: number) => Number(label === chosen) }];
  }
}

/** Handles many classes with a classifier of two: it fits one for each class, and the surest of them wins. */
export class OneVsRest extends estimator(PARAMS)<OneVsRestModel> {
  /** @internal */
  async train(call: LibraryCall, dataset: DataFrame): Promise<OneVsRestModel> {
    const [classifier, { labelCol, featuresCol, weightCol }] = [this.getClassifier().copy(), this.settings];
    if (!classifier.hasParam('rawPredictionCol'))
      throw new SparkError(`OneVsRest needs one of the library's classifiers, but was given ${classifier.uid}.`);
    classifier.set('labelCol', IS_CLASS).set('featuresCol', featuresCol);
    if (weightCol && classifier.hasParam('weightCol')) classifier.set('weightCol', weightCol);
    const classes =
      categoryCount(attributeOf(inputOf(this, schemaOf(dataset), labelCol, 'number'))) ??
      (await withInstances(call, dataset, columnsOf(this), (data) => data.classWeights())).length;
    const models: ClassificationModel<object>[] = [];
    for (let chosen = 0; chosen < classes; chosen++) {
      const relabelled = atSite(call.site, () => new OneClass({ labelCol, chosen }).transform(dataset));
      models.push((await classifier.fitWithin(call, relabelled)) as ClassificationModel<object>);
    }
    return this.bequeath(new OneVsRestModel({ models }));
  }
}

const { classifier: _, ...PREDICTING } = PARAMS;

export class OneVsRestModel extends classificationModel(PREDICTING)<{ models: ClassificationModel<object>[] }> {
  /** One for each class. */
  get models(): ClassificationModel<object>[] {
    return this.state.models;
  }

  get numFeatures(): number {
    return this.models[0].numFeatures;
  }

  get numClasses(): number {
    return this.models.length;
  }

  /** @internal */
  classifier(): Classifier {
    const scores: Classifier['scores'] = prepared(() => {
      const each = this.models.map((own) => own.classifier());
      return (features) => each.map((own) => own.scores(features)[1]);
    });
    return { scores };
  }
}

registerClasses({ OneVsRest, OneVsRestModel, OneClass });
