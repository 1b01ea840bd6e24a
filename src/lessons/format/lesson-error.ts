import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';

/** A mistake in a lesson file. The message is written for its author. */
export class LessonError extends Error {
  /** `line` counts from 1. */
  constructor(
    readonly line: number,
    readonly problem: string,
  ) {
    super(words.atLine(line, problem));
  }
}

/** The author's text, short enough for a message. */
export function quote(text: string): string {
  return `“${text.length > 60 ? `${text.slice(0, 60)}…` : text}”`;
}
