import type { Site } from '../engine/events/schema.ts';

/** A fault in the program's text, found before any of it runs. */
export class CompileError extends Error {
  override name = 'CompileError';
  readonly site: Site;
  /** From 1. */
  readonly column: number;

  constructor(message: string, site: Site, column: number) {
    super(message);
    this.site = site;
    this.column = column;
  }
}
