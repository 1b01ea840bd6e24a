// The caption of a picture that is not being replayed.
import { captions as words } from '../../messages/en/captions.ts';
import { isSkipped } from '../diagram/card.ts';
import { succeeded, type TracedJob } from '../model/jobs.ts';
import { LATEST } from '../model/moment.ts';
import { sumOf } from '../tallies.ts';
import type { RunSummary } from '../summary.ts';
import { summarizeRun, type Trace } from '../trace.ts';
import { captionOf, type Caption } from './captions.ts';

type Figures = Pick<RunSummary, 'stages' | 'skippedStages' | 'recordsShuffled' | 'cacheHits'>;

function invitation({ steps }: Trace): string {
  const hasRecords = steps.some((step) => step.kind === 'task' && step.task.visits.some(({ count }) => count !== null));
  return hasRecords ? words.playOrPick : words.play;
}

export function overviewOf(trace: Trace, job: TracedJob | null): Caption {
  const failure = trace.steps.findLast(
    (step) => step.kind === 'task' && step.task.end?.outcome === 'failed' && (!job || step.job === job),
  );
  if (failure && (job ? job.end : trace.end)?.error?.task) return captionOf(failure);
  if (job) {
    const skip = trace.steps.find(
      (step) => step.kind === 'stageSkipped' && step.job === job && isSkipped(step.stage, LATEST),
    );
    const why = skip && captionOf(skip);
    return {
      headline: words.jobFigures(job.id, listFigures(figuresOf(job))),
      reason: why ? `${why.headline} ${why.reason}` : invitation(trace),
    };
  }
  const summary = summarizeRun(trace);
  if (summary.jobs === 0) {
    return {
      headline: words.nothingYet,
      reason: words.nothingYetWhy,
    };
  }
  return {
    headline: words.sentence(listFigures(summary)),
    reason: trace.retention.dropped ? words.partlyKept : invitation(trace),
  };
}

function figuresOf({ stages, tasks }: TracedJob): Figures {
  const done = tasks.filter((task) => succeeded(task));
  return {
    stages: stages.filter(({ attempts }) => attempts.length > 0).length,
    skippedStages: stages.filter((stage) => isSkipped(stage, LATEST)).length,
    recordsShuffled: sumOf(done, ({ end }) => end?.recordsWritten ?? 0),
    cacheHits: sumOf(done, ({ visits }) => visits.filter(({ source }) => source === 'cache').length),
  };
}

function listFigures({ stages, skippedStages, recordsShuffled, cacheHits }: Figures): string {
  const facts = [
    words.stagesRun(stages),
    skippedStages > 0 && words.stagesSkipped(skippedStages),
    recordsShuffled > 0 && words.recordsShuffled(recordsShuffled),
    cacheHits > 0 && words.cacheHits(cacheHits),
  ];
  return words.figures(facts.filter((fact) => fact !== false));
}
