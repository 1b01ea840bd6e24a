import type { Driver } from '../engine/driver/driver.ts';

type Callback = (...args: unknown[]) => void;

/** Timer functions that keep a program running until they have fired or are cleared, as in Node. Stop clears them. */
export function trackedTimers(driver: Driver, onStop: (error: unknown) => void): Record<string, unknown> {
  const cancels = new Map<number, () => void>();
  let nextId = 1;
  const clear = (id: number): void => cancels.get(id)?.();
  const starter =
    (repeats: boolean) =>
    (callback: Callback, delay?: number, ...args: unknown[]): number => {
      const id = nextId++;
      const timer = setInterval(() => {
        if (!repeats) clear(id);
        callback(...args);
      }, delay);
      const cancelled = new Promise<void>((resolve) =>
        cancels.set(id, () => {
          clearInterval(timer);
          cancels.delete(id);
          resolve();
        }),
      );
      driver.track(driver.interruption.ends(cancelled)).catch((error: unknown) => {
        clear(id);
        onStop(error);
      });
      return id;
    };
  return { setTimeout: starter(false), setInterval: starter(true), clearTimeout: clear, clearInterval: clear };
}
