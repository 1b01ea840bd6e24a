// Stages that a Python program has defined itself, as the library's pipelines and searches see them.
import { Evaluator } from '../../ml/models/evaluators.ts';
import type { DataFrame } from '../../ml/pipeline/frames.ts';
import type { ParamMap } from '../../ml/pipeline/params.ts';
import { Estimator, Transformer, type Dataset, type Stage } from '../../ml/pipeline/stages.ts';
import type { LibraryCall } from '../../rdd/library-call.ts';

export interface Foreign {
  method: 'fit' | 'transform' | 'evaluate';
  /** What Python knows the stage by. */
  id: number;
  uid: string;
  prefersLarger: boolean;
  run(dataset: Dataset, extra: ParamMap): Promise<unknown>;
}

const foreign = new WeakMap<Stage, Foreign & { extra: ParamMap }>();

export const foreignOf = (stage: Stage): { id: number; extra: ParamMap } | undefined => foreign.get(stage);

function run<Result>(stage: Stage, dataset: Dataset): Promise<Result> {
  const own = foreign.get(stage) as Foreign & { extra: ParamMap };
  return own.run(dataset, own.extra) as Promise<Result>;
}

const CLASSES = {
  fit: class extends Estimator {
    train(_call: LibraryCall, dataset: Dataset): Promise<Transformer> {
      return run(this, dataset);
    }
  },
  transform: class extends Transformer {
    override transformWithin(dataset: DataFrame, extra?: ParamMap): Promise<DataFrame> {
      return run(this.copy(extra), dataset);
    }
  },
  evaluate: class extends Evaluator {
    measure(_call: LibraryCall, dataset: DataFrame): Promise<number> {
      return run(this, dataset);
    }

    override isLargerBetter(): boolean {
      return foreign.get(this)?.prefersLarger ?? true;
    }
  },
};

/** Its parameters are Python's, so a copy only notes the overrides, to pass them along. */
export function foreignStage(own: Foreign, extra: ParamMap = new Map()): Stage {
  const stage: Stage = new CLASSES[own.method]();
  stage.uid = own.uid;
  stage.copy = (more: ParamMap = new Map()) => foreignStage(own, new Map([...extra, ...more]));
  foreign.set(stage, { ...own, extra });
  return stage;
}
