import { phrasebook } from '../../phrases.ts';

/** What Shuffleboard's Scala refuses, and the hints that it adds to the words of Scala's own compiler. */
export const errors = phrasebook('errors/scala', {
  unsupported: "{what} is not supported in Shuffleboard's Scala.",
});
