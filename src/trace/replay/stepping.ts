import type { Step } from '../model.ts';

export type Stride = 'task' | 'stage';

export function stopsAt(step: Step, stride: Stride): boolean {
  return stride === 'task' ? step.kind !== 'stageEnded' : step.kind !== 'task' && step.kind !== 'stageStarted';
}

/** The index of the next step to stop at in a direction, or null at either end. */
export function nextStop(steps: readonly Step[], from: number, direction: 1 | -1, stride: Stride): number | null {
  for (let index = from + direction; index >= 0 && index < steps.length; index += direction) {
    if (stopsAt(steps[index], stride)) return index;
  }
  return null;
}
