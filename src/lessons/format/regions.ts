// The lines between `# BEGIN SOLUTION` and `# END SOLUTION`, which students do not get. nbgrader writes them so too.
import { lessonErrors as words } from '../../messages/en/lessonErrors.ts';
import { lessons } from '../../messages/en/lessons.ts';
import { LessonError } from './lesson-error.ts';

const MARK = /^([ \t]*)(#+|\/\/) *(BEGIN|END) SOLUTION\b/i;
const REGION = /^([ \t]*)(#+|\/\/) *BEGIN SOLUTION\b[^]*?^[ \t]*(#+|\/\/) *END SOLUTION\b.*/gim;

/** A mark that is mistyped or alone would send the solution to students, so it is an error. */
export function checkRegions(text: string, firstLine: number): void {
  let begun: number | null = null;
  for (const [at, line] of text.split('\n').entries()) {
    if (!/(BEGIN|END)[ _-]*SOLUTION/i.test(line)) continue;
    if (MARK.exec(line)?.[3].toUpperCase() !== (begun === null ? 'BEGIN' : 'END')) {
      throw new LessonError(firstLine + at, words.loneMark);
    }
    begun = begun === null ? at : null;
  }
  if (begun !== null) throw new LessonError(firstLine + begun, words.loneMark);
}

export const hasRegion = (code: string): boolean => code.search(REGION) >= 0;

export function withoutRegions(text: string): string {
  return text.replace(REGION, (_, indent: string, sign: string) =>
    sign === '//' ? `${indent}// ${lessons.yourCode}` : `${indent}${indent && 'pass  '}# ${lessons.yourCode}`,
  );
}
