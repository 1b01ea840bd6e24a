// The one place that knows version 1 of the trace format. All that is behind it sees today's events only.
import * as v from 'valibot';
import { verbatim } from '../engine/events/message.ts';

/** Version 1 held English sentences where there are now messages. They are shown as they were written. */
const sentence = v.pipe(v.string(), v.transform(verbatim));

const changedEvent = v.variant('type', [v.looseObject({ type: v.literal('notice'), message: sentence })]);

/** Gives an event of version 1 in today's form, which is yet to be validated. */
export function upgradeEvent(event: unknown): unknown {
  const upgraded = v.safeParse(changedEvent, event);
  return upgraded.success ? upgraded.output : event;
}
