import { atSite } from '../../engine/serialization/index.ts';
import { errors } from '../../messages/en/errors/ml.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';
import { preview } from '../../rdd/records/preview.ts';
import type { DataFrame } from './frames.ts';
import { object } from './param-spec.ts';
import { registerClasses, type ParamMap } from './params.ts';
import { Estimator, estimator, model, Transformer, type Stage } from './stages.ts';

/** Stages in a row: each estimator is fitted to what the stages before it make of the data. */
export class Pipeline extends estimator({ stages: object<Stage[]>('The stages, in order.') })<PipelineModel> {
  override copy(extra?: ParamMap): this {
    const copy = super.copy(extra);
    const stages = copy.settings.stages?.map((stage) => {
      if (stage instanceof Estimator || stage instanceof Transformer) return stage.copy(extra);
      throw new TypeError(errors.notAStage(preview(stage)));
    });
    return stages ? copy.setStages(stages) : copy;
  }

  /** @internal */
  async train(call: LibraryCall, dataset: DataFrame): Promise<PipelineModel> {
    const stages = this.getStages();
    const lastFitted = stages.findLastIndex((stage) => stage instanceof Estimator);
    const fitted: Transformer[] = [];
    for (const stage of stages) {
      const transformer = stage instanceof Estimator ? await stage.fitWithin(call, dataset) : (stage as Transformer);
      if (fitted.push(transformer) <= lastFitted)
        dataset = await atSite(call.site, () => transformer.transformWithin(dataset));
    }
    return this.bequeath(new PipelineModel({ stages: fitted }));
  }
}

export class PipelineModel extends model({})<{ stages: Transformer[] }> {
  get stages(): Transformer[] {
    return this.state.stages;
  }

  override transform(dataset: DataFrame, extra?: ParamMap): DataFrame {
    return this.stages.reduce((frame, stage) => stage.transform(frame, extra), dataset);
  }

  /** @internal */
  override async transformWithin(dataset: DataFrame, extra?: ParamMap): Promise<DataFrame> {
    for (const stage of this.stages) dataset = await stage.transformWithin(dataset, extra);
    return dataset;
  }
}

registerClasses({ Pipeline, PipelineModel });
