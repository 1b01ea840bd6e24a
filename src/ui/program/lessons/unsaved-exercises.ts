import type { Origin } from '../../state/playground/address.ts';
import { hasUnsavedWork } from '../../state/playground/autosave.ts';
import { listSaved, type SavedPlayground } from '../../state/playground/library.ts';
import { useProvenance } from '../../state/playground/playground-store.ts';
import type { Playground } from '../../state/playground/playground.ts';

export const exerciseOf = (origin: Origin | null): string | null =>
  origin?.kind === 'lesson' && origin.part === 'exercise' ? `${origin.language} ${origin.lesson}` : null;

/** The student's latest work on it. */
export function savedExercise(origin: Origin): SavedPlayground | undefined {
  const exercise = exerciseOf(origin);
  return exercise ? listSaved().find((own) => exerciseOf(own.origin) === exercise) : undefined;
}

/** Work on exercises that storage would not take. */
export const unsaved = new Map<string, Playground>();

export function holdUnsavedExercise(playground: Playground): void {
  const exercise = exerciseOf(useProvenance.getState().origin);
  if (exercise && hasUnsavedWork()) unsaved.set(exercise, playground);
  else if (exercise) unsaved.delete(exercise);
}
