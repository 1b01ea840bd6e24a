// A trace indexes the event log. Facts are only added, each with `at`, its event's position in the log. The state
// after any prefix of the log is therefore the facts with `at <= moment`, and going back in time replays nothing.

/** A position in the log. */
export type Moment = number;
export const LATEST: Moment = Infinity;

export interface Stamped {
  at: Moment;
}

/** The last entry of a history, oldest first, that had happened by a moment. */
export function latest<Entry extends Stamped>(history: readonly Entry[] | undefined, now: Moment): Entry | undefined {
  return history?.findLast((entry) => entry.at <= now);
}

export function happened<Fact extends Stamped>(fact: Fact | null | undefined, now: Moment): fact is Fact {
  return fact != null && fact.at <= now;
}
