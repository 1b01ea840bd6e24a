import { phrasebook } from '../../phrases.ts';

/** Code that was typed with a Chinese input method still on. */
export const errors = phrasebook('errors/punctuation', {
  fullWidth:
    "'{character}' on line {line} is full-width punctuation, from a Chinese input method. Write '{plain}' instead.",
});
