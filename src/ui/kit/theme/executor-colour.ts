const COLOURS = 8;

/** The CSS colour of an executor, the same in every panel. Text on it is `var(--on-executor)`. */
export function executorColour(executor: number): string {
  return `var(--executor-${executor % COLOURS})`;
}
