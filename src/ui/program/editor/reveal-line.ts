const listeners = new Set<(line: number) => void>();

/** Puts the cursor on a line of the program, in whichever editor is showing. */
export function revealLine(line: number): void {
  for (const listener of listeners) listener(line);
}

export function onRevealLine(listener: (line: number) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
