import { LIMITS } from '../limits.ts';

/** Counts output against the page's limits. */
export class OutputBudget {
  private lines = 0;
  private characters = 0;

  get isSpent(): boolean {
    return this.lines > LIMITS.outputLines || this.characters > LIMITS.outputCharacters;
  }

  /** Returns the part of `text` that fits, up to and including the character that passes a limit. */
  spend(text: string): string {
    if (this.isSpent) return '';
    let kept = text.slice(0, LIMITS.outputCharacters - this.characters + 1);
    for (let end = kept.indexOf('\n'); end >= 0; end = kept.indexOf('\n', end + 1)) {
      if (++this.lines > LIMITS.outputLines) kept = kept.slice(0, end + 1);
    }
    this.characters += kept.length;
    return kept;
  }
}
