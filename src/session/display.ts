// TypeScript's `display`, which shows a value in its richest form.
import type { Driver } from '../engine/driver/driver.ts';
import type { Bundle } from '../notebook/format.ts';
import { showValue } from './console.ts';

/** The method by which a value gives its own bundle, as in Deno's notebooks. */
const DISPLAY = Symbol.for('Jupyter.display');

export function createDisplay(driver: Driver): (...values: unknown[]) => Promise<void> {
  const emit = (data: Bundle | null): void => void (data && driver.log.emit({ type: 'display', data }));
  async function show(value: unknown): Promise<void> {
    if (value instanceof Promise) return show(await value);
    const own = (value as { [DISPLAY]?(): Bundle | Promise<Bundle | null> } | null)?.[DISPLAY];
    emit(own ? await own.call(value) : { 'text/plain': showValue(value) });
  }
  return (...values) => driver.track(Promise.all(values.map(show))).then(() => {});
}
