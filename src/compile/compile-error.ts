import type { Site } from '../engine/events/schema.ts';
import { DescribedError } from '../engine/program-error.ts';
import { withPhrases } from '../messages/phrases.ts';

/** A fault in the program's text, found before any of it runs. The column counts from 1. */
export class CompileError extends DescribedError {
  override name = 'CompileError';

  constructor(message: string, site: Site, column: number) {
    super({ name: 'CompileError', ...withPhrases(message), site, column });
  }
}
