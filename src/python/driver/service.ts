import type { Application } from '../../engine/driver/application.ts';
import type { Driver } from '../../engine/driver/driver.ts';
import type { Site } from '../../engine/events/schema.ts';

/** Who is calling a service. */
export interface Caller {
  driver: Driver;
  /** The running application. Reading it throws if there is none. */
  readonly application: Application;
  /** The line of the user's program that led to the call. */
  site: Site | null;
}

/** Functions that Python calls by name. Each may return a promise, for which Python then waits. */
export type Service = Record<string, (caller: Caller, ...args: never[]) => unknown>;
