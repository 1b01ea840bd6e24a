// The rows that Scala's `takeSample(withReplacement = true)` draws, so that a seed starts a model where Spark's does.
import { requireTask } from '../../engine/executor/running-task.ts';
import { drawExactly, partitionSampler, type Seed } from '../../engine/random/samplers.ts';
import { denseRow, type Block } from './block.ts';
import type { Instances } from './instances.ts';
import { concatenate, pass } from './tasks.ts';

const sampleRows = pass(
  'sample',
  (block: Block, { fraction, seed }: { fraction: number; seed: number }) => {
    const nextCopies = partitionSampler(true, fraction, seed, requireTask('This draw').partition);
    const drawn: Float64Array[] = [];
    for (let row = 0; row < block.rows; row++)
      for (let copies = nextCopies(); copies > 0; copies--) drawn.push(denseRow(block, row));
    return drawn;
  },
  concatenate,
);

export const sampleWithReplacement = (data: Instances, wanted: number, seed: Seed): Promise<Float64Array[]> =>
  drawExactly({ withReplacement: true, wanted, total: data.rows, seed }, (fraction, own) =>
    data.run(sampleRows, { fraction, seed: own }),
  );
