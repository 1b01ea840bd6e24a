import { opening as words } from '../../../messages/en/opening.ts';
import { PLAYGROUND_LIMITS } from './limits.ts';

/** Input that the page will not take. The message is written for the user. */
export class Refusal extends Error {}

/** `subject` starts the sentence: "This link". */
export function checkCodeLength(code: string, subject: string): void {
  const limit = PLAYGROUND_LIMITS.codeCharacters;
  if (code.length > limit) {
    throw new Refusal(words.tooLong(subject, limit));
  }
}
