import { readFileSync } from 'node:fs';

/** A mistake in the command as typed. Its message is all that the user needs to see. */
export class UsageError extends Error {}

/** The text of a file that the command names. */
export function readNamedFile(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}
