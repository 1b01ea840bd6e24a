/** A browser reports unhandled rejections in order, but in a task of its own choosing. This one marks a place in line. */
class Marker {
  readonly reached: () => void;

  constructor(reached: () => void) {
    this.reached = reached;
  }
}

export function onUncaughtError(listener: (error: unknown) => void): void {
  const report = (event: Event, error: unknown): void => {
    event.preventDefault();
    if (error instanceof Marker) error.reached();
    else listener(error);
  };
  addEventListener('error', (event) => report(event, event.error));
  addEventListener('unhandledrejection', (event) => report(event, event.reason));
}

/** Resolves once `onUncaughtError` has heard of every rejection so far. */
export function awaitUncaughtErrors(): Promise<void> {
  return new Promise((resolve) => void Promise.reject(new Marker(resolve)));
}
