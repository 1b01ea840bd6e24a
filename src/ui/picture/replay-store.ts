import { create } from 'zustand';
import { LATEST, type Moment } from '../../trace/model/moment.ts';
import type { Step } from '../../trace/model/step.ts';
import { rddOfStep, stageOfStep } from '../../trace/replay/captions.ts';
import { jobInView, nextStop, type Stride } from '../../trace/replay/stepping.ts';
import { flushEvents, useTrace } from './trace-store.ts';
import { chooseApplication, shownApplication, useView } from './view-store.ts';

/** How long records take to cross a stage at normal speed, and how long each caption then stays. */
export const TRAVEL_MS = 1500;
const READING_MS = 1400;

export interface ReplayState {
  /** An index into the trace's steps; null shows everything so far. */
  step: number | null;
  /** Whether the step was reached by moving on, so that its records travel. */
  arrived: boolean;
  playing: boolean;
  speed: number;
  stride: Stride;
}

export const useReplay = create<ReplayState>(() => ({
  step: null,
  arrived: false,
  playing: false,
  speed: 1,
  stride: 'task',
}));

export function useStep(): Step | undefined {
  const index = useReplay((replay) => replay.step);
  return useTrace().trace.steps[index ?? -1];
}

/** The step on screen, for a link to open at; null where the picture shows everything so far. */
export function currentStep(): number | null {
  return useReplay.getState().step;
}

export function useMoment(): Moment {
  return useStep()?.at ?? LATEST;
}

let timer: ReturnType<typeof setTimeout> | undefined;

function show(index: number | null, arrived: boolean, playing: boolean): void {
  clearTimeout(timer);
  const { trace } = useTrace.getState();
  const step = trace.steps[index ?? -1] as Step | undefined;
  if (step) bringIntoView(step);
  else if (useReplay.getState().step !== null) useView.setState({ job: null, focus: null });
  useReplay.setState({ step: step ? index : null, arrived, playing: playing && step !== undefined });
  if (!step || !playing) return;
  const travel = step.kind === 'task' || step.kind === 'stageEnded' ? TRAVEL_MS : 0;
  timer = setTimeout(() => advance(true), (travel + READING_MS) / useReplay.getState().speed);
}

function bringIntoView(step: Step): void {
  const { application } = step;
  if (application !== shownApplication(useTrace.getState().trace, useView.getState().application))
    chooseApplication(application);
  const job = jobInView(step)?.id ?? null;
  const [stage, rdd] = [stageOfStep(step)?.id, rddOfStep(step)?.id];
  useView.setState(({ focus }) => ({ job, focus: rdd === undefined ? focus : { stage, rdd } }));
}

function advance(playing: boolean): void {
  const { step, stride } = useReplay.getState();
  show(nextStop(useTrace.getState().trace.steps, step ?? -1, 1, stride), true, playing);
}

/** From the finished picture, this starts the replay; from the last step, it ends it. */
export function stepForward(): void {
  advance(false);
}

export function stepBack(): void {
  const { step, stride } = useReplay.getState();
  const { steps } = useTrace.getState().trace;
  show(nextStop(steps, step ?? steps.length, -1, stride) ?? step, false, false);
}

export function togglePlay(): void {
  if (!useReplay.getState().playing) return advance(true);
  clearTimeout(timer);
  useReplay.setState({ playing: false });
}

/** Null, or a step that does not exist, shows the finished picture. */
export function goToStep(index: number | null): void {
  flushEvents();
  show(index, false, false);
}

/** Goes to the first step that passes a test, if there is one. */
export function goToFirst(test: (step: Step) => boolean): void {
  const index = useTrace.getState().trace.steps.findIndex(test);
  if (index >= 0) show(index, true, false);
}

export function endReplay(): void {
  clearTimeout(timer);
  useReplay.setState({ step: null, playing: false });
}
